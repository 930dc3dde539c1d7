"""Revealing the hands, valuing the imposters and settling the round (KES-6, KES-11, KES-12)."""

from collections.abc import Iterable

from sabacc.events.cards import CardsShown
from sabacc.model.cards import Cards, known
from sabacc.model.ranking import best_of, deciding_rule
from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.model.table import ShownHand
from sabacc.play.command import Play
from sabacc.play.context import Flow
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
from sabacc.rulesets.kessel.ranking import Pair, rank_pairs, tax_on


def known_cards(state: State, seat: int) -> Cards:
    return known(state.play.places[seat].cards)


def pair_of(state: State, seat: int) -> Pair:
    """The seat's two cards, with the value of any imposter that has been rolled for."""
    valued, cards = progress(state).imposters, state.play.places[seat].cards
    return Pair(*(valued.get((seat, slot)) or face_of(cards[slot]) for slot in range(2)))


def unvalued_imposters(state: State) -> list[tuple[int, int]]:
    """The seat and slot of each imposter that needs a roll, in the order of KES-6."""
    if "major-fraud" in progress(state).in_force.tokens:
        return []
    return [
        (seat, slot)
        for seat in state.play.places
        for slot, face in enumerate(pair_of(state, seat))
        if face == IMPOSTER
    ]


def reveal(flow: Flow) -> None:
    for seat in flow.state.play.places:
        cards, rank = known_cards(flow.state, seat), flow.rules.holding(flow.state, seat)
        named = (rank.name, rank.total) if rank else (None, None)
        flow.emit(CardsShown(seat, cards, (), *named))


def roll_for_imposter(flow: Flow) -> None:
    roll_for(flow, unvalued_imposters(flow.state)[0][0], 2)


class ValuingImposter(Phase):
    """One turn, for one imposter whose dice have just been rolled."""

    name = "valuing_imposter"

    def order(self, state: State) -> Iterable[int]:
        return unvalued_imposters(state)[0][:1]

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return die_picks(state)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        return die_refusal(state, play, "KES-6")

    def perform(self, flow: Flow, seat: int, play: Play) -> bool:
        assert isinstance(play, PickDie)
        _, slot = unvalued_imposters(flow.state)[0]
        flow.emit(ImposterValued(seat, SUITS[slot], play.value))
        return True

    def fallback(self, flow: Flow, seat: int) -> Play:
        return die_picks(flow.state)[0]


def tax(flow: Flow, seat: int, chips: int, rule: str) -> None:
    if paid := min(chips, flow.state.stack(seat)):
        flow.emit(TaxPaid(seat, paid, rule))


def settle_round(flow: Flow) -> None:
    state, places = flow.state, flow.state.play.places
    pairs = [pair_of(state, seat) for seat in places]
    ranks = dict(zip(places, rank_pairs(pairs, progress(state).in_force), strict=True))
    winners = best_of(ranks)
    for seat, place in places.items():
        if place.stake:
            moved = InvestmentReturned if seat in winners else InvestmentLost
            flow.emit(moved(seat, place.stake, "KES-11"))
        if seat not in winners:
            tax(flow, seat, tax_on(ranks[seat]), "KES-11")
    for seat in places:
        if not flow.state.stack(seat):
            flow.emit(PlayerEliminated(seat))
    shown = tuple(
        ShownHand(seat, places[seat].cards, rank.name, rank.total, rank.details)
        for seat, rank in ranks.items()
    )
    rule = flow.rules.tie_rule if len(winners) > 1 else deciding_rule(ranks)
    flow.end_hand("showdown", rule, tuple(winners), shown)
