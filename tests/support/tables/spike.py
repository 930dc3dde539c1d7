"""Scripted games with the Corellian Spike deck. Seat 0 deals, so seat 1 plays first."""

from sabacc.model.state import DISCARD
from sabacc.rulesets.coruscant.ranking import GOLD_DIE, SILVER_DIE
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.ranking import TIE_ORDER, ranking_for
from tests.support.tables.table import dealt

NO_DOUBLES = (1, 2) * 3
_DEFAULTS = {"ranking": None, "tie_order": TIE_ORDER.default}


def written(text):
    """Cards written apart by spaces, as codes or bare values."""
    return [int(word) if word.lstrip("-").isdigit() else word for word in text.split()]


def stacked(hands, then):
    """The top of a deck that gives seat n `hands[n]`, and goes on with `then`."""
    *hands, then = DECK.supply([*hands, then], "cards")
    return [card for cards in zip(*hands[1:], hands[0], strict=True) for card in cards] + [*then]


def spike(*hands, then=(), ruleset="corellian-spike", stacks=None, dice=NO_DOUBLES, **options):
    """Just dealt. The first of `then` is turned up, and the rest top the draw pile."""
    return dealt(ruleset, stacks or [100] * len(hands), stacked(hands, then), dice, **options)


def coruscant(*hands, then=(), target=0, suit="circle", stacks=None, **options):
    """Just dealt, with `then` on top of the draw pile."""
    dice = GOLD_DIE.index(target) + 1, SILVER_DIE.index(suit) + 1
    stacks = stacks or [100] * len(hands)
    return dealt("coruscant-shift", stacks, stacked(hands, then), dice, **options)


def rank_values(values, prime_sabacc):
    """The rank of a hand of values under the default ranking."""
    return ranking_for(_DEFAULTS | {"prime_sabacc": prime_sabacc}).rank_values(values)


def values(table, seat):
    return values_of(table.state.live_hand.seats[seat].cards)


def discards(table):
    """Their values, top first, as a spectator sees them."""
    return values_of(table.view().piles[DISCARD].cards)
