"""A result says why it is so, wherever the hands' own descriptions do not."""

import pytest

import sabacc
from sabacc.rulesets.house.named_hands.reasons import REASONS
from sabacc.rulesets.house.named_hands.tie_order import CRITERIA
from tests.support.tables.plays import play_out
from tests.support.tables.table import dealt

TARGET = {"target": 5, "suit": "square"}
ONES_AND_TWOS = [["sand:2", "blood:2"], ["sand:1", "blood:1"]]


def test_every_comparison_has_its_reason():
    assert REASONS.keys() == CRITERIA.keys()


@pytest.mark.parametrize(
    ("ruleset", "hands", "more", "reason"),
    [
        ("corellian-spike", [[1, 2, 2], [1, 4]], {}, "the hand with more cards wins (SPK-26)"),
        (
            "corellian-spike",
            [[9, -4], [8, -3]],
            {},
            "the higher sum of positive cards wins (SPK-27)",
        ),
        ("corellian-spike", [[1, 4], [2, 3], [9, 9]], {}, "the higher positive card wins (SPK-28)"),
        ("corellian-spike", [[2, -2], [3, -3]], {}, "the lower pair, set or run wins (SPK-24)"),
        ("standard", [[-17, -2], [9, 10]], {}, "a negative total beats its opposite (CLS-6)"),
        (
            "standard",
            [[12, 8], [11, 9]],
            {"options": {"tie_order": ["more_cards", "high_size"]}},
            "the larger card wins, whatever its sign (HOU-14)",
        ),
        ("coruscant-shift", [["square:5"], ["circle:5"]], TARGET, "more cards of the target suit"),
        (
            "kessel",
            ONES_AND_TWOS,
            {"tokens": ["prime-sabacc:2"]},
            "Prime Sabacc makes 2s the prime",
        ),
        (
            "kessel",
            ONES_AND_TWOS,
            {"tokens": ["cook-the-books"]},
            "Cook the Books makes the higher",
        ),
        ("kessel", [["sand:1", "blood:2"], ["sand:3", "blood:4"]], {}, "the smaller sum wins"),
    ],
)
def test_a_verdict_gives_its_reason(ruleset, hands, more, reason):
    verdict = sabacc.verdict(hands, ruleset=ruleset, **more)

    assert f", because {reason}" in verdict.explanation


def test_hands_that_speak_for_themselves_get_no_reason():
    verdict = sabacc.verdict([[1, 2], [1, 4]], ruleset="corellian-spike")

    assert "because" not in verdict.explanation


def test_a_played_hand_gives_its_reason():
    cards = ["square:1", "square:2", "square:4", "square:3"]
    table = play_out(
        dealt(ruleset="corellian-spike", stacks=(500, 500), cards=cards, dice=[1, 2] * 3)
    )

    assert table.view().last_hand.explanation == (
        "Seat 1 with a Nulrhek of +5 beats Seat 0 with a Nulrhek of +5, "
        "because the higher positive card wins (SPK-28)."
    )
