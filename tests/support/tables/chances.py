"""Reading the odds as exact fractions."""

from fractions import Fraction


def by_total(results):
    """The chance of each name and total. Each name's own chance must be the sum of its totals'."""
    for result in results:
        assert Fraction(result.fraction) == sum(Fraction(t.fraction) for t in result.totals)
    return {(r.name, t.total): Fraction(t.fraction) for r in results for t in r.totals}
