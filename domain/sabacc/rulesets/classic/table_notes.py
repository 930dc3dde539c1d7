"""A classic view's `details`, in words."""

from collections.abc import Iterator

from sabacc.model.view import SeatView, View


def seat_notes(view: View, seat: SeatView) -> Iterator[str]:
    if view.details["caller"] == seat.seat:
        yield "called the hand"
    if (announced := seat.details.get("announced")) is not None:
        yield f"announced {announced}"
