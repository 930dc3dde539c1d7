"""Stakes that change, and games that end by rule, over HTTP."""

import pytest


def test_one_request_runs_a_whole_knock_out(api):
    levels = [{"from_hand": n, "options": {"big_blind": 10 * 3**n}} for n in range(2, 9)]
    game = api.create(
        [{"name": name, "stack": 200} for name in ("North", "East", "South")],
        options={"game_ends": "one_left", "blind_rotation": "in_turn", "sabacc_ante": 0},
        levels=levels,
        sabacc_pot=50,
        dealer=2,
        wait_for_invited=True,
    )
    view = game.view()
    assert (view["turn"], view["sabacc_pot"], view["next_level"]) == (2, 50, levels[0])

    while view["status"] != "ended":
        legal = game.view(view["turn"])["legal_actions"]
        staying = [action for action in legal if action["type"] in ("call", "check", "stand")]
        view = game.act(view["turn"], (staying or legal)[0]).ok()["game"]

    assert {placing["name"] for placing in view["places"]} == {"North", "East", "South"}
    assert view["places"][0]["seat"] in view["winners"]
    assert sum(seat["stack"] for seat in view["seats"]) == 650
    assert api.post("/v1/audits", game.get("/export").raw, api.key).ok()["verdict"] == "verified"
    assert game.get(f"/hands/{view['hand']}/audit").ok()["verdict"] == "verified"


def test_the_host_changes_options_for_the_next_deal(api):
    game = api.create(ruleset="black-spire")
    change = {"type": "change_options", "options": {"max_bet": {"percent": 50, "of": "hand_pot"}}}

    assert game.act(0, change).problem == (403, "forbidden")
    assert game.act("host", change).ok()["game"]["pending_options"] == change["options"]
    options = game.act("host", "deal").ok()["game"]["options"]
    assert options.items() >= change["options"].items()
    assert api.create(ruleset="black-spire", options=options).view()["options"] == options


def test_a_bad_change_names_the_option_and_writes_nothing(api):
    game = api.create()
    reply = game.act("host", {"type": "change_options", "options": {"small_blind": 11}})

    assert reply.problem == (422, "invalid")
    assert "options.small_blind" in reply.text
    assert game.view()["seq"] == game.created["game"]["seq"]


@pytest.mark.parametrize(
    ("create", "field"),
    [
        ({"levels": [{"from_hand": 2, "options": {"all_in": 1}}]}, "levels.0.options.all_in"),
        ({"levels": [{"options": {}}]}, "levels.0.from_hand"),
        ({"levels": [{"from_hand": n, "options": {}} for n in range(1, 102)]}, "levels"),
        ({"sabacc_pot": -1}, "sabacc_pot"),
        ({"dealer": 2}, "dealer"),
        ({"wait_for_invited": "yes"}, "wait_for_invited"),
    ],
)
def test_a_bad_creation_names_the_entry(api, create, field):
    reply = api.post("/v1/games", {"seats": [{}, {}], **create}, api.key)

    assert reply.problem == (422, "invalid")
    assert f'"{field}"' in reply.text


def test_a_retried_creation_with_levels_makes_one_game(api):
    levels = [{"from_hand": 2, "options": {"all_in": " Never "}}]
    body = {"seats": [{}, {}], "dealer": 0, "levels": levels}
    first, again = (api.post("/v1/games", body, api.key, "stakes-retry").ok() for _ in range(2))

    assert again["game"] == first["game"]
    assert first["game"]["next_level"]["options"] == {"all_in": "never"}
