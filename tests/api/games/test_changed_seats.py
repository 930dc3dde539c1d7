"""A host's command never falls on whoever has taken a seat since."""

import random

import pytest

ACTIONS = [{"type": "add_chips", "chips": 50}, {"type": "remove_player"}]


@pytest.fixture
def game(api):
    return api.create([{}, {}, {}])


def give_seat_2_to_a_newcomer(game):
    game.act(2, "leave").ok()
    return game.post("/seats", {"name": "New"}).ok()["game"]


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_is_stale_if_its_seat_has_changed_hands(game, action):
    seen = game.view()["seq"]
    now = give_seat_2_to_a_newcomer(game)

    for named in ({"seat": 2, "seen_seq": seen}, {"player": "p3"}, {"seat": 2, "seen_seq": 999}):
        assert game.act("host", {**action, **named}).problem == (409, "stale")

    assert game.view()["seq"] == now["seq"]
    game.act("host", {**action, "seat": 2, "seen_seq": now["seq"]}).ok()


@pytest.mark.parametrize("who", ["host", 0])
@pytest.mark.parametrize(
    "report",
    [
        {"type": "report_hand", "seats": [{"seat": 0}, {"seat": 2, "folded": True}]},
        {"type": "report_stacks", "stacks": [1100, 1000, 900]},
    ],
)
def test_a_report_is_stale_if_one_of_its_seats_has_changed_hands(api, report, who):
    game = api.create([{}, {}, {}], cards="real", options={"small_blind": 0, "big_blind": 0})
    seen = game.view()["seq"]
    now = give_seat_2_to_a_newcomer(game)["seq"]

    assert game.act(who, {**report, "hand": 1, "seen_seq": seen}).problem == (409, "stale")
    assert game.act(2, {**report, "hand": 1, "seen_seq": seen}).problem == (403, "forbidden")

    game.act("host", {"type": "set_metadata", "metadata": {"night": "1"}}).ok()
    game.act(who, {**report, "hand": 1, "seen_seq": now}).ok()


def test_play_and_other_seats_make_no_such_action_stale(game):
    seen = game.view()["seq"]
    game.play_hands(2, random.Random(1))
    before = give_seat_2_to_a_newcomer(game)["seats"][1]["stack"]

    acted = game.act("host", {**ACTIONS[0], "seat": 1, "seen_seq": seen}).ok()

    assert acted["game"]["seats"][1]["stack"] == before + 50


def test_withdrawing_an_invitation_never_removes_whoever_has_just_accepted_it(api):
    game = api.create([{}, {"open": True}])
    withdrawal = {"type": "remove_player", "seat": 1, "seen_seq": game.view()["seq"]}
    game.post("/seats", {"join_code": game.created["join_codes"][1]}, None).ok()

    assert game.act("host", withdrawal).problem == (409, "stale")


def test_a_token_can_be_replaced_by_naming_its_player(game):
    give_seat_2_to_a_newcomer(game)

    assert game.post("/tokens", {"player": "p3"}).problem == (409, "stale")
    token = game.post("/tokens", {"player": "p2"}).ok()["token"]
    assert (game.get("", 1).status, game.get("", token).ok()["you"]) == (401, 1)


def test_a_ruling_cannot_pay_a_seat_that_nobody_had_in_the_disputed_hand(game):
    game.play_hands(1, random.Random(2))
    game.post("/seats", {"name": "Late"}).ok()
    game.post("/disputes", {"hand": 1, "reason": "Rushed."}).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 3, "chips": 5}]}

    refused = game.post("/disputes/1/ruling", ruling)

    assert (refused.problem, refused.json["field"]) == ((422, "invalid"), "transfers.0")
    assert game.get("/disputes/1").ok()["status"] == "open"
