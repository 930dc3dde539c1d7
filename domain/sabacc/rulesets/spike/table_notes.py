"""A Spike view's `details`, in words."""

from collections.abc import Iterator

from sabacc.model.view import SeatView, View


def seat_notes(view: View, seat: SeatView) -> Iterator[str]:
    if view.details.get("peeking") == seat.seat:
        yield "has just drawn"
