import pytest

from sabacc.rulesets import RULESETS

TWO = [{}, {}]


def test_only_seats_are_needed(api):
    reply = api.post("/v1/games", {"seats": [{"name": "North", "stack": 500}, {}]}, api.key)

    game = reply.json["game"]
    assert (reply.status, reply.headers["Location"]) == (201, f"/v1/games/{game['id']}")
    assert [(s["name"], s["stack"], s["cards"]) for s in game["seats"]] == [
        ("North", 500, []),
        ("Seat 1", 1000, []),
    ]
    assert game.items() >= {"ruleset": "standard", "reveal": "after_game", "hand": 0}.items()
    assert game.items() >= {"phase": "between_hands", "turn": 0, "scripted": False}.items()
    assert reply.json["join_codes"] == [None, None]


def test_what_was_chosen_is_in_the_view(api):
    chosen = {"reveal": "referee", "turn_seconds": 3000, "metadata": {"channel": "42"}}

    view = api.create(options={"big_blind": 25}, **chosen).view()

    assert view.items() >= chosen.items()
    followers = {"small_blind": 12, "sabacc_ante": 12, "min_bet": 25, "max_hand_size": 8}
    assert view["options"].items() >= followers.items()


def test_only_a_person_seated_by_the_host_gets_a_token(api):
    created = api.create([{"name": "North"}, {"bot": "easy"}, {"open": True}]).created

    assert [token is not None for token in created["seat_tokens"]] == [True, False, False]
    assert [code is not None for code in created["join_codes"]] == [False, False, True]
    assert [seat["kind"] for seat in created["game"]["seats"]] == ["given", "bot", "open"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_view_shows_every_option_at_its_published_default(api, ruleset):
    published = api.get(f"/v1/rulesets/{ruleset}").ok()["options"]

    options = api.create(ruleset=ruleset).view()["options"]

    assert options == {name: option["default"] for name, option in published.items()}


@pytest.mark.parametrize(
    "name", ["Łukasz", "北", "شمال", "👩‍🚀", "<b>'; DROP TABLE events; --", "%s {0} \\n", "x" * 64]
)
def test_a_name_in_any_script_stays_as_it_was_written(api, name):
    game = api.create([{"name": name}, {}], metadata={name: name})
    game.act(0, "deal").ok()

    assert game.get("?at=1").ok()["seats"][0]["name"] == name
    assert game.view()["metadata"] == {name: name}
    assert f"{name} deals hand 1" in game.get("/hands/1", headers={"Accept": "text/plain"}).text


REFUSED = [
    ({}, "seats", "required"),
    ({"seats": [{}]}, "seats", "2 to 8 items, not 1"),
    ({"seats": [{}] * 9}, "seats", "2 to 8 items, not 9"),
    ({"seats": [{}] * 5, "ruleset": "kessel"}, "seats", "2 to 4"),
    ({"seats": 2}, "seats", "a list"),
    ({"seats": ["North", "South"]}, "seats.0", "a JSON object"),
    ({"seats": [{}, None]}, "seats.1", "null"),
    ({"seats": [{}, {"stack": True}]}, "seats.1.stack", "whole number"),
    ({"seats": [{}, {"stack": 20.5}]}, "seats.1.stack", "whole number"),
    ({"seats": [{}, {"stack": "20"}]}, "seats.1.stack", "whole number"),
    ({"seats": [{}, {"stack": -1}]}, "seats.1.stack", "from 0 to"),
    ({"seats": [{}, {"stack": 10**30}]}, "seats.1.stack", "from 0 to"),
    ({"seats": [{}, {"stak": 20}]}, "seats.1.stak", "Did you mean 'stack'?"),
    ({"seats": [{}, {"name": ""}]}, "seats.1.name", "blank"),
    ({"seats": [{}, {"name": "  "}]}, "seats.1.name", "blank"),
    ({"seats": [{}, {"name": 7}]}, "seats.1.name", "a string"),
    ({"seats": [{}, {"name": "a\nb"}]}, "seats.1.name", "U+000A"),
    ({"seats": [{}, {"name": "a\0"}]}, "seats.1.name", "U+0000"),
    ({"seats": [{}, {"name": "\x1b[2J"}]}, "seats.1.name", "U+001B"),
    ({"seats": [{}, {"name": "a\u202eb"}]}, "seats.1.name", "U+202E"),
    ({"seats": [{}, {"bot": "hardd"}]}, "seats.1.bot", "Did you mean 'hard'?"),
    ({"seats": [{}, {"bot": "easy", "open": True}]}, "seats.1", "not both"),
    ({"seat": TWO}, "seat", "Did you mean 'seats'?"),
    ({"seats": TWO, "host": "me"}, "host", "Unknown field"),
    ({"seats": TWO, "ruleset": "standart"}, "ruleset", "Did you mean 'standard'?"),
    ({"seats": TWO, "reveal": "never"}, "reveal", "referee"),
    ({"seats": TWO, "auto_deal": 1}, "auto_deal", "true or false"),
    ({"seats": TWO, "turn_seconds": 0}, "turn_seconds", "from 1 to"),
    ({"seats": TWO, "options": []}, "options", "a JSON object"),
    ({"seats": TWO, "options": {"bigblind": 2}}, "options.bigblind", "Did you mean 'big_blind'?"),
    ({"seats": TWO, "options": {"max_round": 2}}, "options.max_round", "Unknown option"),
    ({"seats": TWO, "options": {"big_blind": True}}, "options.big_blind", "whole number"),
    ({"seats": TWO, "options": {"big_blind": 20.5}}, "options.big_blind", "whole number"),
    ({"seats": TWO, "options": {"max_hand_size": 1}}, "options.max_hand_size", "from 2 to"),
    ({"seats": TWO, "options": {"small_blind": 11}}, "options.small_blind", "big"),
    ({"seats": TWO, "options": {"bomb_fine": {"percent": 101}}}, "options.bomb_fine", "0 to 100"),
    ({"seats": TWO, "metadata": {"channel": 42}}, "metadata.channel", "a string"),
    ({"seats": TWO, "metadata": {"a\0": ""}}, "metadata", "A key must not hold"),
    ({"seats": TWO, "script": [{"cards": ["star"] * 3}]}, "script.0.cards", "only 2"),
    ({"seats": TWO, "script": [{}, {"cards": ["sylop"]}]}, "script.1.cards", "Unknown card"),
    ({"seats": TWO, "script": [{"dice": [1, 7]}]}, "script.0.dice.1", "from 1 to 6"),
    ({"seats": TWO, "script": [{"picks": [-1]}]}, "script.0.picks.0", "from 0 to"),
]


@pytest.mark.parametrize(("body", "field", "cause"), REFUSED, ids=[row[1] for row in REFUSED])
def test_a_bad_game_is_refused_with_its_cause(api, body, field, cause):
    newest = api.get("/v1/games?limit=1", api.key).ok()["games"]

    reply = api.post("/v1/games", body, api.key)

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)
    assert cause in reply.json["detail"]
    still = api.get("/v1/games?limit=1", api.key).ok()["games"]
    assert [game["id"] for game in still] == [game["id"] for game in newest]
