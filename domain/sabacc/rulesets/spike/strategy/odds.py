"""The exact odds of standing, gaining and swapping, and of the shift that follows."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from sabacc.model.cards import Cards, without
from sabacc.model.options import Options
from sabacc.model.ranking import Terms
from sabacc.model.state import DISCARD
from sabacc.model.view import View
from sabacc.play.command import Play, Stand
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.phases import Gain, Swap
from sabacc.rulesets.spike.ranking import rank_values
from sabacc.rulesets.spike.strategy.draws import Pool, Values, gains, new_hands, pool_without
from sabacc.strategy.odds_calculator import OddsCalculator
from sabacc.strategy.probability import (
    Odds,
    Tally,
    VisibleCards,
    Written,
    WrittenCards,
    chance,
    check_size,
    prospect,
    supplied,
)

MOST_CARDS = 5
DOUBLES = Fraction(1, 6)


HAND_SIZES = range(2, MOST_CARDS + 1)


class SpikeOddsTerms(Terms, frozen=True):
    """With the `top_discard`, which is not also listed in `seen`, the odds include each swap."""

    top_discard: Written | None = None


def spike_odds(
    hand: WrittenCards, seen: WrittenCards, top_discard: Written | None, prime_sabacc: bool
) -> Odds:
    offered = () if top_discard is None else (top_discard,)
    held, top, others = supplied(DECK, hand=hand, top_discard=offered, seen=seen)
    pool = pool_without(held + top + others)
    unseen = sum(pool.values())

    # Whichever card was gained, the shift is as likely to deal any unseen cards as any others.
    @cache
    def shifted(size: int) -> Tally:
        return new_hands(size, pool, prime_sabacc)

    choices = []
    for play in _plays(held, bool(unseen), bool(top)):
        hands = outcomes(play, held, top, pool)
        tally: Counter[tuple[str, int | None]] = Counter()
        for values, ways in hands:
            rank = rank_values(values, prime_sabacc)
            tally[rank.name, rank.total] += ways
        size = len(hands[0][0])
        can_fill = size + isinstance(play, Gain) <= unseen
        choices.append(prospect(play, tally, shifted(size) if can_fill else None, DOUBLES))
    return Odds(unseen, chance(DOUBLES), choices)


def outcomes(play: Play, held: Cards, discards: Cards, pool: Pool) -> list[tuple[Values, int]]:
    """Each hand that a play may leave, with the ways to get it."""
    if isinstance(play, Gain):
        return gains(tuple(values_of(without(held, play.discard) if play.discard else held)), pool)
    if isinstance(play, Swap):
        held = (*without(held, play.card), discards[0])
    return [(tuple(values_of(held)), 1)]


def _plays(held: Cards, can_gain: bool, can_swap: bool) -> Iterator[Play]:
    yield Stand()
    if can_gain and len(held) < MOST_CARDS:
        yield Gain()
    if can_gain:
        yield from map(Gain, dict.fromkeys(held))
    if can_swap:
        yield from map(Swap, dict.fromkeys(held))


class SpikeOdds(OddsCalculator[SpikeOddsTerms]):
    terms = SpikeOddsTerms

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: SpikeOddsTerms
    ) -> Odds:
        check_size("hand", len(hand), HAND_SIZES)
        return spike_odds(hand, seen, terms.top_discard, options["prime_sabacc"])

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        discards = visible.piles.get(DISCARD, ())
        terms = SpikeOddsTerms(*discards[:1])
        return self.for_cards(visible.cards, visible.rivals + discards[1:], view.options, terms)
