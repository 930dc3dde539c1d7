"""The state and events of one command while it is being decided."""

from typing import TypeVar

from sabacc.events.base import Event, Secret, evolve
from sabacc.events.game import HandEnded
from sabacc.model.state import State
from sabacc.model.table import Outcome, Result, ShownHand
from sabacc.play.command import CommandEnvelope

T = TypeVar("T")


class DecisionContext:
    """Collects a command's events, and applies each at once so that `state` is always current."""

    __slots__ = ("envelope", "events", "state")

    def __init__(self, state: State, envelope: CommandEnvelope) -> None:
        self.state = state
        self.envelope = envelope
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def hide(self, seat: int | None, value: T) -> tuple[Secret[T]]:
        """Wraps a value as a secret of this hand, for the seat's player or, with None, nobody."""
        table = self.state.table
        return (Secret(None if seat is None else table.seats[seat].player, table.hand, value),)

    def ended_hand(self) -> Result | None:
        """The result of the hand that this command has ended, if it has ended one."""
        return next((e.result for e in self.events if isinstance(e, HandEnded)), None)

    def end_hand(
        self,
        outcome: Outcome,
        rule: str,
        winners: tuple[int, ...] = (),
        shown: tuple[ShownHand, ...] = (),
    ) -> None:
        hand, table = self.state.live_hand, self.state.table
        stacks = tuple(seat.stack for seat in table.seats)
        net = tuple(
            stack - hand.opening.seats[seat].stack if seat in hand.seats else 0
            for seat, stack in enumerate(stacks)
        )
        dealt_in = tuple(hand.seats)
        result = Result(
            table.hand, outcome, dealt_in, winners, rule, shown, net, stacks, table.sabacc_pot
        )
        self.emit(HandEnded(result))
