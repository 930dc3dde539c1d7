"""Where a showdown gets the cards and dice that break a tie."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from sabacc.play.context import DecisionContext
from sabacc.play.dealing import cards_left, draw_pile, roll_for

Score = TypeVar("Score", int, tuple[int, ...])


class TieBreaks:
    """In a game they come from the hand's own chance. A settlement hands out the posted ones."""

    def __init__(self, context: DecisionContext) -> None:
        self.context = context

    def cards_left(self) -> int:
        return cards_left(self.context.state)

    def cards(self, seats: Sequence[int]) -> Iterator[tuple[int, str]]:
        """A card for each seat. The caller's event takes each off the draw pile in its turn."""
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
    """Scores the seats that are level until one is highest. `scores` serve later pots too."""
    depth = 0
    while len(tied) > 1:
        for seat, new in score([seat for seat in tied if len(scores[seat]) == depth]):
            scores[seat].append(new)
        best = max(scores[seat][depth] for seat in tied)
        tied = [seat for seat in tied if scores[seat][depth] == best]
        depth += 1
    return tied
