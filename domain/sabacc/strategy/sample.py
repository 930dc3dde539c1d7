"""The mean of many results, and how far it can be trusted."""

from fractions import Fraction
from math import sqrt

Z_95 = 1.96


class Sample:
    """Its sums are exact, so the order in which values are added or merged never shows."""

    def __init__(self) -> None:
        self.count = 0
        self._sum = self._sum_of_squares = Fraction()

    def add(self, value: Fraction | float) -> None:
        exact = Fraction(value)
        self.count += 1
        self._sum += exact
        self._sum_of_squares += exact * exact

    def merge(self, other: "Sample") -> None:
        self.count += other.count
        self._sum += other._sum
        self._sum_of_squares += other._sum_of_squares

    @property
    def mean(self) -> float:
        return float(self._sum / self.count)

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% interval, or None with fewer than two values."""
        if self.count < 2:
            return None
        variance = (self._sum_of_squares - self._sum**2 / self.count) / (self.count - 1)
        return Z_95 * sqrt(variance / self.count)
