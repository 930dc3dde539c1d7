"""Where a showdown gets the cards and dice that break a tie."""

from domain.dealing import cards_left, draw_pile, roll_for
from domain.flow import Flow


class TieBreaks:
    """In a game they come from the hand's own chance."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow

    def cards_left(self) -> int:
        return cards_left(self.flow.state)

    def card(self, seat: int) -> str:
        """The seat's next card. The caller's event takes it off the draw pile."""
        return draw_pile(self.flow)[0]

    def die(self, seat: int) -> int:
        return roll_for(self.flow, seat)[0]
