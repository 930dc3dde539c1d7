"""Comparing hands of one name (HOU-14, HOU-15)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from sabacc.model.types import Value
from sabacc.rulesets.house.named_hands.entries import Values

TIE_ORDER_RULE: Final = "HOU-14"

_LAST: Final = -(10**6)  # the score of a hand with no positive card, where those decide
_BASE: Final = 16  # more than a deck's cards of one size, and than the largest size in a pattern


class TiedHand(NamedTuple):
    """What a tie looks at. `low_key` and `high_key` are the sizes in the hand's pattern."""

    values: Sequence[int]
    positives: Sequence[int]
    suits: Sequence[str | None]
    total: int
    low_key: Values = ()
    high_key: Values = ()


class Criterion(Value, frozen=True):
    by: str
    only: str | None = None
    all: bool = False
    order: tuple[str, ...] = ()


def _as_digits(sizes: Values) -> int:
    number = 0
    for size in sizes:
        number = number * _BASE + size
    return number


def _from_the_top(sizes: Iterable[int], every_card: bool) -> int:
    """A number that is larger for the higher top card and, with `every_card`, the next ones."""
    return sum([_BASE**size for size in sizes]) if every_card else max(sizes, default=0)


def _suit(hand: TiedHand, criterion: Criterion) -> int:
    if not hand.positives:
        return _LAST
    top = max(hand.positives)
    suits = {suit for value, suit in zip(hand.values, hand.suits, strict=True) if value == top}
    return -next((place for place, suit in enumerate(criterion.order) if suit in suits), 0)


# Each gives a hand a score, and the higher score wins.
CRITERIA: Final[Mapping[str, Callable[[TiedHand, Criterion], int]]] = {
    "low_key": lambda hand, _: -_as_digits(hand.low_key),
    "high_key": lambda hand, _: _as_digits(hand.high_key),
    "positive_total": lambda hand, _: int(hand.total > 0),
    "more_cards": lambda hand, _: len(hand.values),
    "high_positive_sum": lambda hand, _: sum(hand.positives),
    "low_positive_sum": lambda hand, _: -sum(hand.positives) or _LAST,
    "high_positive_card": lambda hand, criterion: _from_the_top(hand.positives, criterion.all),
    "low_positive_card": lambda hand, _: -min(hand.positives, default=0) or _LAST,
    "high_size": lambda hand, criterion: _from_the_top(map(abs, hand.values), criterion.all),
    "one_suit": lambda hand, _: int(len({*hand.suits} - {None}) <= 1),
    "suit": _suit,
}


class TieComparison:
    """A table's `tie_order` for one kind of hand: Nulrheks, or all the others."""

    def __init__(
        self, tie_order: Sequence[str | dict[str, Any]], rules: Mapping[str, str], nulrhek: bool
    ) -> None:
        """`rules` has the rule to cite for each criterion that the rule set itself states."""
        criteria = [Criterion(c) if isinstance(c, str) else Criterion(**c) for c in tie_order]
        self.criteria = [each for each in criteria if nulrhek or not each.only]
        self._scorers = [(CRITERIA[each.by], each) for each in self.criteria]
        self.rules = tuple(
            "HOU-15" if each.all else rules.get(each.by, TIE_ORDER_RULE) for each in self.criteria
        )
        self.uses_suits = self.compares("one_suit") or self.compares("suit")

    def compares(self, name: str) -> bool:
        return any(each.by == name for each in self.criteria)

    def scores(self, hand: TiedHand) -> list[int]:
        return [score(hand, criterion) for score, criterion in self._scorers]

    def by_suit(self, hand: TiedHand, start: int) -> tuple[int, ...]:
        """The places in a key, whose scores begin at `start`, that depend on this hand's suits."""
        if not self.uses_suits:
            return ()
        suited = sum([suit is not None for suit in hand.suits])
        return tuple(
            place
            for place, each in enumerate(self.criteria, start)
            if (each.by == "one_suit" and suited > 1) or (each.by == "suit" and hand.positives)
        )
