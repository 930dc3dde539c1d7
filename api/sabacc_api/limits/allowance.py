"""A limit on something scarce, in total and for each caller."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from sabacc_api.problems import Problem


class Allowance:
    def __init__(self, in_all: int, for_each: int, unit: str) -> None:
        self.in_all, self.for_each, self.unit = in_all, for_each, unit
        self._total = 0
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def taken(self, caller: Hashable, amount: int = 1) -> Iterator[None]:
        """Holds an amount during the `with` block. Raises a 429 problem if there is no room."""
        if self._held[caller] + amount > self.for_each:
            limit = f"One caller may have {self.for_each:,} {self.unit} at once."
            raise Problem("rate_limited", limit, retry_after=5)
        if self._total + amount > self.in_all:
            limit = f"The server has all the {self.unit} that it takes at once."
            raise Problem("rate_limited", limit, retry_after=5)
        self._total += amount
        self._held[caller] += amount
        try:
            yield
        finally:
            self._total -= amount
            self._held[caller] -= amount
            if not self._held[caller]:
                del self._held[caller]
