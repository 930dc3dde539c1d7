"""The showdown of Corellian Spike and Coruscant Shift, whose ties end in a blind draw."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from sabacc.events.base import Event
from sabacc.events.cards import CardsShown, turn_over
from sabacc.events.narrator import Narrator
from sabacc.model.ranking import Rank, best_of, deciding_rule
from sabacc.model.state import State
from sabacc.model.table import ShownHand
from sabacc.play.context import DecisionContext
from sabacc.play.pots import cut_pots, pay_pot
from sabacc.play.tie_breaks import TieBreaks, play_off
from sabacc.rulesets.spike.deck import DECK

# Scores the value of a card drawn blind. The highest score wins.
Merit = Callable[[int], tuple[int, ...]]


class BlindCardDrawn(Event, frozen=True, tag="blind_card_drawn"):
    """A tied seat turns up the top card of the draw pile, and discards it."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        return turn_over(state, self.card)

    def tell(self, narrator: Narrator) -> str:
        return (
            f"To break the tie, {narrator.name(self.seat)} turns up {narrator.cards((self.card,))}."
        )


class Showdown:
    """With no `merit` there is no blind draw, and tied seats share."""

    def __init__(
        self,
        context: DecisionContext,
        tie_breaks: TieBreaks,
        ranks: Mapping[int, Rank],
        merit: Merit | None,
        tie_rule: str,
    ) -> None:
        self.context = context
        self.tie_breaks = tie_breaks
        self.ranks = ranks
        self.merit = merit
        self.tie_rule = tie_rule
        # A seat's first draw, its second and so on, serves every pot that it is tied for.
        self.draws: dict[int, list[tuple[int, ...]]] = {seat: [] for seat in ranks}

    def pay_hand_pot(self) -> tuple[list[int], str]:
        """Shows the hands and pays every pot. Returns who won the main pot, and by which rule."""
        context, hand = self.context, self.context.state.live_hand
        for seat, rank in self.ranks.items():
            in_hand = hand.seats[seat]
            context.emit(CardsShown(seat, in_hand.cards, in_hand.field, rank.name, rank.total))
        outcomes = []
        for number, pot in enumerate(cut_pots(hand)):
            outcomes.append(self._contest(pot.seats))
            pay_pot(context, number, pot.chips, *outcomes[-1])
        return outcomes[0]

    def end_hand(self, winners: list[int], rule: str) -> None:
        held = {seat: p.cards + p.field for seat, p in self.context.state.live_hand.seats.items()}
        shown = tuple(
            ShownHand(seat, held[seat], rank.name, rank.total, rank.details)
            for seat, rank in self.ranks.items()
        )
        self.context.end_hand("showdown", rule, tuple(winners), shown)

    def _contest(self, seats: tuple[int, ...]) -> tuple[list[int], str]:
        if len(seats) == 1:
            return list(seats), "POT-2"
        ranks = {seat: self.ranks[seat] for seat in seats}
        tied = best_of(ranks)
        if len(tied) == 1:
            return tied, deciding_rule(ranks)
        if self.merit:
            tied = play_off(tied, self.draws, partial(self._draw, self.merit))
        return tied, self.tie_rule

    def _draw(self, merit: Merit, seats: list[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
        for seat, card in self.tie_breaks.cards(seats):
            self.context.emit(BlindCardDrawn(seat, card))
            yield seat, merit(DECK.total((card,)))
