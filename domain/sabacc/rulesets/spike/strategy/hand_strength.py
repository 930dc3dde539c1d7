"""About how often a hand beats a good player's at the showdown, under the table's ranking."""

from collections import Counter
from functools import lru_cache
from typing import Final

from sabacc.model.method_cache import cached_method
from sabacc.rulesets.house.named_hands.compiled import MOST_CACHED
from sabacc.rulesets.house.named_hands.entries import Values
from sabacc.rulesets.spike.patterns import zero_hands
from sabacc.rulesets.spike.ranking import BUILT_INS, SpikeRanking

# A named hand's strength, by the share of all hands totalling 0 that rank as high or higher.
_RARE, _COMMON, _ANY_ZERO = 0.99, 0.89, 0.8
_RARE_SHARE, _COMMON_SHARE = 0.4, 0.9
_STEP: Final = 0.001  # what a hand loses for each of the table's own choices that ranks above it

_MISSES: Final = (0.55, 0.26, 0.14, 0.09, 0.06)  # a Nulrhek's strength, by its distance from 0
_POSITIVE: Final = 0.2  # the part of that which a total above 0 adds, and one below takes away


class HandStrength:
    def __init__(self, ranking: SpikeRanking) -> None:
        self.ranking = ranking
        self._named = _named_strengths(ranking)
        self._positive = _POSITIVE if ranking.nulrhek_ties.compares("positive_total") else 0
        self._counts_cards = ranking.nulrhek_ties.compares("more_cards")
        self.by_total = cached_method(self._by_total)

    def of(self, values: Values) -> float:
        if (place := self.ranking.place(values)) != self.ranking.nulrhek:
            return self._named[place]
        return self.by_total(sum(values)) * (1 + self._counts_cards * len(values) / 100)

    def takes_sabacc_pot(self, values: Values) -> bool:
        return self.ranking.wins_pot(self.ranking.place(values), sum(values))

    def _by_total(self, total: int) -> float:
        """The strength of a hand of which only the total is known."""
        miss = abs(total)
        if not miss:
            return (_ANY_ZERO + _COMMON) / 2
        usual = _MISSES[miss - 1] if miss <= len(_MISSES) else _MISSES[-1] * len(_MISSES) / miss
        return usual * (1 + (self._positive if total > 0 else -self._positive) / miss)


strength_under = lru_cache(MOST_CACHED)(HandStrength)


def _named_strengths(ranking: SpikeRanking) -> list[float]:
    """By entry. Rare built-in hands in their usual order are level, since they seldom meet."""
    hands = Counter(ranking.place(v, shape) for shape, alike in zero_hands().items() for v in alike)
    usual_order = [built_in.rule for built_in in BUILT_INS.values()]
    strengths: list[float] = []
    as_high, steps, above = 0, 0, -1
    for place, entry in enumerate(ranking.entries[: ranking.nulrhek]):
        as_high += hands[place]
        share = as_high / hands.total()
        usual = usual_order.index(entry.rule) if entry.rule in usual_order else None
        steps += usual is None or usual < above
        above = len(usual_order) if usual is None else usual
        level = _RARE if share < _RARE_SHARE else _COMMON if share < _COMMON_SHARE else _ANY_ZERO
        strengths.append(level - steps * _STEP)
    return strengths
