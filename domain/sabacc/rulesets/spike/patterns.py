"""Sets, runs and sylops: the patterns that only a hand totalling 0 can fit (HOU-12)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import Final, NamedTuple

from sabacc.rulesets.house.named_hands.entries import Entry, Values
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.plays import MOST_CARDS

HAND_SIZES: Final = range(2, MOST_CARDS + 1)
WHOLE_DECK: Final = Counter(values_of(DECK.codes))


class Shape(NamedTuple):
    """All that decides which patterns a hand fits. Thousands of hands share a few dozen."""

    cards: int
    sylops: int
    longest_run: int
    groups: tuple[tuple[int, int], ...]  # for each size: its cards, and the most of one sign


def shape_of(values: Sequence[int]) -> Shape:
    groups = _groups(values)
    longest = run = 0
    for size in groups:
        run = run + 1 if size - 1 in groups else 1
        longest = max(longest, run)
    return Shape(len(values), values.count(0), longest, tuple(sorted(groups.values())[::-1]))


def fits(entry: Entry, shape: Shape) -> bool:
    """Whether hands of this shape that total 0 fit an entry that has no `values`."""
    in_pattern = entry.sylops + entry.run + sum(entry.sets)
    counts = sorted([one_sign if entry.one_sign else cards for cards, one_sign in shape.groups])
    return (
        (entry.extras or shape.cards == in_pattern)
        and entry.cards in (None, shape.cards)
        and shape.sylops >= entry.sylops
        and shape.longest_run >= entry.run
        and len(counts) >= len(entry.sets)
        and all(map(int.__ge__, reversed(counts), sorted(entry.sets, reverse=True)))
    )


def keys(entry: Entry, values: Sequence[int]) -> tuple[Values, Values]:
    """The lowest and the highest sizes with which a hand makes the entry's pattern (HOU-14)."""
    groups = _groups(values)
    if entry.run:
        runs = [(low,) for low in groups if all(low + n in groups for n in range(entry.run))]
        return runs[0], runs[-1]
    sets = sorted(entry.sets, reverse=True)
    ways = [
        sizes
        for sizes in permutations(groups, len(sets))
        if all(groups[size][entry.one_sign] >= n for size, n in zip(sizes, sets, strict=True))
    ]
    return ways[0], ways[-1]


@cache
def zero_hands() -> dict[Shape, list[Values]]:
    """Every hand that totals 0, by shape, with the fewest cards first."""
    hands = defaultdict(list)
    for size in HAND_SIZES:
        for lower in combinations_with_replacement(sorted(WHOLE_DECK), size - 1):
            if lower[-1] <= (last := -sum(lower)) and last in WHOLE_DECK:
                values = (*lower, last)
                if all(values.count(value) <= WHOLE_DECK[value] for value in values):
                    hands[shape_of(values)].append(values)
    return dict(hands)


def _groups(values: Sequence[int]) -> dict[int, tuple[int, int]]:
    """By size, lowest first: the number of cards, and the most that share a sign."""
    groups = {}
    for size in sorted({abs(value) for value in values if value}):
        plus, minus = values.count(size), values.count(-size)
        groups[size] = plus + minus, max(plus, minus)
    return groups
