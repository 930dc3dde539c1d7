"""A part of a hand in which seats take turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.model.view import Stakes
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext


class Phase(ABC):
    """`refusal` is the one legality check: it both lists the legal plays and guards each."""

    name: str

    @abstractmethod
    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        """Every play that might be legal, once each."""

    @abstractmethod
    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        """Why the seat on turn may not make this play, which can be any of the rule set's."""

    @abstractmethod
    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        """Makes a legal play, and says whether that ends the turn."""

    @abstractmethod
    def fallback(self, context: DecisionContext, seat: int) -> Play:
        """What the server plays for the seat (TBL-9). It is asked until the turn ends."""

    def order(self, state: State) -> Iterable[int]:
        """The order of turns, fixed as the phase begins."""
        return state.live_hand.live

    def next_seat(self, state: State) -> int | None:
        """Who plays after `state.turn`, which is None at first. Nobody ends the phase."""
        hand = state.live_hand
        start = 0 if state.turn is None else hand.order.index(state.turn) + 1
        for seat in hand.order[start:]:
            if not hand.seats[seat].folded:
                return seat
        return None

    def close(self, context: DecisionContext) -> None:  # noqa: B027
        """Whatever follows the last turn."""

    def stakes(self, state: State, seat: int) -> Stakes | None:
        return None


# A step of a hand: a phase, or something that needs no decision, such as a shift.
Step = Phase | Callable[[DecisionContext], None]
