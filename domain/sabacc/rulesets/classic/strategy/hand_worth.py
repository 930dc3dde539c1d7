"""What a total is worth to a bot, in hand pots, when it has some draws still to come."""

from functools import lru_cache
from typing import Final, NamedTuple

from sabacc.rulesets.classic.ranking import TARGET
from sabacc.rulesets.classic.strategy.sums import Scoring

REACH: Final = 60  # no total further from 0 is worth telling apart
LARGE_CARD: Final = 11  # stands for the card that a hand over the target would trade
PATIENCE: Final = 0.97  # a later draw may never come

# One for each card that may yet be taken, soonest first: whether it could be by a trade.
Takes = tuple[bool, ...]


class Stake(NamedTuple):
    """What else a showdown pays or costs, in hand pots."""

    sabacc: float = 0
    bomb_out: float = 0


class Worth(dict[int, float]):
    """By sum of points, worked out as it is asked for. With no stake, it is a chance of winning.

    Later draws are taken from a whole deck: the bot counts exactly only what is next.
    """

    def __init__(self, scoring: Scoring, stake: Stake, takes: Takes) -> None:
        self._scoring, self._stake = scoring, stake
        self._later = worth(scoring, stake, takes[1:]) if takes else None
        self._may_trade = takes[:1] == (True,)
        cards = scoring.deck.total()
        self._next = [(scoring.totals(p)[0], n / cards) for p, n in scoring.deck.items()]

    def __missing__(self, points: int) -> float:
        totals = self._scoring.totals(points)
        value = max([self[total] for total in totals]) if totals[1:] else self._of(points)
        self[points] = value
        return value

    def of_special(self, name: str, total: int) -> float:
        return 1 + self._stake.sabacc if name == "idiots_array" else self[total]

    def _of(self, total: int) -> float:
        later = self._later
        if later is None or abs(total) > REACH:
            return self._at_showdown(total)
        kept = total
        if abs(total) > TARGET and self._may_trade:
            kept += -LARGE_CARD if total > 0 else LARGE_CARD
        drawn = sum([share * later[kept + card] for card, share in self._next])
        return max(later[total], drawn * PATIENCE)

    def _at_showdown(self, total: int) -> float:
        """A fit to the hands that sensible players end with: few bomb out, most are near 23."""
        rank = self._scoring.rank(total)
        if rank.bombed:
            return -self._stake.bomb_out
        _, distance, favoured = rank.key
        beats = 0.12 + 0.88 * float(((distance + favoured / 2) / (TARGET + 0.6)) ** 4)
        return beats + (self._stake.sabacc if distance == TARGET else 0)


@lru_cache(maxsize=1024)
def worth(scoring: Scoring, stake: Stake, takes: Takes = ()) -> Worth:
    return Worth(scoring, stake, takes)
