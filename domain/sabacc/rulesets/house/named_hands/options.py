"""The options `ranking` and `tie_order`: their form and limits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from sabacc.model.one_line import CONTROL
from sabacc.model.options import Structured, UnknownOption, is_whole
from sabacc.model.refusal import unknown
from sabacc.rulesets.house.named_hands.entries import PATTERN_FIELDS, BuiltIn, entry_from
from sabacc.rulesets.house.named_hands.tie_order import CRITERIA

MOST_HANDS: Final = 40
MOST_LISTS: Final = 200  # of values, in one ranking
MOST_CRITERIA: Final = 20

_NAME: Final = "^[a-z][a-z0-9]*(_[a-z0-9]+)*$"

Schema = dict[str, Any]


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _list(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "minItems": 1, "maxItems": most}


def _about(description: str, schema: Schema) -> Schema:
    return {**schema, "description": description}


_FLAG: Final = {"type": "boolean"}
_TEXT: Final = {"type": "string", "minLength": 1, "maxLength": 64}
_FIELDS: Final = {
    "name": _about("A built-in hand, or a new name.", {**_TEXT, "pattern": _NAME}),
    "title": _about("What the hand is called in prose.", _TEXT),
    "values": _about(
        "Lists of signed values. The hand is any one list, or with `extras` holds one.",
        _list(_list(_whole(-100, 100), 10), 50),
    ),
    "extras": _about("The hand may hold other cards too.", _FLAG),
    "wins_pot": _about("Winning with this hand also takes the sabacc pot.", _FLAG),
}
SPIKE_FIELDS: Final = {
    **_FIELDS,
    "sets": _about("Spike: how many cards each group of one size has.", _list(_whole(1, 5), 5)),
    "run": _about("Spike: how many consecutive sizes the hand has.", _whole(2, 5)),
    "sylops": _about("Spike: how many sylops the pattern has.", _whole(0, 2)),
    "cards": _about("Spike: how many cards the hand has in all.", _whole(2, 5)),
    "one_sign": _about("Spike: no set mixes positive and negative cards.", _FLAG),
}
CLASSIC_FIELDS: Final = {
    **_FIELDS,
    "totals": _about("Classic: the totals that make the hand.", _list(_whole(-100, 100), 50)),
    "counts_as": _about("Classic: the total that the hand ranks as.", _whole(-23, 23)),
}


@dataclass(frozen=True, kw_only=True)
class HandRanking(Structured):
    """Named hands, best first. Whether cards can make each is for the rule set to check."""

    fields: Mapping[str, Schema] = field(hash=False)
    built_ins: Mapping[str, BuiltIn] = field(hash=False)
    last_hands: tuple[str, ...]  # the names that follow every list, and cannot be listed
    most_with_extras: int  # the work of exact odds grows with each list of values that has extras

    def read(self, value: object) -> list[str | dict[str, Any]] | None:
        if value is None:
            return None
        if not isinstance(value, list | tuple) or len(value) > MOST_HANDS:
            raise ValueError(f"a list of at most {MOST_HANDS} hands, or null")
        hands = [self._hand(hand, f".{index}") for index, hand in enumerate(value)]
        places: dict[str, int] = {}
        lists, with_extras, most = 0, 0, self.most_with_extras
        for index, hand in enumerate(hands):
            entry = entry_from(hand, self.built_ins)
            if (first := places.setdefault(entry.name, index)) != index:
                raise self.invalid(f".{index}", f"{entry.name!r} already names entry {first}.")
            if (lists := lists + len(entry.values)) > MOST_LISTS:
                message = f"A ranking has at most {MOST_LISTS} lists of values in all."
                raise self.invalid(f".{index}.values", message)
            if (with_extras := with_extras + len(entry.values) * entry.extras) > most:
                message = f"A ranking has at most {most} lists of values with `extras` in all."
                raise self.invalid(f".{index}.values", message)
        return hands

    def _hand(self, hand: object, at: str) -> str | dict[str, Any]:
        if isinstance(hand, str):
            return self.one_of(self.built_ins, self._listable(hand, at), at, "hand")
        if not isinstance(hand, dict) or "name" not in hand:
            raise self.invalid(at, "Must be a built-in hand's name, or an object with a `name`.")
        _refuse_unknown_fields(self, hand, self.fields, at)
        fields = {
            name: self._checked(hand[name], schema, f"{at}.{name}")
            for name, schema in self.fields.items()
            if name in hand
        }
        name = self._listable(hand["name"], f"{at}.name")
        if fields.keys() <= {"name", "title"}:
            self.one_of(self.built_ins, name, f"{at}.name", "hand")
        if len(patterns := [f"`{kind}`" for kind in PATTERN_FIELDS if kind in fields]) > 1:
            message = f"{name!r} has {' and '.join(patterns)}, but may have only one (HOU-12)."
            raise self.invalid(at, message)
        return fields

    def _listable(self, name: str, at: str) -> str:
        if name.strip().lower() in self.last_hands:
            raise self.invalid(at, f"{name!r} follows every ranking, so leave it out (HOU-12).")
        return name

    def _checked(self, value: object, schema: Schema, at: str) -> object:
        """A copy of a field's value, if it is as its schema says."""
        match schema:
            case {"type": "array", "items": items, "maxItems": most}:
                if isinstance(value, list | tuple) and 1 <= len(value) <= most:
                    if _all_whole(value, items):
                        return list(value)
                    return [self._checked(item, items, f"{at}.{n}") for n, item in enumerate(value)]
                wanted = f"a list of 1 to {most} {'lists' if 'items' in items else 'numbers'}"
            case {"type": "integer", "minimum": least, "maximum": most}:
                if is_whole(value, least, most):
                    return value
                wanted = f"a whole number from {least} to {most}"
            case {"pattern": pattern, "maxLength": most}:
                if isinstance(value, str) and len(value) <= most and re.fullmatch(pattern, value):
                    return value
                wanted = f"a name in snake case, such as `twin_sun`, of at most {most} characters"
            case {"maxLength": most}:
                text = value.strip() if isinstance(value, str) else ""
                if 1 <= len(text) <= most and not CONTROL.search(text):
                    return text
                wanted = f"one line of 1 to {most} characters, with no control character"
            case _:
                if isinstance(value, bool):
                    return value
                wanted = "true or false"
        raise self.invalid(at, f"Must be {wanted}.")

    def schema(self) -> Schema:
        hand = {
            "title": "NamedHand",
            "type": "object",
            "description": "A new hand, or a built-in one with some fields changed (HOU-12).",
            "properties": dict(self.fields),
            "required": ["name"],
            "additionalProperties": False,
        }
        return _names_or_objects(list(self.built_ins), hand, MOST_HANDS)

    def in_words(self) -> str:
        return f"up to {MOST_HANDS} hands, null"


