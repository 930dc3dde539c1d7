"""What a Kessel round remembers. All of it is public."""

from typing import Any, Final

from msgspec import field

from sabacc.model.state import HandProgress, State
from sabacc.model.types import Value, replace

TURNS: Final = 3  # in a round (KES-4)


class InForce(Value, frozen=True):
    """The tokens that change how hands rank, and the pair that Prime Sabacc named."""

    tokens: tuple[str, ...] = ()
    prime: int | None = None


class Progress(HandProgress, frozen=True):
    in_force: InForce = InForce()
    immune: tuple[int, ...] = ()
    embargoes: tuple[tuple[int, int], ...] = ()  # each a seat, and the turn in which it must stand
    dice_picked: int = 0
    imposters: dict[tuple[int, int], int] = field(default_factory=dict)  # by seat and slot


_NOTHING_YET = Progress()


def progress(state: State) -> Progress:
    return state.progress(Progress) or _NOTHING_YET


def with_progress(state: State, **changes: Any) -> State:
    return state.with_hand(progress=replace(progress(state), **changes))


def must_pick_die(state: State) -> bool:
    """Whether a pair of dice has been rolled from which no die has yet been picked."""
    return state.live_hand.chance.dice > 2 * progress(state).dice_picked


def just_drawn(state: State, seat: int) -> str | None:
    """The third card of a seat that has yet to discard."""
    cards = state.live_hand.seats[seat].cards
    return cards[2] if len(cards) > 2 else None


def embargoed(state: State, seat: int) -> bool:
    return (seat, state.live_hand.round) in progress(state).embargoes


def next_to_act(state: State, seat: int) -> tuple[int, int]:
    """The seat after this one, and the turn in which it acts. That turn may never come."""
    seats = list(state.live_hand.seats)
    laps, index = divmod(seats.index(seat) + 1, len(seats))
    return seats[index], state.live_hand.round + laps
