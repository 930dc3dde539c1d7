"""Nothing can be repeated without end, and no limit keeps a hand or a game from finishing."""

import random

import pytest

from sabacc.commands.disputes import OpenDispute
from sabacc.commands.seats import OpenSeat
from sabacc.model.table import OpenDispute as Opened
from sabacc.model.types import replace
from sabacc.play.betting import Raise
from sabacc.play.command import Deal
from sabacc_api.access.grants import whole_game
from sabacc_api.access.tokens import Caller
from sabacc_api.games.command_limits import (
    MOST_OPEN_DISPUTES,
    MOST_PLAYERS,
    MOST_REPEATS,
    limit_repeats,
    limit_table,
)
from sabacc_api.games.guards import Attempt
from sabacc_api.problems import Problem
from tests.support.clients.client import Client, Game
from tests.support.servers.server import Server
from tests.support.tables.table import Table

ENTROPY = {"type": "entropy", "value": "again"}
ROUNDS = {
    "entropy": [(0, ENTROPY)],
    "sit_out": [(0, "sit_out"), (0, "sit_in")],
    "pause": [("host", "pause"), ("host", "resume")],
    "add_chips": [("host", {"type": "add_chips", "seat": 0, "chips": 1})],
    "change_options": [("host", {"type": "change_options", "options": {"hand_ante": 1}})],
}


def attempt(holder, state, command):
    return Attempt(whole_game("game", Caller(holder, "game"), state), state, command, 0)


@pytest.fixture
def api(server):
    """Checking thousands of replies against openapi.yaml would be slow."""
    with Client(server.url, server.key) as client:
        yield client


def use_up(game, actions):
    for _ in range(MOST_REPEATS):
        for who, action in actions:
            game.act(who, action).ok()
    return game.act(*actions[0])


@pytest.mark.parametrize("kind", ROUNDS)
def test_a_command_has_its_limit_in_a_hand_which_still_ends(api, kind):
    game = api.create()
    game.act(0, "deal").ok()

    refused = use_up(game, ROUNDS[kind])

    assert refused.problem == (409, "conflict")
    assert refused.json["detail"].startswith(f"You may send {kind} 100 times in one hand.")
    game.act(1, ENTROPY).ok()
    assert game.play_hands(1, random.Random(0))["last_hand"]["hand"] == 1
    game.act(*ROUNDS[kind][0]).ok()


def test_every_node_keeps_the_count_between_hands_and_a_retry_is_still_answered(api, server):
    game = api.create()
    for number in range(MOST_REPEATS):
        for who, action in (*ROUNDS["entropy"], *ROUNDS["pause"]):
            last = game.act(who, action, key=f"{action} {number}").ok()

    with Server(server.env) as node, Client(node.url, api.key) as client:
        elsewhere = Game(client, game.created)
        assert "between two hands" in elsewhere.act(0, ENTROPY).json["detail"]
        assert elsewhere.act("host", "resume", key=f"resume {number}").ok() == last
        elsewhere.act(0, "deal").ok()
    game.act(0, ENTROPY).ok()
    game.act("host", "void_hand").ok()
    assert game.act("host", "end_game").ok()["game"]["status"] == "ended"


def test_a_game_that_a_hand_left_paused_can_always_be_resumed(api):
    game = api.create()
    for action in ("deal", "pause", "void_hand", "resume"):
        game.act("host", action).ok()

    assert use_up(game, ROUNDS["pause"]).status == 409
    assert game.view()["status"] == "active"


def test_a_war_of_raises_ends_with_a_call(api):
    game = api.create([{"stack": 10**9}] * 2)
    view = game.act(0, "deal").ok()["game"]
    for number in range(2 * MOST_REPEATS):
        view = game.act(view["turn"], {"type": "raise", "to": 20 + 10 * number}).ok()["game"]

    refused = game.act(view["turn"], {"type": "raise", "to": 10**6})

    assert refused.problem == (422, "illegal_action")
    assert "You have raised 100 times in this hand: call or fold" in refused.json["detail"]
    game.act(view["turn"], "call").ok()


def test_a_game_from_before_bet_10_keeps_the_limit_on_raises():
    state = Table(rules_version=1, seats=[{}, {}]).play(Deal()).state
    raising = attempt("p2", state, Raise(20))

    limit_repeats(replace(raising, repeats=MOST_REPEATS - 1))
    with pytest.raises(Problem, match="raise 100 times in one hand"):
        limit_repeats(replace(raising, repeats=MOST_REPEATS))


def test_a_finished_game_has_room_to_disclose_each_of_its_hands(api):
    game = api.create()
    for action in ["deal", "void_hand"] * 3 + ["end_game"]:
        game.act("host", action).ok()

    disclose = {"type": "disclose", "hand": 1}
    statuses = [game.act("host", disclose).status for _ in range(MOST_REPEATS + 4)]

    assert statuses == [200] * (MOST_REPEATS + 3) + [409]


def test_a_finished_game_has_room_to_give_each_of_its_players_an_account(api):
    game = api.create(3)
    game.act("host", "end_game").ok()

    links = ({"type": "set_account", "player": "p1", "account": f"a{n}"} for n in range(104))

    assert [game.act("host", link).status for link in links] == [200] * (MOST_REPEATS + 3) + [409]


def test_a_thousand_transfers_may_wait_for_a_hand_and_the_next_ruling_waits_instead(api):
    game = api.create()
    for action in ("deal", "void_hand", "deal"):
        game.act("host", action).ok()

    def rule(dispute, count):
        transfers = [{"from": 0, "to": 1, "chips": 1}] * count
        return game.post(
            f"/disputes/{dispute}/ruling", {"outcome": "adjusted", "transfers": transfers}
        )

    for _ in range(21):
        game.post("/disputes", {"hand": 1, "reason": "Misdeal."}).ok()
    for dispute in range(1, 21):
        rule(dispute, 50).ok()

    assert rule(21, 1).problem == (409, "conflict")
    game.act("host", "void_hand").ok()
    rule(21, 56).ok()


def test_a_table_full_of_disputes_still_hears_a_party_with_none_open():
    def with_disputes(parties):
        opened = tuple(Opened(number, 1, party) for number, party in enumerate(parties))
        return Table(seats=[{}, {}]).state.with_table(open_disputes=opened)

    def open_one(parties, party):
        limit_table(attempt(party, with_disputes(parties), OpenDispute(1, "?")))

    open_one(["p1"] * (MOST_OPEN_DISPUTES - 1), "p1")
    open_one(["p1"] * MOST_OPEN_DISPUTES, "p2")
    with pytest.raises(Problem, match="1,000 open disputes"):
        open_one(["p1"] * MOST_OPEN_DISPUTES, "p1")


def test_a_game_opens_no_seat_once_it_has_had_the_most_players():
    state = Table(seats=[{}, {}]).state

    def open_seat(players):
        limit_table(attempt("host", state.with_table(players=players), OpenSeat()))

    open_seat(MOST_PLAYERS - 1)
    with pytest.raises(Problem, match="10,000 players"):
        open_seat(MOST_PLAYERS)
