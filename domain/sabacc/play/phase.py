"""A part of a hand in which seats take turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.model.view import Stakes
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext


class Phase(ABC):
    """A kind of turn, such as betting or drawing.

    `refusal` is the only legality check: it filters the list of legal plays, and guards each play
    that is sent.
    """

    name: str

    @abstractmethod
    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        """Every play that might be legal, once each."""

    @abstractmethod
    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        """Why the seat on turn may not make this play, or None if it may.

        The play can be any of the rule set's, including one that belongs to another phase.
        """

    @abstractmethod
    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        """Makes a legal play. Returns True if that ends the turn."""

    @abstractmethod
    def fallback(self, context: DecisionContext, seat: int) -> Play:
        """The server's play for a seat that timed out, repeated until the turn ends (TBL-9)."""

    def order(self, state: State) -> Iterable[int]:
        """The order of turns, fixed as the phase begins."""
        return state.live_hand.live

    def next_seat(self, state: State) -> int | None:
        """The seat that plays after `state.turn`, which is None as the phase begins.

        Returns None when the phase is over.
        """
        hand = state.live_hand
        start = 0 if state.turn is None else hand.order.index(state.turn) + 1
        for seat in hand.order[start:]:
            if not hand.seats[seat].folded:
                return seat
        return None

    def close(self, context: DecisionContext) -> None:  # noqa: B027
        """Runs once, after the phase's last turn."""

    def price(self, state: State, seat: int, play: Play) -> int:
        """What a legal play costs, apart from a bet or a call. Its label says so."""
        return 0

    def stakes(self, state: State, seat: int) -> Stakes | None:
        """What the seat may call, bet or raise, or None outside a betting round."""
        return None


# A step of a hand: a phase, or something that needs no decision, such as a shift.
Step = Phase | Callable[[DecisionContext], None]
