"""The exact odds of each selection, through the shift and the best improvement after it."""

from math import comb

from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.view import View
from sabacc.rulesets.coruscant.phases import HAND_SIZE, Improve, Select, choices
from sabacc.rulesets.coruscant.ranking import PURE_SABACC, Total
from sabacc.rulesets.coruscant.strategy.draws import NewCards
from sabacc.rulesets.spike.deck import DECK, SYLOP, Suit
from sabacc.rulesets.spike.strategy.draws import Pool, pool_without
from sabacc.strategy.odds_calculator import OddsCalculator
from sabacc.strategy.probability import (
    Odds,
    Prospect,
    Tally,
    VisibleCards,
    WrittenCards,
    prospect,
    supplied,
)


class CoruscantOddsTerms(Terms, frozen=True):
    """With a `selection` already made, `hand` is the new cards that may improve it.

    The odds are those of totals, which the `suit` does not change.
    """

    target: Total
    suit: Suit | None = None
    selection: WrittenCards = ()


def coruscant_odds(
    hand: WrittenCards, seen: WrittenCards, terms: CoruscantOddsTerms, pure_sabacc: bool
) -> Odds:
    if (size := len(hand) + len(terms.selection)) != HAND_SIZE:
        message = f"A hand has {HAND_SIZE} cards, its selection included, not {size}."
        raise Invalid("hand", message)
    held, selection, others = supplied(DECK, hand=hand, selection=terms.selection, seen=seen)
    pool = pool_without(held + selection + others)
    unseen = sum(pool.values())
    if selection:
        improved = [_improving(selection, added, pure_sabacc) for added in choices(held)]
        return Odds(unseen, None, improved)
    outlook = Outlook(pool, terms.target, pure_sabacc)
    possible = [cards for cards in choices(held) if cards and HAND_SIZE - len(cards) <= unseen]
    return Odds(unseen, None, [prospect(Select(c), outlook.of(c)) for c in possible])


def odds_once_selected(visible: VisibleCards, target: Total, pure_sabacc: bool) -> Odds:
    """The odds between selecting and the shift. They list only the selection that was made."""
    pool = pool_without(visible.cards + visible.field + visible.rivals)
    ahead = Outlook(pool, target, pure_sabacc).of(visible.field)
    return Odds(sum(pool.values()), None, [prospect(Select(visible.field), ahead)])


class Outlook:
    """Where a selection ends up if its seat then improves it as near the target as it can."""

    def __init__(self, pool: Pool, target: int, pure_sabacc: bool) -> None:
        self.pool, self.target, self.pure_sabacc = pool, target, pure_sabacc
        self.new_cards = NewCards(pool, HAND_SIZE - 1)

    def of(self, selection: Cards) -> Tally:
        size, new_cards = HAND_SIZE - len(selection), self.new_cards
        deals = comb(sum(self.pool.values()), size)
        if self.pure_sabacc and selection == PURE_SABACC:
            return {("pure_sabacc", 0): deals}
        if self.pure_sabacc and selection == (SYLOP,):
            # Every deal with the other sylop makes a Pure Sabacc, so count only the rest by total.
            new_cards = NewCards({value: n for value, n in self.pool.items() if value}, size)
        total = DECK.total(selection)
        sums = new_cards.improvements(size, self.target - total)
        tally: Tally = {("total", total + added): ways for added, ways in sums.items()}
        return {**tally, ("pure_sabacc", 0): deals - sum(sums.values())}


def _improving(selection: Cards, added: Cards, pure_sabacc: bool) -> Prospect:
    cards = selection + added
    name = "pure_sabacc" if pure_sabacc and cards == PURE_SABACC else "total"
    return prospect(Improve(added), {(name, DECK.total(cards)): 1})


class CoruscantOdds(OddsCalculator[CoruscantOddsTerms]):
    terms = CoruscantOddsTerms

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: CoruscantOddsTerms
    ) -> Odds:
        return coruscant_odds(hand, seen, terms, options["pure_sabacc"])

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        if (target := view.details["target"]) is None:
            return None
        if view.round == 1 and visible.field:
            return odds_once_selected(visible, target, view.options["pure_sabacc"])
        terms = CoruscantOddsTerms(target, selection=visible.field)
        return (
            self.for_cards(visible.cards, visible.rivals, view.options, terms)
            if visible.cards
            else None
        )
