"""The exact chances of each choice of cards, for a hand that is posted or that a view shows."""

from typing import Annotated, Any

from msgspec import Meta, field

from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.rulesets import find_ruleset
from sabacc.strategy.bot_turn import faces
from sabacc.strategy.probability import Odds, VisibleCards, WrittenCards


class OddsRequest(Value, frozen=True, kw_only=True):
    """A `hand`, and any other cards `seen`, which cannot come next. Each is a code or a value."""

    ruleset: Annotated[str, Meta(max_length=64)] = "standard"
    options: dict[str, Any] = field(default_factory=dict)
    hand: WrittenCards
    seen: WrittenCards = ()


def odds(request: OddsRequest, terms: Terms) -> Odds:
    """The odds of a posted hand. `terms` must be of the type `rules.odds.terms`. Raises Invalid."""
    rules = find_ruleset(request.ruleset)
    return rules.odds.for_cards(request.hand, request.seen, rules.pin(request.options), terms)


def odds_in(view: View) -> Odds | None:
    """The odds of the viewer's own hand, if it has one that can still change."""
    if view.you is None:
        return None
    own = view.seats[view.you]
    visible = VisibleCards(
        faces(own.cards),
        faces(own.field),
        faces([card for seat in view.seats if seat is not own for card in seat.cards + seat.field]),
        {name: pile.cards for name, pile in view.piles.items() if pile.cards},
    )
    if not visible.cards and not visible.field:
        return None
    try:
        return find_ruleset(view.ruleset).odds.for_view(view, visible)
    except Invalid:  # part-way through a play, a hand can be a card short or over
        return None
