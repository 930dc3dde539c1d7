"""How near its target the shift's cards can bring a selection, for the odds and the bots."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb

from sabacc.rulesets.spike.strategy.draws import Pool


class _Lots:
    """Every lot of one size that the pool can deal, numbered from 0. A lot is a bag of values.

    A set of lots is an int with a bit for each, so one operation treats thousands at once.
    """

    def __init__(self) -> None:
        self.count = 0
        self.making: dict[int, int] = defaultdict(int)  # by sum, the lots that can make it
        self.dealt_in: dict[int, int] = defaultdict(int)  # the lots, by ways to deal each

    def extend(self, smaller: "_Lots", value: int, taken: int, copies: int) -> None:
        """Adds each of the smaller lots again, with `taken` of this value's `copies` in it."""
        for total, lots in smaller.making.items():
            renumbered = lots << self.count
            for used in range(taken + 1):
                self.making[total + used * value] |= renumbered
        for ways, lots in smaller.dealt_in.items():
            self.dealt_in[ways * comb(copies, taken)] |= lots << self.count
        self.count += smaller.count


class NewCards:
    """Every combination of values that a shift of up to `most` cards can deal."""

    def __init__(self, pool: Pool, most: int) -> None:
        self._lots: Sequence[_Lots] = [_Lots() for _ in range(most + 1)]
        nothing = self._lots[0]
        nothing.count = nothing.making[0] = nothing.dealt_in[1] = 1
        for value, copies in pool.items():
            for size in range(most, 0, -1):
                for taken in range(1, min(copies, size) + 1):
                    self._lots[size].extend(self._lots[size - taken], value, taken, copies)

    def improvements(self, size: int, needed: int) -> dict[int, int]:
        """The ways to add each sum, for a seat that adds the one nearest `needed`.

        Of two sums that are as near, it takes the higher (COR-13).
        """
        lots = self._lots[size]
        left, ways = (1 << lots.count) - 1, {}
        for added in sorted(lots.making, key=lambda added: (abs(added - needed), -added)):
            if best := lots.making[added] & left:
                left ^= best
                ways[added] = sum(
                    [each * (best & alike).bit_count() for each, alike in lots.dealt_in.items()]
                )
        return ways
