"""What the unseen cards may bring, counted by value. The odds and the bots share it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.ranking import zero_hand
from sabacc.strategy.probability import Tally

Values = tuple[int, ...]

# The unseen copies of each value.
Pool = Mapping[int, int]

_WHOLE_DECK = Counter(values_of(DECK.codes))


def pool_without(known: Iterable[str]) -> Pool:
    return _WHOLE_DECK - Counter(values_of(tuple(known)))


def gains(kept: Values, pool: Pool) -> list[tuple[Values, int]]:
    """Each hand that one more card may make, with the ways to draw it."""
    return [((*kept, value), copies) for value, copies in pool.items()]


def new_hands(size: int, pool: Pool, prime_sabacc: bool, kept: Values = ()) -> Tally:
    """Every hand that a shift may make by dealing `size` cards beside the `kept` ones.

    Only those that total 0 need more than a total.
    """
    tally: dict[tuple[str, int | None], int] = defaultdict(int)
    for total, ways in _totals(size, pool).items():
        if total + sum(kept):
            tally["nulrhek", total + sum(kept)] = ways
    for name, groups in _zero_hands(size + len(kept), prime_sabacc):
        dealt = Counter(dict(groups)) - Counter(kept) if kept else dict(groups)
        if sum(dealt.values()) == size:
            tally[name, 0] += prod([comb(pool.get(value, 0), n) for value, n in dealt.items()])
    return tally


def _totals(size: int, pool: Pool) -> Mapping[int, int]:
    """The ways for so many cards to make each total."""
    ways: list[dict[int, int]] = [defaultdict(int) for _ in range(size + 1)]
    ways[0][0] = 1
    for value, copies in pool.items():
        for cards in range(size, 0, -1):
            for taken in range(1, min(copies, cards) + 1):
                choices = comb(copies, taken)
                for total, count in ways[cards - taken].items():
                    ways[cards][total + taken * value] += count * choices
    return ways[size]


@cache
def _zero_hands(size: int, prime_sabacc: bool) -> list[tuple[str, list[tuple[int, int]]]]:
    """The name of each hand that totals 0, with how many cards it has of each value."""
    hands = []
    for lower in combinations_with_replacement(sorted(_WHOLE_DECK), size - 1):
        if lower[-1] <= (last := -sum(lower)) and last in _WHOLE_DECK:
            values = (*lower, last)
            groups = [(value, values.count(value)) for value in set(values)]
            if all(copies <= _WHOLE_DECK[value] for value, copies in groups):
                hands.append((zero_hand(values, prime_sabacc)[0], groups))
    return hands
