"""A game's hands, by net and by showdown."""

import random

import pytest

from tests.support.clients.contract import CheckedClient


@pytest.fixture(scope="module")
def game(server):
    """Six hands are over, one was voided, and one is in play."""
    with CheckedClient(server.url, server.key) as api:
        game = api.create([{}, {}, {}])
        game.play_hands(6, random.Random(5))
        for action in ("deal", "void_hand", "deal"):
            game.act("host", action).ok()
        yield game


def results(game):
    return [hand["result"] for hand in game.get("/hands?limit=6").ok()["hands"]]


def found(game, query, who="host"):
    numbers, after = [], 0
    while after is not None:
        page = game.get(f"/hands?limit=2&after={after}&{query}", who).ok()
        numbers, after = numbers + [hand["hand"] for hand in page["hands"]], page["next"]
    return numbers


@pytest.mark.parametrize(
    ("query", "who", "key"),
    [
        ("sort=net", "host", lambda net: -max(net)),
        ("sort=-net", "spectator", min),
        ("sort=net", 1, lambda net: -net[1]),
        ("sort=-net", 1, lambda net: net[1]),
        ("sort=-net&player=p3", 1, lambda net: net[2]),
    ],
)
def test_hands_are_sorted_by_a_players_net_or_else_by_the_largest(game, query, who, key):
    in_order = sorted(results(game), key=lambda result: key(result["net"]))

    assert found(game, query, who) == [result["hand"] for result in in_order]


def test_hands_are_picked_by_whether_they_ended_in_a_showdown(game):
    showdowns = [result["hand"] for result in results(game) if result["outcome"] == "showdown"]

    assert 0 < len(showdowns) < 6
    assert found(game, "showdown=true") == showdowns
    assert sorted(showdowns + found(game, "showdown=false&sort=net")) == [1, 2, 3, 4, 5, 6]


def test_a_share_finds_only_its_own_hand(game):
    share = game.post("/hands/3/shares", None, 0).ok()["token"]

    assert found(game, "sort=net", share) == [3]


@pytest.mark.parametrize("query", ["player=p4", "sort=net&after=7", "sort=hand"])
def test_an_unknown_player_cursor_or_sort_is_refused(game, query):
    assert game.get(f"/hands?{query}").problem == (422, "invalid")
