import json
import re
from pathlib import Path

import pytest

import sabacc
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.rulesets import RULESETS
from sabacc.rulesets.spike.deck import DECK as SPIKE_DECK
from sabacc.rulesets.spike.deck import short_name
from sabacc.table_text import table_text

# Model-labelled.
CASES = [
    tuple(json.loads(line).values())
    for line in Path(__file__).with_name("cards.jsonl").read_text("utf-8").splitlines()
]
CLASSIC, SPIKE = "standard", "corellian-spike"
DECKS = (CLASSIC, SPIKE, "centran", "kessel")


def read(ruleset, text):
    return RULESETS[ruleset].deck.read(text, "card")


def refusal(ruleset, text):
    with pytest.raises(Invalid) as refused:
        read(ruleset, text)
    return refused.value.message


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def respellings(text):
    yield from (text, text.upper(), full_width(text), f" {text}\u200b ")
    yield text.replace(" ", "\u00a0")
    yield from (re.sub("[-\u2212]", dash, text) for dash in "-\u2010\u2011\u2013\u2014\u2212")


@pytest.mark.parametrize("ruleset", DECKS)
def test_every_code_and_printed_name_is_read_in_any_width_case_or_dash(ruleset):
    for card in RULESETS[ruleset].deck.cards.values():
        without_article = re.sub("^(the|a) ", "", card.name)
        for text in (card.code, card.name, without_article):
            assert {read(ruleset, each) for each in respellings(text)} == {card.code}


@pytest.mark.parametrize(
    ("ruleset", "written", "means"),
    [
        *CASES,
        (CLASSIC, "coins-7", "coins:7"),
        (CLASSIC, "7-of-coins", "coins:7"),
        (CLASSIC, "saber 12", "sabres:12"),
        (CLASSIC, "Evil_One", "evil-one"),
        (CLASSIC, "evilone", "evil-one"),
        (CLASSIC, "one of staves", "staves:1"),
        (CLASSIC, "Ace", 15),
        (SPIKE, "minus three of circles", "circle:-3"),
        (SPIKE, "red 4 square", "square:-4"),
        (SPIKE, "triangle 4 red", "triangle:-4"),
        (SPIKE, "red-4", -4),
        (SPIKE, "●+3", "circle:3"),
        (SPIKE, "■-3", "square:-3"),
        (CLASSIC, "7 of Cups", "flasks:7"),
        (CLASSIC, "Ace of Swords", "sabres:15"),
        (CLASSIC, "wand 3", "staves:3"),
        ("centran", "two of pentacles", "coins:2"),
        (CLASSIC, "Ace (15)", 15),
        (SPIKE, "round +3", "circle:3"),
        (SPIKE, "tri -3", "triangle:-3"),
        (SPIKE, "sq 10", "square:10"),
        ("kessel", "red impostor", "blood:imposter"),
        ("kessel", "Sylop", "sylop"),
    ],
)
def test_cards_are_read_as_people_write_them(ruleset, written, means):
    assert {read(ruleset, each) for each in respellings(written)} == {str(means)}


@pytest.mark.parametrize(
    ("ruleset", "written"),
    [
        *((CLASSIC, text) for text in ("coins:16", "coins:-7", "coins", "7 8", "3.5", "", "?")),
        *(
            (CLASSIC, text)
            for text in ("sixty of coins", "sylop", "red 4", "7 of hearts", "7" * 65)
        ),
        *((SPIKE, text) for text in ("circle:0", "circle:11", "green -4", "red +4", "3-", "--3")),
        (CLASSIC, "7, 7"),
        (SPIKE, "rde 4 circle"),
        (SPIKE, "- circle 3"),
        ("kessel", "sand:7"),
    ],
)
def test_no_card_is_guessed_or_hinted_at_when_none_is_near(ruleset, written):
    assert refusal(ruleset, written) == f"Unknown card {written[:64]!r}."


@pytest.mark.parametrize(
    ("ruleset", "written", "near"),
    [
        (CLASSIC, "7 of Coinz", "coins:7"),
        (CLASSIC, "comander of flask", "flasks:12"),
        (CLASSIC, "idoit", "idiot"),
        (SPIKE, "cirle:\u22123", "circle:-3"),
    ],
)
def test_a_slip_gets_a_hint_of_the_same_value(ruleset, written, near):
    assert refusal(ruleset, written).endswith(f"Did you mean {near!r}?")


def test_a_dash_that_could_be_a_sign_is_not_guessed():
    assert "could be circle:3 or circle:-3" in refusal(SPIKE, "circle-3")


def test_the_calculators_share_the_reader():
    hands = [["the 7 of Coins", "\u221217"], ["Ace", "two of flasks"]]
    seats = [{"cards": cards, "stack": 9} for cards in hands]

    assert [hand["total"] for hand in sabacc.verdict(hands).hands] == [-10, 17]
    assert [hand.total for hand in sabacc.settle(seats).hands] == [17, -10]
    assert sabacc.odds(hands[0]) == sabacc.odds(["coins:7", "star"])


