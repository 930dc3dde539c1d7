"""Revealing the hands, valuing the imposters and settling the round (KES-6, KES-11, KES-12)."""

from collections.abc import Iterable

from sabacc.events.cards import CardsShown
from sabacc.model.cards import Cards, known
from sabacc.model.ranking import Rank, best_of, deciding_rule
from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.model.table import ShownHand
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import roll_for
from sabacc.play.phase import Phase
from sabacc.rulesets.kessel.card_events import ImposterValued
from sabacc.rulesets.kessel.chip_events import (
    InvestmentLost,
    InvestmentReturned,
    PlayerEliminated,
    TaxPaid,
)
from sabacc.rulesets.kessel.deck import IMPOSTER, SUITS, face_of
from sabacc.rulesets.kessel.dice import die_picks, die_refusal
from sabacc.rulesets.kessel.plays import PickDie
from sabacc.rulesets.kessel.progress import progress
from sabacc.rulesets.kessel.ranking import Pair, rank_pair, rank_pairs, tax_on

TIE_RULE = "KES-10"


def known_cards(state: State, seat: int) -> Cards:
    return known(state.live_hand.seats[seat].cards)


def pair_of(state: State, seat: int) -> Pair:
    """The seat's two cards, with the value of any imposter that has been rolled for."""
    valued, cards = progress(state).imposters, state.live_hand.seats[seat].cards
    return Pair(*(valued.get((seat, slot)) or face_of(cards[slot]) for slot in range(2)))


def current_rank(state: State, seat: int) -> Rank | None:
    """The seat's rank, or None while it holds a third card or an imposter with no value."""
    if len(state.live_hand.seats[seat].cards) != 2:
        return None
    pair, in_force = pair_of(state, seat), progress(state).in_force
    if IMPOSTER in pair and "major-fraud" not in in_force.tokens:
        return None
    return rank_pair(pair, in_force)


def unvalued_imposters(state: State) -> list[tuple[int, int]]:
    """The seat and slot of each imposter that needs a roll, in the order of KES-6."""
    if "major-fraud" in progress(state).in_force.tokens:
        return []
    return [
        (seat, slot)
        for seat in state.live_hand.seats
        for slot, face in enumerate(pair_of(state, seat))
        if face == IMPOSTER
    ]


def reveal(context: DecisionContext) -> None:
    for seat in context.state.live_hand.seats:
        cards, rank = known_cards(context.state, seat), current_rank(context.state, seat)
        named = (rank.name, rank.total) if rank else (None, None)
        context.emit(CardsShown(seat, cards, (), *named))


def roll_for_imposter(context: DecisionContext) -> None:
    roll_for(context, unvalued_imposters(context.state)[0][0], 2)


class ValuingImposter(Phase):
    """The turn in which a seat picks one of the two dice just rolled for its imposter."""

    name = "valuing_imposter"

    def order(self, state: State) -> Iterable[int]:
        return unvalued_imposters(state)[0][:1]

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return die_picks(state)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        return die_refusal(state, play, "KES-6")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        assert isinstance(play, PickDie)
        _, slot = unvalued_imposters(context.state)[0]
        context.emit(ImposterValued(seat, SUITS[slot], play.value))
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return die_picks(context.state)[0]


def tax(context: DecisionContext, seat: int, chips: int, rule: str) -> None:
    if paid := min(chips, context.state.stack(seat)):
        context.emit(TaxPaid(seat, paid, rule))


def settle_round(context: DecisionContext) -> None:
    state, seats_in_hand = context.state, context.state.live_hand.seats
    pairs = [pair_of(state, seat) for seat in seats_in_hand]
    ranks = dict(zip(seats_in_hand, rank_pairs(pairs, progress(state).in_force), strict=True))
    winners = best_of(ranks)
    for seat, in_hand in seats_in_hand.items():
        if in_hand.stake:
            moved = InvestmentReturned if seat in winners else InvestmentLost
            context.emit(moved(seat, in_hand.stake, "KES-11"))
        if seat not in winners:
            tax(context, seat, tax_on(ranks[seat]), "KES-11")
    for seat in seats_in_hand:
        if not context.state.stack(seat):
            context.emit(PlayerEliminated(seat))
    shown = tuple(
        ShownHand(seat, seats_in_hand[seat].cards, rank.name, rank.total, rank.details)
        for seat, rank in ranks.items()
    )
    rule = TIE_RULE if len(winners) > 1 else deciding_rule(ranks)
    context.end_hand("showdown", rule, tuple(winners), shown)
