import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.refusal import Invalid
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.strategy.odds import SpikeOddsTerms
from tests.support.tables.chances import by_total
from tests.support.tables.spike import rank_values


def ask(hand, seen=(), top=None, **options):
    request = OddsRequest(ruleset="corellian-spike", options=options, hand=hand, seen=seen)
    return odds(request, SpikeOddsTerms(top))


def chances(hands, prime_sabacc):
    ranks = [rank_values(values_of(hand), prime_sabacc) for hand in hands]
    counts = Counter((rank.name, rank.total) for rank in ranks)
    return {result: Fraction(count, len(ranks)) for result, count in counts.items()}


def dealt_out(play, hand, top, unseen):
    """Each hand that the play may leave, with the cards that are then unseen."""
    kept = list(hand)
    if card := play.get("discard") or play.get("card"):
        kept.remove(card)
    if play["type"] == "gain":
        return [([*kept, card], unseen[:n] + unseen[n + 1 :]) for n, card in enumerate(unseen)]
    return [([*kept, top] if play["type"] == "swap" else kept, unseen)]


def assert_agrees_with_dealing(hand, top, unseen, prime_sabacc):
    seen = (Counter(DECK.codes) - Counter([*hand, top, *unseen])).elements()
    answer = ask(hand, list(seen), top, prime_sabacc=prime_sabacc)

    assert (answer.unseen, answer.shift.fraction) == (len(unseen), "1/6")
    assert len(answer.choices) == 1 + (len(hand) < 5) + 2 * len(set(hand))
    for choice in answer.choices:
        ends = dealt_out(choice.play, hand, top, unseen)
        calm = chances([held for held, _ in ends], prime_sabacc)
        new_hands = [new for held, rest in ends for new in combinations(rest, len(held))]
        shifted = chances(new_hands, prime_sabacc)
        either = {r: (5 * calm.get(r, 0) + shifted.get(r, 0)) / Fraction(6) for r in calm | shifted}

        assert by_total(choice.results) == calm
        assert by_total(choice.if_shifted) == shifted
        assert by_total(choice.after_shift) == either


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("sizes", [(0, 10, 5), (0, 2, 3), (1, 2, 3, 4, 10)])
def test_the_odds_agree_with_dealing_every_card(size, sizes, sized):
    """The cards are of a few sizes only, so that the rare hands come up."""
    cards = [card for card in DECK.codes if abs(DECK[card].value) in sizes]
    random.Random(size).shuffle(cards)
    top, hand, unseen = cards[0], cards[1 : size + 1], cards[size + 1 :][: sized(9, 15)]

    assert_agrees_with_dealing(hand, top, unseen, prime_sabacc=size % 2 == 0)


def test_a_shift_from_the_whole_deck():
    hand = ["circle:1", "square:-4", "triangle:6"]
    unseen = [card for card in DECK.codes if card not in hand]

    shifted = by_total(ask(hand).choices[0].if_shifted)

    assert shifted == chances(combinations(unseen, 3), prime_sabacc=False)


def test_a_chance_that_can_be_counted_by_hand():
    stand, gain, *others = ask([4, -4], seen=[9, 9]).choices

    assert by_total(stand.results) == {("one_pair", 0): 1}
    assert by_total(gain.results)["yee_haa", 0] == Fraction(2, 58)
    assert [choice.play["type"] for choice in others] == ["gain", "gain"]


def test_a_shift_has_odds_only_if_the_unseen_cards_can_fill_it_after_the_gain():
    answer = ask(DECK.codes[:2], DECK.codes[5:])

    assert [choice.if_shifted is not None for choice in answer.choices] == [True, False, True, True]


def test_with_every_card_seen_a_seat_can_only_stand_or_swap():
    answer = ask(DECK.codes[:2], DECK.codes[3:], DECK.codes[2])

    assert [choice.play["type"] for choice in answer.choices] == ["stand", "swap", "swap"]
    assert {choice.if_shifted for choice in answer.choices} == {None}


@pytest.mark.parametrize(
    ("hand", "seen", "top", "field"),
    [
        ([1], [], None, "hand"),
        ([1, 2, 3, 4, 5, 6], [], None, "hand"),
        (["star", 1], [], None, "hand"),
        ([0, 0], [], "sylop", "top_discard"),
        ([5, 5], [5], 5, "seen"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(hand, seen, top, field):
    with pytest.raises(Invalid) as refused:
        ask(hand, seen, top)

    assert refused.value.field == field
