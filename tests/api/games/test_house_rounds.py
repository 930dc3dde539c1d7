"""Games with their own steps and plays, through the API as its document describes it."""

import random

import pytest

SHEETS = {
    "black-spire": {
        "opening": ["betting", "deal", "deal_up"],
        "plays": {"draw_may_discard": [1, 2], "take": 1, "swap": 0, "discard": 0},
        "double_spike": True,
    },
    "standard": {
        "round": ["drawing", "shift", "shift", "calling"],
        "after_call": ["betting", "last_trade"],
        "call_from_round": 1,
        "plays": {"draw": 1, "trade": 2, "discard": 0},
        "shift_source": "pool",
    },
}


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_client_that_knows_only_legal_actions_plays_a_game_that_verifies(api, ruleset):
    game = api.create(3, ruleset=ruleset, options=SHEETS[ruleset], reveal="after_hand")
    statuses = []

    def ask_for_odds(seat, reply):
        own = reply["game"]["seats"][seat]
        held = len(own["cards"] + own["field"])
        # After a peek at a sixth card, the hand is one too long to have odds.
        has_odds = held > 0 and not (ruleset == "black-spire" and held > 5)
        statuses.append(game.get("/odds", seat).status)
        assert statuses[-1] == (200 if has_odds else 409), reply["game"]

    view = game.play_hands(3, random.Random(0), ask_for_odds)

    assert set(statuses) == {200, 409}
    assert SHEETS[ruleset].items() <= view["options"].items()
    assert api.create(ruleset=ruleset, options=view["options"]).view()["options"] == view["options"]
    assert game.get("/hands/1/audit").ok()["verdict"] == "verified"


def test_a_view_says_which_step_of_a_repeated_phase_is_being_played(api):
    game = api.create(options={"opening": ["deal"], "round": ["betting", "drawing", "betting"]})
    view, steps = game.act("host", "deal").ok()["game"], []

    while view["round"] == 1:
        steps.append((view["phase"], view["details"].get("step_index")))
        offered = {play["type"] for play in game.view(view["turn"])["legal_actions"]}
        [quiet] = offered & {"check", "call", "stand"}
        view = game.act(view["turn"], quiet).ok()["game"]

    assert list(dict.fromkeys(steps)) == [("betting", 0), ("drawing", None), ("betting", 2)]


def test_a_bad_step_is_refused_by_its_place_in_the_list(api):
    body = {"seats": [{}, {}], "options": {"round": ["drawing", "shfit"]}}

    refused = api.post("/v1/games", body, api.key)

    assert (refused.status, refused.json["field"]) == (422, "options.round.1")
