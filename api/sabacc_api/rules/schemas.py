"""Questions about the rules that belong to no game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from sabacc.calculators.settlements import PlayedSeat
from sabacc.model.ranking import Terms
from sabacc.model.table import MAX_LEVELS, MAX_MINUTES, Ends, Level
from sabacc.model.types import MAX_TABLE_CHIPS
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.presets import preset_expanded
from sabacc_api.http.bodies import ByRuleSet
from sabacc_api.http.common_schemas import (
    LARGEST_COUNT,
    name_field,
    options_field,
    preset_field,
    ruleset_field,
    seat_field,
)
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.fields import Either, Flag, Items, Nested, Text, WholeNumber
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.loading import Strict, joined, validated
from sabacc_api.problems import Problem

_cards_field = partial(Items, Either(Text(0, 64), WholeNumber(-100, 100)), 0, 100)
_played_cards_field = partial(Items, Either(Text(), WholeNumber(-100, 100)), 0, 78)
_chips_field = partial(WholeNumber, 0, MAX_TABLE_CHIPS)


class LevelSchema(Strict):
    """A change of options that begins with hand `from_hand`, or after `from_minute` of play."""

    from_hand = WholeNumber(1, LARGEST_COUNT)
    from_minute = WholeNumber(1, MAX_MINUTES)
    options = options_field(required=True)


levels_field = partial(
    Items,
    Nested(LevelSchema(), Level),
    0,
    MAX_LEVELS,
    about="Changes of options on a schedule, such as rising blinds, earliest first.",
)


class RuleSetQuery(Strict):
    options = Text(
        load_default="{}",
        about="A game's `options` as JSON, for the values that they give the cards.",
    )
    preset = preset_field(allow_none=False, about="A preset, on top of which `options` go.")


class RulesRequestSchema(Strict):
    """A table's rules, as a new game takes them."""

    ruleset = ruleset_field(load_default="standard")
    preset = preset_field()
    options = options_field()
    levels = levels_field()
    ends = Nested(schema_for(Ends)(), Ends, allow_none=True)


class VerdictRequestSchema(Strict):
    """One to eight hands, of card codes or bare values."""

    hands = Items(_cards_field(), 1, 8, required=True)
    ruleset = ruleset_field(load_default="standard")
    preset = preset_field()
    options = options_field()


class OddsRequestSchema(Strict):
    """A `hand`, and any other cards `seen`, which cannot come next. Each is a code or a value."""

    ruleset = ruleset_field(0, 64, load_default="standard")
    preset = preset_field()
    options = options_field()
    hand = _cards_field(required=True)
    seen = _cards_field()


class PlayedSeatSchema(Strict):
    """A seat as the showdown begins. It has `stake` in the hand pot, and `stack` left over.

    Any part of a stake that nobody matched is given back first.
    `cards` are codes or bare values, protected cards included; a folded seat needs none.
    `tie_cards` and `tie_dice` are what it then got to break a tie, in order.
    """

    stack = _chips_field(required=True)
    stake = _chips_field(load_default=0)
    cards = _played_cards_field()
    folded = Flag(load_default=False)
    name = name_field()
    tie_cards = _played_cards_field()
    tie_dice = Items(WholeNumber(1, 6), 0, 100)
    skipped_ante = Flag(
        load_default=False,
        about="It was too short for the sabacc ante, so it cannot win that pot (HOU-22).",
    )


class SettlementRequestSchema(Strict):
    """A hand played with real cards: the seats dealt in, clockwise, and who dealt and called.

    `dead_chips` are in the hand pot but are nobody's stake, such as the cost of a card.
    """

    seats = Items(Nested(PlayedSeatSchema(), PlayedSeat), 2, 8, required=True)
    ruleset = ruleset_field(load_default="standard")
    preset = preset_field()
    options = options_field()
    dealer = seat_field(load_default=0)
    caller = seat_field(allow_none=True)
    sabacc_pot = _chips_field(load_default=0)
    dead_chips = _chips_field(load_default=0)


class Question(NamedTuple):
    rules: RuleSet
    fields: dict[str, Any]
    terms: Terms


@dataclass(frozen=True)
class WithTerms(ByRuleSet):
    """A body with the fields of `schema` and, beside them, the terms of the rule set it names."""

    schema: type[Strict]
    terms: Callable[[RuleSet], type[Terms]]

    def load(self, fields: dict[str, Any], incoming: Incoming | None) -> Question:
        body = preset_expanded(fields)
        name = body.get("ruleset", "standard")
        if not isinstance(name, str):
            raise Problem("invalid", "Must be a string.", field="ruleset")
        rules = find_ruleset(name)
        kind = self.terms(rules)
        fields = validated(joined(self.schema, schema_for(kind)), body)
        terms = {name: fields.pop(name) for name in kind.__struct_fields__ if name in fields}
        return Question(rules, fields, kind(**terms))
