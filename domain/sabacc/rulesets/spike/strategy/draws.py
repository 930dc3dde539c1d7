"""What the unseen cards may bring, counted by value. The odds and the bots share it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import comb, prod

from sabacc.rulesets.house.named_hands.counting import Pool, ways_by_total
from sabacc.rulesets.house.named_hands.entries import Values
from sabacc.rulesets.house.named_hands.value_lists import ways_to_complete
from sabacc.rulesets.spike.deck import values_of
from sabacc.rulesets.spike.patterns import WHOLE_DECK, Shape, zero_hands
from sabacc.rulesets.spike.ranking import NULRHEK, SpikeRanking
from sabacc.strategy.probability import Tally

__all__ = ["Pool", "Values", "gains", "new_hands", "pool_without"]


def pool_without(known: Iterable[str]) -> Pool:
    return WHOLE_DECK - Counter(values_of(tuple(known)))


def gains(kept: Values, pool: Pool) -> list[tuple[Values, int]]:
    """Each hand that one more card may make, with the ways to draw it."""
    return [((*kept, value), copies) for value, copies in pool.items()]


def new_hands(size: int, pool: Pool, ranking: SpikeRanking, kept: Values = ()) -> Tally:
    """Every hand that a shift may make by dealing `size` cards beside those kept.

    A hand that misses 0 is a Nulrhek unless a list of values names it, so only the hands that
    total 0 are ranked one by one.
    """
    tally: dict[tuple[str, int | None], int] = defaultdict(int)
    for added, ways in ways_by_total(pool, size).items():
        if total := sum(kept) + added:
            tally[NULRHEK.name, total] = ways
    holding = ways_to_complete(ranking.lists.still_needed(kept, size), size, pool)
    for place, total, ways in ranking.lists.matches(kept, size, pool, holding):
        if total:
            tally[NULRHEK.name, total] -= ways
            tally[ranking.entries[place].name, total] += ways
    for values, shape, ways in _zero_hands_from(kept, size, pool):
        tally[ranking.entries[ranking.place(values, shape)].name, 0] += ways
    return tally


def _zero_hands_from(kept: Values, size: int, pool: Pool) -> Iterator[tuple[Values, Shape, int]]:
    """Each hand totalling 0 that so many more cards can make, with the ways to deal them."""
    held = Counter(kept)
    for values, shape, copies in _zero_hands_of(len(kept) + size):
        if all(copies.get(value, 0) >= count for value, count in held.items()) and (
            ways := prod([comb(pool.get(v, 0), n - held.get(v, 0)) for v, n in copies.items()])
        ):
            yield values, shape, ways


@cache
def _zero_hands_of(size: int) -> list[tuple[Values, Shape, dict[int, int]]]:
    """Each hand of this size that totals 0, with its shape and its copies of each value."""
    return [
        (values, shape, Counter(values))
        for shape, hands in zero_hands().items()
        if shape.cards == size
        for values in hands
    ]
