"""Two workers of one node, which learn of each other's appends from the memory that they share."""

import random
from contextlib import closing

import psycopg
import pytest

from sabacc.commands.seats import AddEntropy
from sabacc.engine import legal_plays
from sabacc.play.command import Deal
from sabacc_api.problems import Problem
from sabacc_api.service import Service
from sabacc_api.service.games import Intent
from sabacc_api.settings import Settings
from sabacc_api.shared_cache import SharedCache
from tests.support.club import club
from tests.support.sampling import each_family
from tests.support.server import SECRET


class Worker:
    """It counts its reads, and notes each entry that its streams would be given."""

    def __init__(self, url, shared):
        self.service = Service(Settings(url, SECRET), shared)
        self.games, self.reads, self.heard = self.service.games, 0, []
        for listeners in (self.games.on_load, self.games.on_append):
            listeners.append(lambda appended: self.heard.extend(appended.entries))
        read = self.service.log.latest

        def counted(*arguments):
            self.reads += 1
            return read(*arguments)

        self.service.log.latest = counted

    def follow(self, game):
        state = self.games.state(game)
        self.reads, self.heard = 0, []
        return state

    def play(self, game, command, by, seen_seq):
        intent = Intent(command, by, seen_seq)
        return self.games.submit(game, None, lambda _: intent, None, seen_seq).state

    def close(self):
        self.service.database.close()


@pytest.fixture(scope="module")
def other_node(new_database):
    with club(new_database()) as node:
        yield node


@pytest.fixture
def workers(other_node):
    url, shared = other_node.service.settings.database_url, SharedCache()
    with closing(Worker(url, shared)) as first, closing(Worker(url, shared)) as second:
        yield first, second


def lose_events_after(node, game, seq):
    """As restoring an older backup does."""
    with psycopg.connect(node.service.settings.database_url) as connection:
        connection.execute("SET session_replication_role = replica")
        connection.execute("DELETE FROM events WHERE game = %s AND seq > %s", [game, seq])
        for table in ("feed_outbox", "feed_items"):
            statement = f"DELETE FROM {table} WHERE game = %s AND first_seq > %s"
            connection.execute(statement, [game, seq])


@each_family
def test_workers_take_turns_at_a_game_with_no_read(other_node, workers, ruleset):
    game, rng = other_node.create(ruleset=ruleset), random.Random(1)
    state, _ = [worker.follow(game) for worker in workers]
    start = state.seq

    for turn in range(20):
        if state.turn is not None:
            play = rng.choice(legal_plays(state, state.turn))
            state = workers[turn % 3 % 2].play(game, play, state.turn, state.seq)

    assert [worker.reads for worker in workers] == [0, 0]
    assert state == other_node.service.games.state(game)
    for worker in workers:
        worker.games.advance_to(game, state.seq, state.head[:16])
        assert [entry["seq"] for entry in worker.heard] == list(range(start + 1, state.seq + 1))
        assert worker.games.last_seen(game) == state


def test_another_nodes_append_is_read_from_the_log(other_node, workers):
    game, (first, second) = other_node.create(), workers
    seq, _ = [worker.follow(game).seq for worker in workers]
    first.play(game, AddEntropy("a"), 0, seq)
    seq = other_node.send(game, AddEntropy("b"), 1).seq

    state = second.play(game, AddEntropy("c"), 0, seq)

    assert second.reads == 1
    assert state == other_node.service.games.state(game)


def test_an_append_that_a_restore_has_lost_is_neither_built_on_nor_told(other_node, workers):
    game, (first, second) = other_node.create(), workers
    seq, _ = [worker.follow(game).seq for worker in workers]
    lost = first.play(game, AddEntropy("lost"), 0, seq)
    lose_events_after(other_node, game, seq)

    with pytest.raises(Problem):
        second.play(game, Deal(), lost.turn, lost.seq)
    kept = other_node.send(game, AddEntropy("kept"), 0)
    second.games.advance_to(game, kept.seq, kept.head[:16])
    assert (kept.seq, second.heard) == (lost.seq, [])

    second.play(game, AddEntropy("on what was kept"), 1, kept.seq)
    assert second.heard[-1]["prev"] == kept.head
    assert lost.head not in [entry["hash"] for entry in second.heard]
