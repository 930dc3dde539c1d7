"""Counting the ways to each total, which the odds and the bots both do.

A card that is drawn and lost again was never seen, so it changes no chance. Every future hand
is therefore some cards that were kept, plus some that are picked evenly from the unseen.
"""

from collections import Counter
from collections.abc import Iterable
from math import comb
from typing import Final, NamedTuple

from sabacc.model.options import Options
from sabacc.rulesets.classic.ranking import ClassicRanking, Points
from sabacc.rulesets.house.named_hands.counting import Ways, ways_by_total
from sabacc.rulesets.house.named_hands.value_lists import NO_ENTRY, Needs, ways_to_complete

MOST_FUTURES: Final = 128  # enough for any seven cards in a pool

# Hands that fit a list of values, as the list's entry, their sum of points, and their ways.
Matches = list[tuple[int, int, int]]


class Future(NamedTuple):
    kept: Points
    new: int  # how many unseen cards join them
    weight: int = 1  # against the other futures of one choice


class Unseen:
    """The cards that may come next."""

    def __init__(self, ranking: ClassicRanking, known: Iterable[str]) -> None:
        self._lists = ranking.matcher
        self._copies = ranking.copies - Counter(ranking.points_of(known))
        self.count = self._copies.total()
        self._sums: dict[int, Ways] = {0: {0: 1}, 1: self._copies}
        self._holding: dict[tuple[Needs, int], dict[int, Ways]] = {}
        self._rough: dict[tuple[Points, int], Matches] = {}

    def sums(self, cards: int) -> Ways:
        """The ways in which so many cards make each sum of points."""
        if cards not in self._sums:
            self._sums[cards] = ways_by_total(self._copies, cards)
        return self._sums[cards]

    def matches(self, future: Future) -> Matches:
        """The future's hands that fit a list of values. `sums` counts them too."""
        key = self._lists.still_needed(future.kept, future.new), future.new
        if key not in self._holding:
            self._holding[key] = ways_to_complete(*key, self._copies)
        return list(self._lists.matches(future.kept, future.new, self._copies, self._holding[key]))

    def likely_matches(self, future: Future) -> Matches:
        """Like `matches`, but skips lists with extras that two or more new cards complete."""
        key = kept, new = future.kept, future.new
        if key not in self._rough and new <= 1:
            self._rough[key] = self.matches(future)
        elif key not in self._rough:
            entry = self._lists.first_held(kept, len(kept) + new)
            holding = {} if entry == NO_ENTRY else {entry: self.sums(new)}
            self._rough[key] = list(self._lists.matches(kept, new, self._copies, holding))
        return self._rough[key]

    def shifted(self, field: Points, cards: Points, new: int, options: Options) -> list[Future]:
        """What a shift does to a hand that has just taken `new` cards, 0 or 1 (CLS-14).

        Nothing can be said if the unseen cards are too few, for then the discards come back.
        """
        exposed = len(cards) + new
        replaced = exposed if options["shift_cards"] == "all" else min(exposed, 1)
        if new + replaced > self.count:
            return []
        if replaced == exposed:
            return [Future(field, exposed)]
        futures = [
            Future(field + less(cards, lost), new + 1, copies)
            for lost, copies in Counter(cards).items()
        ]
        return [*futures, Future(field + cards, 1)] if new else futures


def most_futures(ranking: ClassicRanking) -> int:
    """The limit on a pool's futures. Lists with extras and flexible Aces make each more work."""
    with_extras = sum([each.extras for each in ranking.lists.lists])
    return MOST_FUTURES >> (with_extras > 0) + (with_extras > 2) + ranking.flexible_aces


def pool_futures(
    field: Points, cards: Points, new: int, options: Options, pooled: int, most: int
) -> list[Future]:
    """What a shift does to a hand that has just taken `new` cards, if seats share a pool (HOU-11).

    The `pooled` cards that rivals give are unseen cards too. Returns no futures if there would be
    more than `most`.
    """
    if options["shift_cards"] == "one":
        unchanged = Future(field + cards, new, len(cards) + new + pooled * new or 1)
        return [unchanged] + [
            Future(field + less(cards, lost), new + 1, copies * pooled)
            for lost, copies in Counter(cards).items()
            if pooled
        ]
    # The ways to lose each selection of the known cards, one value at a time.
    partial = [Future(field, new)]
    for points, copies in Counter(cards).items():
        partial = [
            Future(kept + (points,) * (copies - lost), dealt + lost, ways * comb(copies, lost))
            for kept, dealt, ways in partial
            for lost in range(min(copies, pooled + new - dealt) + 1)
        ]
        if len(partial) > most:
            return []
    return [Future(kept, dealt, ways * comb(pooled + new, dealt)) for kept, dealt, ways in partial]


def less(cards: Points, card: int) -> Points:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
