"""Rule sets, verdicts, odds and settlements over HTTP. The domain's tests hold every rule."""

import json
import random
from fractions import Fraction
from urllib.parse import quote

import pytest

from tests.support.tables.known_hand import NORTH, SOUTH, dealt, to_the_showdown

DECKS = {
    **dict.fromkeys(["standard", "celebration", "hyperspace", "mobile"], 76),
    **dict.fromkeys(["corellian-spike", "black-spire", "coruscant-shift"], 62),
    "centran": 78,
    "kessel": 44,
}
SPIKE, KESSEL = {"ruleset": "corellian-spike"}, {"ruleset": "kessel"}
CORUSCANT = {"ruleset": "coruscant-shift", "target": 5, "suit": "circle"}


def test_nine_rule_sets_are_listed_and_centran_as_a_reconstruction(api):
    listed = {rules["id"]: rules for rules in api.get("/v1/rulesets").ok()["rulesets"]}

    assert listed.keys() == DECKS.keys()
    assert "reconstruction" in listed["centran"]["name"]


@pytest.mark.parametrize("ruleset", DECKS)
def test_a_rule_set_has_its_deck_options_and_numbered_rules(api, ruleset):
    rules = api.get(f"/v1/rulesets/{ruleset.upper()}").ok()

    assert sum(card["copies"] for card in rules["deck"]) == DECKS[ruleset]
    assert rules["rules"][0]["id"] == "TBL-1"
    for name, option in rules["options"].items():
        for value in option["choices"] if option["type"] == "choice" else ():
            ante = {"hand_ante": 1} if value == "one_left" else {}  # a knock-out needs chips
            api.get(
                f"/v1/rulesets/{ruleset}?options={quote(json.dumps({name: value} | ante))}"
            ).ok()
        if option["type"] == "integer":
            beyond = quote(json.dumps({name: option["max"] + 1}))
            assert (
                api.get(f"/v1/rulesets/{ruleset}?options={beyond}").json["field"]
                == f"options.{name}"
            )


def test_a_deck_has_the_values_that_a_games_options_give_it(api):
    def star(query):
        deck = api.get(f"/v1/rulesets/standard{query}").ok()["deck"]
        return next(card["value"] for card in deck if card["code"] == "star")

    options = api.create(options={"star_value": -10}).view()["options"]

    assert (star(""), star(f"?options={quote(json.dumps(options))}")) == (-17, -10)
    assert api.get("/v1/rulesets/standard?options=x").json["field"] == "options"


def test_an_unknown_rule_set_is_not_found_but_the_nearest_is_named(api):
    reply = api.get("/v1/rulesets/kesel")

    assert (reply.problem, "'kessel'" in reply.json["detail"]) == ((404, "not_found"), True)


@pytest.mark.parametrize("ruleset", ["kessel", "coruscant-shift"])
def test_a_verdict_takes_every_term_that_its_rule_set_offers(api, ruleset):
    terms = api.get(f"/v1/rulesets/{ruleset}").ok()["terms"]
    body = (
        {**KESSEL, "hands": [[1, 2]]}
        if ruleset == "kessel"
        else {**CORUSCANT, "hands": [["sylop"]]}
    )

    assert terms
    for name, term in terms.items():
        for value in term["choices"]:
            api.post(
                "/v1/verdicts", {**body, name: [value] if term["type"] == "list" else value}
            ).ok()


def test_a_verdict_says_who_wins_and_why(api):
    verdict = api.post("/v1/verdicts", {"hands": [["coins:7", "star"], [10, 13]]}).ok()

    assert verdict["hands"] == [
        {"total": -10, "name": "total", "bombed": False},
        {"total": 23, "name": "pure_sabacc", "bombed": False},
    ]
    assert (verdict["winners"], verdict["rule"]) == ([1], "CLS-4")
    assert "beats" in verdict["explanation"]


