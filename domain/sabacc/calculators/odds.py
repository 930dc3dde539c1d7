"""The exact chances of each choice of cards, for a hand that is posted or that a view shows."""

from typing import Annotated, Any

from msgspec import Meta, field

from sabacc.model.refusal import Invalid
from sabacc.model.types import Value
from sabacc.rulesets import find_ruleset
from sabacc.strategy.bot_turn import faces
from sabacc.strategy.probability import Odds, Sight, WrittenCards
from sabacc.views import View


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


def odds_in(view: View) -> Odds | None:
    """The odds of the viewer's own hand, if it has one that can still change."""
    if view.you is None:
        return None
    own = view.seats[view.you]
    sight = Sight(
        faces(own.cards),
        faces(own.field),
        faces([card for seat in view.seats if seat is not own for card in seat.cards + seat.field]),
        {name: pile.cards for name, pile in view.piles.items() if pile.cards},
    )
    if not sight.cards and not sight.field:
        return None
    try:
        return find_ruleset(view.ruleset).odds_in(view, sight)
    except Invalid:  # part-way through a play, a hand can be a card short or over
        return None
