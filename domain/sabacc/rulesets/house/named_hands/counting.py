"""Counting the ways to pick cards, by their total and by what else the picks settle."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple

# The copies of each value that may be picked.
Pool = Mapping[int, int]

# The ways to make each total.
Ways = dict[int, int]


class Pick(NamedTuple):
    """How taking some copies of one value changes a state: `after(state, copies taken)`."""

    value: int
    after: Callable[[int, int], int]


def ways_by_total(pool: Pool, size: int) -> Ways:
    """The ways for so many cards to make each total, from the lowest total up.

    It packs them as `ways_by_state` does, and with no states to follow is several times as fast.
    """
    count = sum(pool.values())
    if size > count or not size:
        return {} if size else {0: 1}
    *values, last = sorted(pool)
    least, width = min(pool), comb(count, min(size, count // 2)).bit_length() // 8 + 1
    packed = [1] + [0] * size  # by number of cards
    for value in values:
        places = (value - least) * width * 8
        for cards in [*range(size, 0, -1)] * pool[value]:
            packed[cards] += packed[cards - 1] << places
    found: defaultdict[int, int] = defaultdict(int)
    for taken in range(min(pool[last], size) + 1):
        lowest = least * (size - taken) + last * taken
        for total, ways in _unpacked(packed[size - taken] * comb(pool[last], taken), width, lowest):
            found[total] += ways
    return dict(sorted(found.items()))


def ways_by_state(
    pool: Pool, size: int, picks: Sequence[Pick], start: int, full: Callable[[int, int], int]
) -> dict[int, Ways]:
    """For each state in which picking so many cards can end, the ways to each total.

    `picks` has every value of the pool. `full(state, n)` is the final state of a hand that is
    complete after the first n picks.

    The ways to all totals are the coefficients of a polynomial, packed into one integer, so that
    taking a value is one shift and one addition. The last pick's value is kept out of the packing,
    and so may be of any size.
    """
    left = sum(pool.values())
    if size > left:
        return {}
    if not size:
        return {full(start, 0): {0: 1}}
    *packed_picks, last = picks
    least = min([pick.value for pick in packed_picks], default=0)
    width = comb(left, min(size, left // 2)).bit_length() // 8 + 1
    partial = {(start, 0): 1}  # by state and number of cards
    complete: defaultdict[tuple[int, int], int] = defaultdict(int)  # by state and last copies
    for done, (value, after) in enumerate(packed_picks, 1):
        copies, places = pool.get(value, 0), (value - least) * width * 8
        left -= copies
        choices = [comb(copies, taken) for taken in range(copies + 1)]
        following: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (state, cards), ways in partial.items():
            for taken in range(max(size - cards - left, 0), min(copies, size - cards) + 1):
                more = ways * choices[taken] << places * taken if taken else ways
                if cards + taken < size:
                    following[after(state, taken), cards + taken] += more
                else:
                    complete[full(after(state, taken), done), 0] += more
        partial = following
    for (state, cards), ways in partial.items():
        taken = size - cards
        complete[full(last.after(state, taken), len(picks)), taken] += ways * comb(left, taken)
    found: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for (state, taken), packed in complete.items():
        lowest = least * (size - taken) + last.value * taken
        for total, ways in _unpacked(packed, width, lowest):
            found[state][total] += ways
    return {state: dict(sorted(totals.items())) for state, totals in found.items()}


def _unpacked(packed: int, width: int, lowest: int) -> Iterator[tuple[int, int]]:
    """Each total with its ways, from coefficients of `width` bytes that start at `lowest`."""
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    for total, start in enumerate(range(0, len(data), width), lowest):
        if ways := int.from_bytes(data[start : start + width], "little"):
            yield total, ways
