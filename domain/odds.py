"""The exact chances of each choice of cards, for a hand that belongs to no game."""

from typing import Annotated, Any

from msgspec import Meta, field

from domain.prospects import Odds, WrittenCards
from domain.rulesets import find_ruleset
from domain.values import Value


class OddsRequest(Value, frozen=True, kw_only=True):
    """A `hand`, and any other cards `seen`, which cannot come next. Each is a code or a value."""

    ruleset: Annotated[str, Meta(max_length=64)] = "standard"
    options: dict[str, Any] = field(default_factory=dict)
    hand: WrittenCards
    seen: WrittenCards = ()


def odds(request: OddsRequest, terms: Any) -> Odds:
    """`terms` are the rule set's `odds_terms`. Raises Invalid for what cannot have been dealt."""
    rules = find_ruleset(request.ruleset)
    return rules.odds(request.hand, request.seen, rules.pin(request.options), terms)
