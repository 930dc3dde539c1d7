"""Comparing hands, in any rule set."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import field

from sabacc.model.types import Value


class Terms(Value, frozen=True):
    """What a rule set needs to know of a posted hand beside its cards, such as a target."""


class NoTerms(Terms, frozen=True):
    """For a rule set whose hands are judged by their cards alone."""


class Rank(Value, frozen=True):
    """How good a hand is. The higher `key` wins.

    `rules[i]` is the rule that decides between two hands whose keys first differ at index i.
    """

    name: str
    total: int
    key: tuple[int, ...]
    rules: tuple[str, ...]
    bombed: bool = False
    details: dict[str, Any] = field(default_factory=dict)
    alone: str | None = None  # the rule to cite when it has no rival, if not the first of `rules`
    wins_pot: bool = False  # whether winning the main pot with it also takes the sabacc pot
    by_suit: tuple[int, ...] = ()  # the indexes of `key` that depend on its cards' suits


def best_of(ranks: Mapping[int, Rank]) -> list[int]:
    """The seats tied for the best hand, in the order given. A bomb-out is never among them."""
    top = max(rank.key for rank in ranks.values())
    return [seat for seat, rank in ranks.items() if rank.key == top and not rank.bombed]


def parted_by_suit(ranks: Mapping[int, Rank]) -> Iterator[list[int]]:
    """For each comparison of suits that the best hands reach, the seats whose suits count."""
    top = max(rank.key for rank in ranks.values())
    for index in sorted({index for rank in ranks.values() for index in rank.by_suit}):
        level = [seat for seat, rank in ranks.items() if rank.key[:index] == top[:index]]
        if len(level) > 1 and (suited := [seat for seat in level if index in ranks[seat].by_suit]):
            yield suited


def deciding_rule(ranks: Mapping[int, Rank]) -> str:
    """The rule that puts the best hand above the next best."""
    best = max(ranks.values(), key=lambda rank: rank.key)
    beaten = max((rank.key for rank in ranks.values() if rank.key != best.key), default=())
    differences = zip(best.rules, best.key, beaten, strict=False)
    unopposed = best.alone or best.rules[0]
    return next((rule for rule, ours, theirs in differences if ours != theirs), unopposed)
