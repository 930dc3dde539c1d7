"""Where a showdown gets the cards and dice that break a tie."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from sabacc.model.ranking import Rank, best_of
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import cards_left, draw_pile, roll_for

Score = TypeVar("Score", int, tuple[int, ...])


class TieBreaks:
    """Draws and rolls from the hand's seed. A settlement's subclass uses the posted ones."""

    def __init__(self, context: DecisionContext) -> None:
        self.context = context

    def best_of(self, ranks: Mapping[int, Rank]) -> list[int]:
        """The seats tied for the best hand. A settlement refuses to go by suits that it lacks."""
        return best_of(ranks)

    def cards_left(self) -> int:
        return cards_left(self.context.state)

    def cards(self, seats: Sequence[int]) -> Iterator[tuple[int, str]]:
        """A card for each seat. The caller must emit an event that draws each before the next."""
        for seat in seats:
            yield seat, self.card(seat)

    def dice(self, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
        for seat in seats:
            yield seat, self.die(seat)

    def card(self, seat: int) -> str:
        return draw_pile(self.context)[0]

    def die(self, seat: int) -> int:
        return roll_for(self.context, seat)[0]


def play_off(
    tied: list[int],
    scores: dict[int, list[Score]],
    score: Callable[[list[int]], Iterable[tuple[int, Score]]],
) -> list[int]:
    """Gives the tied seats new scores until one is highest, and returns that seat in a list.

    `scores` keeps each seat's scores, so that a tie for a later pot reuses them.
    """
    depth = 0
    while len(tied) > 1:
        for seat, new in score([seat for seat in tied if len(scores[seat]) == depth]):
            scores[seat].append(new)
        best = max(scores[seat][depth] for seat in tied)
        tied = [seat for seat in tied if scores[seat][depth] == best]
        depth += 1
    return tied
