"""What a seat with too few chips may still do (HOU-22)."""

from sabacc.model.options import Options
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State


def smallest_stack(options: Options, chips_needed: int) -> int:
    """The smallest stack that is dealt in, given what TBL-5 alone asks for."""
    all_in = options.get("all_in", "always")
    if all_in == "always" or not chips_needed:
        return chips_needed
    if all_in == "antes_too":
        return 1
    forced = sum([options.get(name, 0) for name in ("sabacc_ante", "hand_ante", "big_blind")])
    return max(chips_needed, int(forced))


def must_pay_in_full(options: Options) -> bool:
    return options.get("all_in") == "never"


def unaffordable(state: State, seat: int, price: int) -> Refusal | None:
    """Refuses a play that the seat cannot pay for, at a table where nobody goes all in for less."""
    if price > state.stack(seat) and must_pay_in_full(state.options):
        return illegal("HOU-22", f"That costs {price}, and you have only {state.stack(seat)}")
    return None
