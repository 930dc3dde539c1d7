"""The base classes of events. An event can be applied to a state, and told in words."""

from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import field

from sabacc.events.narrator import Narrator
from sabacc.model.state import State
from sabacc.model.types import Value, replace

T = TypeVar("T")

Account = Literal["stack", "hand_pot", "sabacc_pot", "outside"]


class Secret(Value, Generic[T], frozen=True, forbid_unknown_fields=False):
    """A value that only `player`, or nobody, may see until `hand` is revealed.

    If `hand` is None, it lasts the whole game. If `value` is None, this reader may not see it.
    """

    player: str | None = field(name="for")
    hand: int | None
    value: T | None = None


class Event(Value, frozen=True, tag_field="type"):
    """Something that happened in a game. All of its fields are public except `secrets`."""

    # Whether it moves play on, and so makes an earlier `seen_seq` stale.
    IN_PLAY: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        return state

    def spends(self) -> tuple[int, str] | None:
        """The seat, and the secret in `State.kept`, if this event shows one and uses it up."""
        return None

    def tell(self, narrator: Narrator) -> str | None:
        """The event's line in a hand's prose, or None if that reads better without it."""
        return None

    def tell_briefly(self, narrator: Narrator) -> str:
        """The sentence for an event that `tell` leaves out, where every event needs one."""
        return f"{str(self.__struct_config__.tag).replace('_', ' ').capitalize()}."


class TableEvent(Event, frozen=True):
    """An event that does not move play on, so a play sent before it is not stale."""

    IN_PLAY = False


class ChipsMoved(Event, frozen=True):
    """Chips move from the SOURCE account to the TARGET. The account "stack" is that of `seat`."""

    SOURCE: ClassVar[Account]
    TARGET: ClassVar[Account]

    seat: int
    chips: int

    def apply(self, state: State) -> State:
        state = credit(state, self.SOURCE, self.seat, -self.chips)
        return credit(state, self.TARGET, self.seat, self.chips)


def credit(state: State, account: Account, seat: int, chips: int) -> State:
    if account == "stack":
        return state.with_seat(seat, stack=state.table.seats[seat].stack + chips)
    if account == "hand_pot":
        return state.with_hand(pot=state.live_hand.pot + chips)
    if account == "sabacc_pot":
        return state.with_table(sabacc_pot=state.table.sabacc_pot + chips)
    return state


def evolve(state: State, event: Event) -> State:
    """The state after an event. It needs no rules, and never refuses."""
    seq = state.seq + 1
    if event.IN_PLAY:
        return replace(event.apply(state), seq=seq, last_play=seq, head=None)
    return replace(event.apply(state), seq=seq, head=None)
