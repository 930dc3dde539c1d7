"""Rule sheets over HTTP."""

import pytest

from sabacc.rulesets import RULESETS

TEXT = {"Accept": "text/plain"}


def part(sheet, id):
    return next((each for each in sheet["sections"] if each["id"] == id), None)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_game_has_the_sheet_that_its_options_have(api, ruleset):
    game = api.create(ruleset=ruleset)
    sheet = api.post("/v1/rules", {"ruleset": ruleset}).ok()
    page = api.request("POST", "/v1/rules", None, {"ruleset": ruleset}, TEXT)

    assert sheet["options"] == game.view()["options"]
    assert game.get("/rules", "spectator").ok() == sheet
    assert game.get("/rules", 0, TEXT).text == page.text
    assert page.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert all(f"\n{each['heading']}\n" in page.text for each in sheet["sections"])


def test_a_games_sheet_follows_its_changes(api):
    game = api.create(levels=[{"from_hand": 5, "options": {"hand_ante": 9}}], turn_seconds=120)
    game.act("host", "deal").ok()
    game.act("host", {"type": "change_options", "options": {"hand_ante": 4}}).ok()

    during = game.get("/rules").ok()
    game.act(game.view()["turn"], "fold").ok()
    after = game.get("/rules").ok()

    assert (during["options"]["hand_ante"], after["options"]["hand_ante"]) == (0, 4)
    assert [(item["name"], item["text"]) for item in part(during, "levels")["items"]] == [
        ("From hand 2", "Hand ante 4."),
        ("From hand 5", "Hand ante 9."),
    ]
    assert [item["name"] for item in part(after, "levels")["items"]] == ["From hand 5"]
    assert "2 minutes" in part(after, "clock")["paragraphs"][0]
    game.act("host", "end_game").ok()
    assert part(game.get("/rules").ok(), "levels") is None


def test_a_starting_pot_brings_the_sabacc_pot_into_the_sheet(api):
    plain, funded = (api.create(preset="zabaka-betting", sabacc_pot=n) for n in (0, 50))

    assert "sabacc pot" not in plain.get("/rules").text
    assert "sabacc pot" in funded.get("/rules").text


def test_a_games_sheet_needs_one_of_its_tokens(api):
    game, other = api.create(), api.create()

    assert api.get(f"{game.path}/rules").status == 401
    assert game.get("/rules", other.tokens[0]).status == game.get("", other.tokens[0]).status != 200


def test_a_sheet_tells_nothing_of_the_cards_in_play(api):
    scripts = [{"cards": cards} for cards in (["idiot", "star"], ["coins:2", "queen"])]
    games = [api.create(script=[script]) for script in scripts]
    for game in games:
        game.act("host", "deal").ok()

    sheets = {game.get("/rules", who).text for game in games for who in (0, 1, "host", "spectator")}

    assert len(sheets) == 1


def test_levels_are_checked_as_at_creation(api):
    levels = [{"from_hand": 2, "options": {"small_blind": 11}}]

    assert api.post("/v1/rules", {"levels": levels}).json["field"] == "levels.0.options.small_blind"
    assert api.post("/v1/rules", {"ruleset": "kessel", "levels": levels}).json["field"] == "levels"


def test_the_sheet_of_a_game_to_come_has_its_end(api):
    ends = {"players": 2}

    sheet = api.post("/v1/rules", {"ends": ends}).ok()

    assert sheet["sections"][-1]["paragraphs"] == ["The game ends when it is down to 2 players."]
    assert sheet == api.create(seats=[{}, {}, {}], ends=ends).get("/rules").ok()
    assert api.post("/v1/rules", {"ends": {}}).problem == (422, "invalid")