@dataclass(frozen=True)
class TieOrder(Structured):
    """What is compared, in order, between hands of one name."""

    suits: tuple[str, ...]

    def read(self, value: object) -> list[str | dict[str, Any]]:
        if not isinstance(value, list | tuple) or len(value) > MOST_CRITERIA:
            raise ValueError(f"a list of at most {MOST_CRITERIA} comparisons")
        return [self._criterion(item, f".{index}") for index, item in enumerate(value)]

    def _criterion(self, item: object, at: str) -> str | dict[str, Any]:
        given = item if isinstance(item, dict) else {"by": item}
        _refuse_unknown_fields(self, given, self._fields(), at)
        by_at = f"{at}.by" if given is item else at
        by = self.one_of(CRITERIA, given.get("by"), by_at, "comparison")
        fields: dict[str, Any] = {"by": by}
        if "only" in given:
            fields["only"] = self.one_of(("nulrhek",), given["only"], f"{at}.only", "hand")
        if "all" in given:
            if not isinstance(given["all"], bool):
                raise self.invalid(f"{at}.all", "Must be true or false.")
            fields["all"] = given["all"]
        if "order" in given or by == "suit":
            fields["order"] = self._suit_order(given.get("order"), f"{at}.order")
        return fields if given is item else by

    def _suit_order(self, order: object, at: str) -> list[str]:
        if isinstance(order, list | tuple) and len(order) == len(self.suits):
            suits = [self.one_of(self.suits, s, f"{at}.{n}", "suit") for n, s in enumerate(order)]
            if len(set(suits)) == len(suits):
                return suits
        raise self.invalid(at, f"Must list {', '.join(self.suits)} once each, best first (HOU-15).")

    def _fields(self) -> dict[str, Schema]:
        suit = {"type": "string", "enum": list(self.suits)}
        return {
            "by": {"type": "string", "enum": list(CRITERIA)},
            "only": _about("Compare only such hands.", {"type": "string", "enum": ["nulrhek"]}),
            "all": _about("Compare every card from the top, not just the first.", _FLAG),
            "order": _about("For `suit`: every suit, best first.", _list(suit, len(self.suits))),
        }

    def schema(self) -> Schema:
        criterion = {
            "title": "TieComparison",
            "description": "A comparison between hands of one name, with its settings (HOU-15).",
            "type": "object",
            "properties": self._fields(),
            "required": ["by"],
            "additionalProperties": False,
        }
        names = [name for name in CRITERIA if name != "suit"]
        return {**_names_or_objects(names, criterion, MOST_CRITERIA), "type": "array"}

    def in_words(self) -> str:
        return f"up to {MOST_CRITERIA} comparisons"


def _all_whole(values: Sequence[Any], schema: Schema) -> bool:
    """Whether these are all whole numbers that the schema allows, checked at once for speed."""
    if schema["type"] != "integer":
        return False
    least, most = schema["minimum"], schema["maximum"]
    return not [each for each in values if type(each) is not int or not least <= each <= most]


def _names_or_objects(names: list[str], in_full: Schema, most: int) -> Schema:
    items = {"anyOf": [{"type": "string", "enum": names}, in_full]}
    return {"type": ["array", "null"], "items": items, "maxItems": most}


def _refuse_unknown_fields(
    option: Structured, given: dict[Any, Any], known: Mapping[str, Schema], at: str
) -> None:
    for name in map(str, given):
        if name not in known:
            where = f"options.{option.name}{at}.{name[:64]}"
            raise UnknownOption(where, unknown("field", name, known))