@pytest.mark.parametrize(
    ("terms", "hands", "winners", "rule", "names"),
    [
        ({}, [[0, 2, 3]], [0], "CLS-3", ["idiots_array"]),
        ({}, [[10, 9], [12, 7]], [0, 1], "CLS-17", ["total"] * 2),
        ({}, [[15, 14], [2, -2]], [], "CLS-7", ["bomb_out"] * 2),
        ({"options": {"sign_tie": "Positive"}}, [[-17, -2], [10, 9]], [1], "CLS-6", ["total"] * 2),
        (
            {"ruleset": "centran"},
            [["universe", "queen"], [14, 8]],
            [0],
            "CEN-7",
            ["pure_sabacc", "total"],
        ),
        (SPIKE, [["circle:-3", "square:3"], [4, -5]], [0], "SPK-21", ["one_pair", "nulrhek"]),
        (SPIKE, [[10, -10, "sylop"], [2, -2, 0]], [1], "SPK-24", ["yee_haa"] * 2),
        (
            {"ruleset": "black-spire"},
            [[10, -10, 0], [2, -2, 0]],
            [0],
            "SPK-13",
            ["prime_sabacc", "yee_haa"],
        ),
        (KESSEL, [["sylop", "sylop"], [1, 1]], [0], "KES-7", ["pure_sabacc", "sabacc"]),
        (KESSEL, [["sand:4", "blood:6"], [3, 1]], [1], "KES-9", ["no_sabacc"] * 2),
        ({**KESSEL, "tokens": ["cook-the-books"]}, [[6, 6], [1, 1]], [0], "KES-28", ["sabacc"] * 2),
        (CORUSCANT, [["circle:5"], ["circle:8", "circle:-3", "sylop"]], [1], "COR-12", None),
    ],
)
def test_each_rule_set_gives_verdicts(api, terms, hands, winners, rule, names):
    verdict = api.post("/v1/verdicts", {**terms, "hands": hands}).ok()

    assert (verdict["winners"], verdict["rule"]) == (winners, rule)
    assert names in (None, [hand["name"] for hand in verdict["hands"]])


def test_a_kessel_hand_has_a_difference(api):
    verdict = api.post("/v1/verdicts", {**KESSEL, "hands": [[5, 6], ["sylop", 4]]}).ok()

    assert [hand["difference"] for hand in verdict["hands"]] == [1, 0]


def chance(results, name):
    return next(result["fraction"] for result in results if result["name"] == name)


def test_the_odds_use_the_cards_seen(api):
    def array_on_a_draw(seen):
        odds = api.post("/v1/odds", {"hand": ["idiot", 2], "seen": seen}).ok()
        [draw] = [choice for choice in odds["choices"] if choice["play"] == {"type": "draw"}]
        return chance(draw["results"], "idiots_array")

    assert (array_on_a_draw([]), array_on_a_draw(["coins:3"])) == ("2/37", "3/73")


@pytest.mark.parametrize(
    ("body", "plays", "shift"),
    [
        ({"hand": [7, 9], "field": [2]}, {"stand", "draw", "trade"}, "1/2"),
        ({"ruleset": "centran", "hand": ["sun", 9]}, {"stand", "draw", "trade"}, "1/2"),
        ({**SPIKE, "hand": [7, -2], "top_discard": 2}, {"stand", "gain", "swap"}, "1/6"),
        ({**KESSEL, "hand": [3, 5], "sand_discard": 5}, {"stand", "draw"}, None),
        ({**CORUSCANT, "hand": [1, 2, -3, 9, "sylop"]}, {"select"}, None),
    ],
)
def test_each_rule_set_gives_odds_that_add_up(api, body, plays, shift):
    odds = api.post("/v1/odds", body).ok()

    assert {choice["play"]["type"] for choice in odds["choices"]} == plays
    assert (odds["shift"] and odds["shift"]["fraction"]) == shift
    for choice in odds["choices"]:
        for when in ("results", "if_shifted", "after_shift") if shift else ("results",):
            assert sum(Fraction(result["fraction"]) for result in choice[when]) == 1


