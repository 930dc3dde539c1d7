"""CLS-1 to CLS-7, and the options that change what a hand is worth."""

from collections import Counter

import pytest

from sabacc.calculators.verdicts import verdict
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.deck import classic_deck


def test_cls_1_the_deck():
    deck, suitless = classic_deck(), (0, -2, -8, -11, -13, -14, -15, -17)
    names = ("idiot", "queen", "endurance", "balance", "demise", "moderation", "evil-one", "star")

    assert Counter(deck[code].value for code in deck.codes) == {
        **dict.fromkeys(range(1, 16), 4),
        **dict.fromkeys(suitless, 2),
    }
    assert tuple(deck[name].value for name in names) == suitless
    assert deck["sabres:13"].name == "the Mistress of Sabres"


@pytest.mark.parametrize(
    ("better", "worse", "options", "rule"),
    [
        ([0, 2, 3], [-15, -8], {}, "CLS-3"),
        (["staves:3", "idiot", "coins:2"], [15, 8], {}, "CLS-3"),
        ([4, 7], [0, 2, 3, 5], {}, "CLS-5"),
        ([2, 4], [0, 1, 4], {}, "CLS-5"),
        ([2, 4], [0, 2, 3, 0], {}, "CLS-5"),
        ([2, 4], [0, 2, 3], {"idiots_array": False}, "CLS-5"),
        ([15, 8], [-14, -8], {}, "CLS-4"),
        ([-15, -8], [15, 7], {}, "CLS-4"),
        ([10, 8], [-15, -2], {}, "CLS-5"),
        ([-15, -2], [10, 6], {}, "CLS-5"),
        ([-15, -2], [10, 7], {}, "CLS-6"),
        ([-15, -8], [15, 8], {}, "CLS-6"),
        ([10, 7], [-15, -2], {"sign_tie": "positive"}, "CLS-6"),
        ([15, 8], [-15, -8], {"sign_tie": "positive"}, "CLS-6"),
        ([3, -2], [15, 9], {}, "CLS-7"),
        ([3, -2], [-13, -11], {}, "CLS-7"),
        ([3, -2], [2, -2], {}, "CLS-7"),
        ([2, -2], [15, 9], {"zero_bombs": False}, "CLS-7"),
        ([3, -2], [2, -2], {"zero_bombs": False}, "CLS-5"),
        (["star", "demise"], [15, 7], {"star_value": -10}, "CLS-4"),
        ([2, 3], ["queen", "queen"], {}, "CLS-5"),
        (["queen", "queen"], [15, 7], {"fairy_empress": True}, "CLS-6"),
        ([2, 3], ["queen", "queen", "idiot"], {"fairy_empress": True}, "CLS-5"),
    ],
)
def test_the_better_hand_wins_by_its_rule(better, worse, options, rule):
    for hands, winner in (([better, worse], 0), ([worse, better], 1)):
        answer = verdict(RULESETS["standard"], options, hands, None)

        assert (answer.winners, answer.rule) == ([winner], rule)


def test_the_fairy_empress_has_its_own_name_and_total():
    answer = verdict(RULESETS["standard"], {"fairy_empress": True}, [[-2, -2]], None)

    assert answer.hands == [{"total": -22, "name": "fairy_empress", "bombed": False}]
