import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.refusal import Invalid
from sabacc.rulesets.coruscant.strategy.odds import CoruscantOddsTerms
from sabacc.rulesets.spike.deck import DECK
from tests.support.tables.chances import by_total

SYLOPS = ["sylop", "sylop"]


def ask(hand, target, seen=(), selection=(), **options):
    request = OddsRequest(ruleset="coruscant-shift", options=options, hand=hand, seen=seen)
    return odds(request, CoruscantOddsTerms(target, selection=selection))


def dealt_out(selection, unseen, target, pure_sabacc):
    """Deals every lot of new cards, and tries every way of adding them."""
    ends = Counter()
    for new in combinations(unseen, 5 - len(selection)):
        finals = [[*selection, *more] for n in range(5) for more in combinations(new, n)]
        best = max(map(DECK.total, finals), key=lambda total: (-abs(total - target), total))
        ends[("pure_sabacc", 0) if pure_sabacc and SYLOPS in finals else ("total", best)] += 1
    return {end: Fraction(count, ends.total()) for end, count in ends.items()}


@pytest.mark.parametrize(
    ("target", "sylops_held", "pure_sabacc"),
    [(0, 0, False), (5, 1, False), (-5, 0, True), (10, 1, True), (-10, 2, True)],
)
def test_the_odds_agree_with_dealing_every_card(target, sylops_held, pure_sabacc, sized):
    cards = random.Random(target).sample(DECK.codes[:-2], 60)
    hand = SYLOPS[:sylops_held] + cards[: 5 - sylops_held]
    unseen = SYLOPS[sylops_held:] + cards[5:][: sized(9, 18)]
    seen = list((Counter(DECK.codes) - Counter(hand + unseen)).elements())

    answer = ask(hand, target, seen, pure_sabacc=pure_sabacc)

    assert (answer.unseen, len(answer.choices)) == (len(unseen), 23 if sylops_held == 2 else 31)
    for choice in answer.choices:
        expected = dealt_out(choice.play["cards"], unseen, target, pure_sabacc)
        assert by_total(choice.results) == expected


def test_the_odds_agree_over_the_whole_deck():
    hand = ["circle:1", "square:-4", "triangle:6", "circle:9", "sylop"]
    unseen = list((Counter(DECK.codes) - Counter(hand)).elements())

    [choice] = [c for c in ask(hand, 10).choices if c.play["cards"] == hand[:3]]

    assert by_total(choice.results) == dealt_out(hand[:3], unseen, 10, pure_sabacc=False)


def test_after_the_shift_each_improvement_is_certain():
    answer = ask(["circle:2", "square:-7"], 5, selection=[1, 3, 0])

    assert [(choice.play, by_total(choice.results)) for choice in answer.choices] == [
        ({"type": "improve", "cards": cards}, {("total", total): 1})
        for cards, total in [
            ([], 4),
            (["circle:2"], 6),
            (["square:-7"], -3),
            (["circle:2", "square:-7"], -1),
        ]
    ]


def test_a_selection_is_left_out_if_too_few_cards_are_unseen_to_shift_it():
    answer = ask(DECK.codes[:5], 0, seen=DECK.codes[6:])

    assert {len(choice.play["cards"]) for choice in answer.choices} == {4, 5}


@pytest.mark.parametrize(
    ("hand", "selection", "seen", "field"),
    [
        ([1, 2, 3, 4], [], [], "hand"),
        ([1, 2, 3, 4], [5, 6], [], "hand"),
        ([1, 2, 0, 0], ["sylop"], [], "selection"),
        ([1, 2, 3, 4, 5], [], ["sand:4"], "seen"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(hand, selection, seen, field):
    with pytest.raises(Invalid) as refused:
        ask(hand, 0, seen, selection)

    assert refused.value.field == field