def test_kessel_takes_printed_cards_and_tokens():
    hands = [["a Sand 5", "Sylop"], ["yellow 3", "red three"]]

    assert sabacc.verdict(hands, ruleset="kessel").winners == [1]
    for token in ("Cook the Books", "Prime Sabacc (5)", "PRIME\u2013SABACC 5"):
        assert sabacc.verdict(hands, ruleset="kessel", tokens=[token]).winners == [0]
    assert sabacc.odds(hands[0], ruleset="kessel", seen=["Blood 2"]).unseen == 41


def test_a_bare_value_in_words_has_no_suit_either():
    with pytest.raises(sabacc.Refused, match="suits decide"):
        sabacc.verdict([["green 5"], ["+5"]], ruleset="coruscant-shift", target=5, suit="circle")


def test_a_script_is_recorded_in_codes():
    script = [{"cards": ["the 7 of Coins", "-10", "The Idiot", "7"]}]
    game = sabacc.Game(seats=["A", "B"], options={"star_value": -10}, script=script)
    created = json.loads(game.export("host"))["events"][0]
    game.play(0, {"type": "deal"})

    assert "Coins" not in json.dumps(created)
    assert game.view(1).seats[1].cards == ["coins:7", "idiot"]
    assert game.view(0).seats[0].cards == ["star", "flasks:7"]


SET_OFF = ("{} ({})", "{} [{}]", "{}: {}", "{}, {}", "{} = {}", "{} {}", "{} - {}", "({1}) {0}")
SET_OFF += ("{} -> {}", "{} \u2192 {}")


@pytest.mark.parametrize("ruleset", DECKS)
def test_a_card_is_read_with_its_value_beside_it_and_refused_with_another(ruleset):
    cards = [card for card in RULESETS[ruleset].deck.cards.values() if card.value is not None]
    for card in cards:
        for form in SET_OFF:
            assert read(ruleset, form.format(card.name, card.value)) == card.code
            wrong = form.format(card.name, abs(card.value) + 1)
            assert "is not that of the card that it names" in refusal(ruleset, wrong)


@pytest.mark.parametrize("written", ["the Star (17)", "the 7 of Coins (-7)", "Ace of Cups (1)"])
def test_a_value_of_the_wrong_sign_or_size_is_refused(written):
    assert "is not that of the card" in refusal(CLASSIC, written)


@pytest.mark.parametrize("written", ["Ace of Coins (1)", "Ace of Coins (15)", "Ace (1)"])
def test_a_flexible_ace_is_read_with_either_value(written):
    hands = [[written, "staves:10", "staves:12"], [2, 3]]

    verdict = sabacc.verdict(hands, ruleset="centran", options={"flexible_ace": True})

    assert "a Pure Sabacc (23)" in verdict.explanation


@pytest.mark.parametrize(
    ("ruleset", "options", "written"),
    [
        ("centran", {"flexible_ace": False}, "Ace of Coins (1)"),
        ("centran", {"flexible_ace": True}, "Ace of Coins (-1)"),
        ("centran", {"flexible_ace": True}, "the Master of Coins (1)"),
        ("centran", {}, "the Star (-10)"),
        ("standard", {"star_value": -17}, "the Star (-10)"),
        ("standard", {"star_value": -10}, "the Star (-17)"),
    ],
)
def test_a_value_that_the_options_do_not_give_the_card_is_refused(ruleset, options, written):
    with pytest.raises(sabacc.Refused, match="is not that of the card"):
        sabacc.verdict([[written, 4], [2, 3]], ruleset=ruleset, options=options)


def test_without_a_games_options_a_card_is_read_with_any_value_that_it_can_have():
    """The server reads the card in a play before it loads the game."""
    assert read("centran", "Ace of Coins (1)") == "coins:15"
    assert read(CLASSIC, "the Star (-10)") == read(CLASSIC, "the Star (-17)") == "star"


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        *((ruleset, {}) for ruleset in RULESETS),
        *((ruleset, {"star_value": -10}) for ruleset in (CLASSIC, "mobile")),
        ("centran", {"flexible_ace": True}),
    ],
)
def test_every_card_reads_back_as_the_table_prints_it(ruleset, options):
    game, rules = sabacc.Game(ruleset, seats=["N", "S"], options=options), RULESETS[ruleset]
    view = game.view(0, labels=True)
    for code, card in rules.deck.cards.items():
        held = replace(view, seats=[replace(view.seats[0], cards=[code])])
        [printed] = re.findall(r"Holds (.*)\.", table_text(held))
        texts = [printed, card.name, *([short_name(code)] if rules.deck is SPIKE_DECK else [])]
        for deck in (rules.deck, rules.deck_for(view.options)):
            assert {deck.read(text, "card") for text in texts} == {code}
