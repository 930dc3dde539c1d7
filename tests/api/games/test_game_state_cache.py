"""Two workers of one node, which learn of each other's appends from the memory that they share."""

import random

import pytest

from sabacc.commands.seats import AddEntropy
from sabacc.engine import legal_plays
from sabacc.play.command import Deal
from sabacc_api.games.service import Games
from sabacc_api.problems import Problem
from tests.support.servers.workers import Worker, lose_events_after
from tests.support.tables.sampling import each_family


@pytest.fixture
def workers(local_node):
    with Worker.pair(local_node) as pair:
        yield pair


@each_family
def test_workers_take_turns_at_a_game_with_no_read(local_node, workers, ruleset):
    game, rng = local_node.create(ruleset=ruleset), random.Random(1)
    state, _ = [worker.follow(game) for worker in workers]
    start = state.seq

    for turn in range(20):
        if state.turn is not None:
            play = rng.choice(legal_plays(state, state.turn))
            state = workers[turn % 3 % 2].play(game, play, state.turn, state.seq)

    assert [worker.reads for worker in workers] == [0, 0]
    assert state == local_node.parts[Games].state(game)
    for worker in workers:
        worker.games.advance_to(game, state.seq, state.head[:16])
        assert [entry["seq"] for entry in worker.heard] == list(range(start + 1, state.seq + 1))
        assert worker.games.last_seen(game) == state


def test_another_nodes_append_is_read_from_the_log(local_node, workers):
    game, (first, second) = local_node.create(), workers
    seq, _ = [worker.follow(game).seq for worker in workers]
    first.play(game, AddEntropy("a"), 0, seq)
    seq = local_node.send(game, AddEntropy("b"), 1).seq

    state = second.play(game, AddEntropy("c"), 0, seq)

    assert second.reads == 1
    assert state == local_node.parts[Games].state(game)


def test_an_append_that_a_restore_has_lost_is_neither_built_on_nor_told(local_node, workers):
    game, (first, second) = local_node.create(), workers
    seq, _ = [worker.follow(game).seq for worker in workers]
    lost = first.play(game, AddEntropy("lost"), 0, seq)
    lose_events_after(local_node, game, seq)

    with pytest.raises(Problem):
        second.play(game, Deal(), lost.turn, lost.seq)
    kept = local_node.send(game, AddEntropy("kept"), 0)
    second.games.advance_to(game, kept.seq, kept.head[:16])
    assert (kept.seq, second.heard) == (lost.seq, [])

    second.play(game, AddEntropy("on what was kept"), 1, kept.seq)
    assert second.heard[-1]["prev"] == kept.head
    assert lost.head not in [entry["hash"] for entry in second.heard]
