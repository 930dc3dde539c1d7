"""What a bot knows on its turn: its own view, its legal plays and its random stream."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from sabacc.model.cards import Cards
from sabacc.model.chance import Stream
from sabacc.model.table import BotLevel
from sabacc.model.view import SeatView, View
from sabacc.play.command import Play

T = TypeVar("T")


@dataclass(frozen=True)
class BotTurn:
    view: View
    level: BotLevel
    stream: Stream
    seat: SeatView  # the bot's own
    legal: Sequence[Play]

    @property
    def cards(self) -> Cards:
        return faces(self.seat.cards)

    @property
    def field(self) -> Cards:
        return faces(self.seat.field)

    @property
    def rivals(self) -> list[SeatView]:
        """The other seats that are still in the hand."""
        others = (seat for seat in self.view.seats if seat is not self.seat)
        return [seat for seat in others if seat.state in ("in_hand", "all_in")]

    def plays(self, kind: type[T]) -> list[T]:
        """The legal plays of one kind."""
        return [play for play in self.legal if isinstance(play, kind)]

    def sometimes(self, percent: int) -> bool:
        return self.stream.below(100) < percent

    def any_of(self, choices: Sequence[T]) -> T:
        """A random one of the choices, of which there may be at most 256."""
        return choices[self.stream.below(len(choices))]


def faces(cards: Sequence[str | None]) -> Cards:
    """The visible cards among a view's cards, in which a hidden one is None."""
    return tuple([card for card in cards if card is not None])
