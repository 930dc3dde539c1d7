"""Where a showdown gets the cards and dice that break a tie."""

from collections.abc import Iterator, Sequence

from domain.dealing import cards_left, draw_pile, roll_for
from domain.flow import Flow


class TieBreaks:
    """In a game they come from the hand's own chance. A settlement hands out the posted ones."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow

    def cards_left(self) -> int:
        return cards_left(self.flow.state)

    def cards(self, seats: Sequence[int]) -> Iterator[tuple[int, str]]:
        """A card for each seat. The caller's event takes each off the draw pile in its turn."""
        for seat in seats:
            yield seat, self.card(seat)

    def dice(self, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
        for seat in seats:
            yield seat, self.die(seat)

    def card(self, seat: int) -> str:
        return draw_pile(self.flow)[0]

    def die(self, seat: int) -> int:
        return roll_for(self.flow, seat)[0]
