"""A Kessel view's `details`, in words."""

from collections.abc import Iterator

from sabacc.model.types import HIDDEN
from sabacc.model.view import SeatView, View
from sabacc.rulesets.kessel.deck import SUITS
from sabacc.rulesets.kessel.tokens import token_names


def table_notes(view: View) -> Iterator[str]:
    if tokens := view.details["tokens_in_force"]:
        yield f"In force: {token_names(tuple(tokens))}."
    if (prime := view.details["prime"]) is not None:
        yield f"The Prime Sabacc is a pair of {prime}s."


def seat_notes(view: View, seat: SeatView) -> Iterator[str]:
    if seat.stake:
        yield f"{seat.stake} invested"
    yield from (flag for flag in ("standing", "immune", "embargoed") if seat.details[flag])
    for suit, value in zip(SUITS, seat.details["imposters"], strict=True):
        if value is not None:
            yield f"{suit.title()} Imposter worth {value}"
    if tokens := seat.details["tokens"]:
        yield f"has {token_names(tuple(token or HIDDEN for token in tokens))}"
