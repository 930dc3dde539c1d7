"""Ranking a hand by its values alone (SPK-10 to SPK-28)."""

from collections.abc import Sequence
from typing import Final

from sabacc.model.ranking import Rank

# Each name with its rule and its words, best first.
HANDS: Final = {
    "pure_sabacc": ("SPK-10", "a Pure Sabacc"),
    "full_sabacc": ("SPK-11", "a Full Sabacc"),
    "fleet": ("SPK-12", "a Fleet"),
    "prime_sabacc": ("SPK-13", "a Prime Sabacc"),
    "yee_haa": ("SPK-14", "a Yee-Haa"),
    "rhylet": ("SPK-15", "a Rhylet"),
    "squadron": ("SPK-16", "a Squadron"),
    "gee_whiz": ("SPK-17", "a Gee Whiz"),
    "straight_khyron": ("SPK-18", "a Straight Khyron"),
    "banthas_wild": ("SPK-19", "Banthas Wild"),
    "rule_of_two": ("SPK-20", "the Rule of Two"),
    "one_pair": ("SPK-21", "One Pair"),
    "sabacc": ("SPK-22", "a Sabacc"),
    "nulrhek": ("SPK-23", "a Nulrhek"),
}
_ROWS: Final = {name: row for row, name in enumerate(HANDS)}
_TIE_RULES: Final = ("SPK-24", "SPK-24", "SPK-25", "SPK-26", "SPK-27", "SPK-28")


def rank_values(values: Sequence[int], prime_sabacc: bool) -> Rank:
    total = sum(values)
    name, key, second_key = ("nulrhek", abs(total), 0) if total else zero_hand(values, prime_sabacc)
    positives = [value for value in values if value > 0]
    ties = (int(total > 0), len(values), sum(positives), max(positives, default=0))
    rules = (HANDS[name][0], *_TIE_RULES)
    return Rank(name, total, (-_ROWS[name], -key, -second_key, *ties), rules)


def zero_hand(values: Sequence[int], prime_sabacc: bool) -> tuple[str, int, int]:
    """The name and keys of a hand that totals 0. That total settles most of its signs."""
    sizes = sorted([abs(value) for value in values if value])
    if not sizes:
        return "pure_sabacc", 0, 0
    low, high, sylops = sizes[0], sizes[-1], len(values) - len(sizes)
    if low == high and sylops == 1:
        if len(sizes) == 4:
            return ("full_sabacc", 0, 0) if low == 10 else ("fleet", low, 0)
        return ("prime_sabacc", 0, 0) if low == 10 and prime_sabacc else ("yee_haa", low, 0)
    if len(sizes) == 5 and len(set(values)) == 2:
        return "rhylet", low, 0
    if len(sizes) == 4 and low == high:
        return "squadron", low, 0
    if sizes == [1, 2, 3, 4, 10]:
        return "gee_whiz", 0, 0
    if not sylops and sizes == [low, low + 1, low + 2, low + 3]:
        return "straight_khyron", low, 0
    pairs = sorted({size for size in sizes if sizes.count(size) > 1})
    for size in pairs:
        if sizes.count(size) > 2:
            return "banthas_wild", size, 0
    if len(pairs) == 2:
        return "rule_of_two", pairs[0], pairs[1]
    return ("one_pair", pairs[0], 0) if pairs else ("sabacc", 0, 0)


def blind_merit(value: int) -> tuple[int, ...]:
    """SPK-29: nearest 0, then positive."""
    return -abs(value), value


def describe(name: str, total: int) -> str:
    return HANDS[name][1] + (f" of {total:+}" if total else "")
