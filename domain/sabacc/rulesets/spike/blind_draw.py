"""The showdown of Corellian Spike and Coruscant Shift, whose ties can end in a blind draw."""

from collections.abc import Callable, Iterator, Mapping

from sabacc.events.base import Event
from sabacc.events.cards import turn_over
from sabacc.events.narrator import Narrator
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.play.context import DecisionContext
from sabacc.play.showdown import Outcome, Showdown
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


class BlindDrawShowdown(Showdown):
    """Adds the tie-break `blind_draw`, in which `merit` scores each card."""

    def __init__(
        self,
        context: DecisionContext,
        tie_breaks: TieBreaks,
        ranks: Mapping[int, Rank],
        tie_break: str,
        tie_rule: str,
        merit: Merit,
    ) -> None:
        super().__init__(context, tie_breaks, ranks, tie_break, tie_rule)
        self._merit = merit
        # A seat's first draw, its second and so on, serves every pot that it is tied for.
        self._draws: dict[int, list[tuple[int, ...]]] = {seat: [] for seat in ranks}

    def break_tie(self, tied: list[int], contestants: list[int]) -> Outcome:
        if self.tie_break != "blind_draw":
            return super().break_tie(tied, contestants)
        return play_off(tied, self._draws, self._draw), self.tie_rule

    def _draw(self, seats: list[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
        for seat, card in self.tie_breaks.cards(seats):
            self.context.emit(BlindCardDrawn(seat, card))
            yield seat, self._merit(DECK.total((card,)))
