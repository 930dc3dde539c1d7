"""What a hand is worth to a bot, in hand pots, when it has some draws still to come."""

from bisect import bisect_left
from functools import lru_cache
from typing import Final, NamedTuple

from sabacc.model.ranking import Rank
from sabacc.rulesets.classic.ranking import TARGET, ClassicRanking
from sabacc.rulesets.house.named_hands.compiled import MOST_CACHED
from sabacc.rulesets.house.named_hands.value_lists import NO_ENTRY

REACH: Final = 60  # no total further from 0 is worth telling apart
LARGE_CARD: Final = 11  # stands for the card that a hand over the target would trade
PATIENCE: Final = 0.97  # a later draw may never come
PLACE: Final = 0.0003  # what a named hand loses for each entry above it

# The totals that a hand is measured against. Where signs count, players aim for positive ones.
_EITHER_SIGN: Final = range(-TARGET, TARGET + 1)
_MOSTLY_POSITIVE: Final = (-15, -10, -5, -1, 1, *range(3, TARGET + 1), *range(3, TARGET + 1))

# One for each card that may yet be taken, soonest first: whether it could be by a trade.
Takes = tuple[bool, ...]


class Stake(NamedTuple):
    """What else a showdown pays or costs, in hand pots."""

    sabacc: float = 0
    bomb_out: float = 0


class Worth(dict[int, float]):
    """A hand's worth by its sum of points, worked out when first asked for.

    With no stake, it is a chance of winning. Later draws are taken from a whole deck: the bot
    counts exactly only the next one.
    """

    def __init__(self, ranking: ClassicRanking, stake: Stake, takes: Takes) -> None:
        self._ranking, self._stake = ranking, stake
        self._later = worth(ranking, stake, takes[1:]) if takes else None
        self._may_trade = takes[:1] == (True,)
        self._chances = _chances_under(ranking)
        cards = ranking.copies.total()
        self._next = [(ranking.totals(p)[0], n / cards) for p, n in ranking.copies.items()]

    def __missing__(self, points: int) -> float:
        totals = self._ranking.totals(points)
        value = max([self[total] for total in totals]) if totals[1:] else self._of_total(points)
        self[points] = value
        return value

    def of_listed(self, entry: int, points: int) -> float:
        """The worth of a hand that fits a list of values. `entry` is the matcher's."""
        listed = self._ranking.entry_listed(entry)
        if listed and listed.counts_as and listed.name in self._ranking.plain_names:
            return self[listed.counts_as]
        return self._at_showdown(points, entry)

    def _of_total(self, total: int) -> float:
        later = self._later
        if later is None or abs(total) > REACH:
            return self._at_showdown(total, NO_ENTRY)
        kept = total
        if abs(total) > TARGET and self._may_trade:
            kept += -LARGE_CARD if total > 0 else LARGE_CARD
        drawn = sum([share * later[kept + card] for card, share in self._next])
        return max(later[total], drawn * PATIENCE)

    def _at_showdown(self, points: int, entry: int) -> float:
        chance, wins_pot = self._chances[points, entry]
        if chance is None:
            return -self._stake.bomb_out
        return chance + (self._stake.sabacc if wins_pot else 0)


@lru_cache(maxsize=1024)
def worth(ranking: ClassicRanking, stake: Stake, takes: Takes = ()) -> Worth:
    return Worth(ranking, stake, takes)


class _Chances(dict[tuple[int, int], tuple[float | None, bool]]):
    """By points and entry: the chance of beating one rival, and whether it takes the sabacc pot.

    The chance is None for a bomb-out.
    """

    def __init__(self, ranking: ClassicRanking) -> None:
        self._ranking = ranking
        rivals = _MOSTLY_POSITIVE if ranking.signed else _EITHER_SIGN
        self._rivals = sorted([ranking.rank_points(total).key for total in rivals])

    def __missing__(self, hand: tuple[int, int]) -> tuple[float | None, bool]:
        rank = self._ranking.rank_points(*hand)
        self[hand] = found = None if rank.bombed else self._chance(rank), rank.wins_pot
        return found

    def _chance(self, rank: Rank) -> float:
        """A fit to the hands that sensible players end with: few bomb out, most are near 23."""
        beaten = bisect_left(self._rivals, rank.key)
        if rank.key in self._rivals[beaten : beaten + 1]:
            return _fitted((beaten + 1) / 2 if beaten else 0)
        names = [entry.name for entry in self._ranking.entries]
        behind = PLACE * names.index(rank.name) if rank.name in names else 0
        return (1 if beaten == len(self._rivals) else _fitted(beaten / 2 + 0.25)) - behind


_chances_under = lru_cache(MOST_CACHED)(_Chances)


def _fitted(total: float) -> float:
    """The chance of winning with this total under the usual ranking. A favoured sign adds half."""
    return 0.12 + 0.88 * float((total / (TARGET + 0.6)) ** 4)
