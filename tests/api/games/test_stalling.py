import random
import time

import pytest

from tests.support.tables.known_hand import folded

CONFLICT = (409, "conflict")


@pytest.mark.parametrize("seats", [2, 3])
def test_a_dealer_who_keeps_sitting_out_and_in_is_dealt_past(api, seats):
    game = api.create(seats, auto_deal=True)
    give_up = time.monotonic() + 20

    while not game.view()["hand"]:
        assert time.monotonic() < give_up
        game.act(0, "sit_out")
        game.act(0, "sit_in")
        time.sleep(0.2)


@pytest.mark.parametrize("ruleset", ["standard", "kessel"])
def test_whatever_the_seats_send_between_hands_they_soon_cannot_move_the_deadline(api, ruleset):
    game, rng = api.create(3, ruleset=ruleset, turn_seconds=3600), random.Random(5)
    actions = ["sit_out", "sit_in", {"type": "entropy", "value": "x"}]

    def last_deadline():
        for _ in range(60):
            game.act(rng.randrange(3), rng.choice(actions))
        for seat in range(3):
            game.act(seat, "sit_in")
        return game.view()["deadline"]

    last_deadline()
    settled = last_deadline()

    assert settled
    assert last_deadline() == settled


def test_a_player_may_sit_out_once_between_two_hands_and_always_come_back_or_leave(api):
    game = folded(api, turn_seconds=3600)

    def out_and_in():
        game.act(1, "sit_out").ok()
        game.act(1, "sit_in").ok()
        assert game.act(1, "sit_out").problem == CONFLICT

    out_and_in()
    game.act(1, "deal").ok()
    game.act(1, "sit_out").ok()
    game.act(1, "sit_in").ok()
    game.act(0, "fold").ok()
    out_and_in()
    game.act(1, "leave").ok()


@pytest.mark.parametrize(("seat", "settings"), [(0, {}), (2, {"turn_seconds": 3600})])
def test_sitting_out_is_free_where_it_moves_no_deadline(api, seat, settings):
    game = api.create(3, **settings)

    for action in ("sit_out", "sit_in") * 3:
        game.act(seat, action).ok()