def test_a_seat_gets_the_odds_for_what_it_can_see(api):
    game = dealt(api)

    assert game.get("/odds", 1).ok() == api.post("/v1/odds", {"hand": SOUTH}).ok()
    assert game.get("/odds").problem == game.get("/odds", "spectator").problem == (403, "forbidden")
    game.act(1, "fold").ok()
    assert game.get("/odds", 1).problem == (409, "conflict")


@pytest.mark.parametrize("ruleset", DECKS)
def test_a_seat_may_ask_for_its_odds_at_any_point(api, ruleset):
    game, statuses = api.create(ruleset=ruleset), set()

    game.play_hands(
        1, random.Random(4), lambda seat, _: statuses.add(game.get("/odds", seat).status)
    )

    assert statuses == {200, 409}


def seat(cards, stake=50, stack=100, **more):
    return {"cards": cards, "stake": stake, "stack": stack, **more}


def test_a_settlement_says_who_is_paid_and_fined_by_which_rule(api):
    seats = [seat([10, 13], 20, 0), seat([10, 11]), seat([15, 14]), seat([], 10, folded=True)]

    settled = api.post("/v1/settlements", {"seats": seats, "sabacc_pot": 40}).ok()

    assert [(p["kind"], p["seat"], p["chips"]) for p in settled["payments"]] == [
        ("pot_won", 0, 70),
        ("pot_won", 1, 60),
        ("fine_paid", 2, 10),
        ("sabacc_pot_won", 0, 50),
    ]
    assert [payment["rule"] for payment in settled["payments"]][2:] == ["CLS-20", "CLS-21"]
    assert (settled["stacks"], settled["sabacc_pot"]) == ([120, 160, 90, 100], 0)


def test_a_settlement_asks_for_a_tie_break_and_then_uses_it(api):
    tied = api.post("/v1/settlements", {"seats": [seat([10, 9]), seat([12, 7])]}).ok()
    seats = [seat([10, 9], tie_cards=[1]), seat([12, 7], tie_cards=[2])]
    broken = api.post("/v1/settlements", {"seats": seats}).ok()

    assert (tied["settled"], tied["payments"], tied["tie_break"]["field"]) == (
        False,
        [],
        "tie_cards",
    )
    assert sorted(tied["tie_break"]["seats"]) == [0, 1]
    assert (broken["winners"], broken["stacks"]) == ([1], [100, 200])


@pytest.mark.parametrize(
    ("terms", "seats", "stacks"),
    [
        (SPIKE, [seat([4, -4]), seat([4, -5])], [200, 100]),
        (CORUSCANT, [seat(["square:5"]), seat(["circle:1", "circle:3"])], [200, 100]),
        (KESSEL, [seat([5, 6], 2, 4), seat([1, 4], 1, 5)], [6, 2]),
    ],
)
def test_each_family_settles(api, terms, seats, stacks):
    assert api.post("/v1/settlements", {**terms, "seats": seats}).ok()["stacks"] == stacks


def test_a_settlement_keeps_the_sabacc_pot_from_a_seat_that_skipped_its_ante(api):
    seats = [seat([15, 8], skipped_ante=True), seat([10, 9])]
    body = {"seats": seats, "sabacc_pot": 30, "options": {"all_in": "antes_too"}}

    assert api.post("/v1/settlements", body).ok()["sabacc_pot"] == 30


def test_a_settlement_agrees_with_a_game(api):
    result = to_the_showdown(dealt(api))["last_hand"]
    seats = [seat(NORTH, 10, 985, name="North"), seat(SOUTH, 10, 985, name="South")]

    settled = api.post("/v1/settlements", {"seats": seats, "sabacc_pot": 10}).ok()

    for fact in ("winners", "rule", "explanation", "stacks", "sabacc_pot"):
        assert settled[fact] == result[fact]


