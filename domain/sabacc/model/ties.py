"""Ties for the best hand, as explanations and verdicts describe them."""

from collections.abc import Callable
from typing import Any, Final, Literal

from sabacc.model.table import Result, ShownHand
from sabacc.model.types import Value

TieBreakMethod = Literal["extra_cards", "dice", "blind_draw", "sabacc_pot"]


class TieBreakRule(Value, frozen=True):
    """How a rule set breaks a tie. `next_step` tells people at a real table what to do."""

    method: TieBreakMethod
    next_step: str


ROLL_DICE: Final = TieBreakRule("dice", "Roll one die for each tied hand: the highest roll wins.")
TO_THE_SABACC_POT: Final = TieBreakRule(
    "sabacc_pot", "Move the pot to the sabacc pot: nobody wins."
)


class Tie(Value, frozen=True):
    """The tie-breaks of a finished hand, as far as its recorded result shows them.

    With no `method`, the main pot had no tie-break. `seats` is empty, and `hand` is None, where
    the result could have come from more than one tie.
    """

    method: TieBreakMethod | None = None
    seats: tuple[int, ...] = ()  # the seats that tied for the main pot
    hand: str | None = None  # the hand that they tied with, in words
    all_bombed: bool = False  # the extra cards made every hand that was still tied bomb out
    next_best: bool = False  # after that, the pot was judged among the other hands
    out_of_cards: bool = False
    improved_for_side_pot: tuple[int, ...] = ()  # losers shown with a side pot's extra cards


def tie_among_equals(
    result: Result, method: TieBreakMethod, key: Callable[[ShownHand], Any]
) -> Tie:
    """The tie of a tie-break that changes no hand: its seats have the winner's, or best, `key`."""
    keys = {shown.seat: key(shown) for shown in result.shown}
    best = keys[result.winners[0]] if result.winners else max(keys.values())
    return Tie(method, tuple(seat for seat, own in keys.items() if own == best))