REFUSED = [
    ("verdicts", {"hands": []}, "hands", "1 to 8"),
    ("verdicts", {"hands": [[1, 2]] * 9}, "hands", "1 to 8"),
    ("verdicts", {"hands": [[7]]}, "hands", "not 1"),
    ("verdicts", {"hands": [["coins:7", 1], ["coins:7", 2]]}, "hands", "only 1"),
    ("verdicts", {"hands": [[7, 16]]}, "hands", "no card"),
    ("verdicts", {"hands": [[7, "sylop"]]}, "hands", "Unknown card 'sylop'"),
    ("verdicts", {"hands": [[7, True]]}, "hands.0.1", "whole number"),
    ("verdicts", {"hands": [[7, 1.5]]}, "hands.0.1", "whole number"),
    ("verdicts", {"hands": [[7, 1]], "target": 5}, "target", "Unknown field"),
    ("verdicts", {"hands": [[7, 1]], "ruleset": None}, "ruleset", "a string"),
    ("verdicts", {"hands": [[7, 1]], "options": {"star_value": 1}}, "options.star_value", "-17"),
    ("verdicts", {**SPIKE, "hands": [[1, 2, 3, 4, 5, 6]]}, "hands", "2 to 5"),
    ("verdicts", {**SPIKE, "hands": [["coins:7", 1]]}, "hands", "Unknown card 'coins:7'"),
    ("verdicts", {**KESSEL, "hands": [["blood:1", "sand:1"]]}, "hands", "[sand, blood]"),
    ("verdicts", {**KESSEL, "hands": [[1, 1]], "tokens": ["markdwn"]}, "tokens", "'markdown'"),
    ("verdicts", {"ruleset": "coruscant-shift", "hands": [[1]]}, "target", "required"),
    ("verdicts", {**CORUSCANT, "target": 3, "hands": [[1]]}, "target", "one of"),
    ("odds", {}, "hand", "required"),
    ("odds", {"hand": [*range(1, 10)]}, "hand", "not 9"),
    ("odds", {"hand": ["star", "star"], "seen": ["star"]}, "seen", "only 2"),
    ("odds", {**SPIKE, "hand": [1, 2], "top_discard": "star"}, "top_discard", "Unknown card"),
    ("odds", {**KESSEL, "hand": [1, 2, 3]}, "hand", "2 cards"),
    ("odds", {**CORUSCANT, "hand": [1, 2]}, "hand", "5"),
    ("settlements", {"seats": [seat([1, 2])]}, "seats", "2 to 8"),
    ("settlements", {"seats": [seat([1, 2]), seat([3])]}, "seats.1.cards", "not 1"),
    ("settlements", {"seats": [seat([1, 2]), seat(["sylop", 3])]}, "seats", "Unknown card"),
    ("settlements", {"seats": [seat([1, 2]), seat([3, 4], 20)]}, "seats.1.stake", "BET-7"),
    (
        "settlements",
        {"seats": [seat([1, 2]), seat([], 60, folded=True)]},
        "seats.1.stake",
        "folded",
    ),
    ("settlements", {"seats": [seat([], folded=True)] * 2}, "seats", "Every seat has folded"),
    ("settlements", {"seats": [seat([1, 2]), seat([3, 4])], "dealer": 2}, "dealer", "0 to 1"),
    (
        "settlements",
        {**KESSEL, "seats": [seat([1, 2], 9), seat([3, 4], 0)]},
        "seats.0.stake",
        "KES-5",
    ),
]


@pytest.mark.parametrize(("route", "body", "field", "cause"), REFUSED)
def test_what_cannot_have_been_played_is_refused_with_its_cause(api, route, body, field, cause):
    reply = api.post(f"/v1/{route}", body)

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)
    assert cause in reply.json["detail"]
