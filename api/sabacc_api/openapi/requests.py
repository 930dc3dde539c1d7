"""Bodies and query strings, described from the marshmallow schemas that check them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import fields

from sabacc.engine import TABLE_ACTIONS
from sabacc.model.types import Value
from sabacc.play.command import Command
from sabacc.rulesets import RULESETS
from sabacc.rulesets.base import RuleSet
from sabacc_api.openapi.shapes import (
    Shape,
    array,
    camel,
    choice,
    nullable,
    prose,
    record,
    ref,
    tagged,
)
from sabacc_api.schemas.actions import Seen
from sabacc_api.schemas.fields import Either, Instant, Items, Pairs, Word
from sabacc_api.schemas.loading import schema_for

# What the domain checks, and so marshmallow sees only as text or as an object.
_CHECKED_LATER = {"ruleset": ref("RuleSetId"), "options": ref("Options")}
_ABOUT_SEEN_SEQ = "The view's `seq`. A play is `stale` if another has happened since."


class Requests:
    """Each method adds what it describes to `schemas`."""

    def __init__(self, spec: APISpec) -> None:
        self.schemas: dict[str, Shape] = {"RuleSetId": choice(RULESETS)}
        self._plain = OpenAPIConverter("3.1.0", lambda _: None, spec).field2property

    def body(self, kind: type[Value], name: str = "", omit: tuple[str, ...] = ()) -> Shape:
        name = name or kind.__name__
        self.schemas[name] = {**self._object(kind, omit), "additionalProperties": False}
        return ref(name)

    def question(
        self, kind: type[Value], name: str, terms: Callable[[RuleSet], type[Value]]
    ) -> Shape:
        """A body that also holds whatever else its rule set needs to know."""
        self.body(kind, name)
        shape = self.schemas[name]
        for own, where in _users(lambda rules: [terms(rules)]).items():
            extra = self._object(own)
            if "properties" in extra:
                needed = " and ".join(f"`{field}`" for field in extra.get("required", ()))
                shape["properties"].update(extra["properties"])
                shape["description"] += f"\n\nIn {where}: {prose(own.__doc__)}"
                shape["description"] += f" It needs {needed}." if needed else ""
        return ref(name)

    def action(self) -> Shape:
        """Actions with one `type` share a schema, though their fields may differ by rule set."""
        kinds = _users(lambda rules: [*rules.plays, *TABLE_ACTIONS])
        by_type = defaultdict(list)
        for kind in kinds:
            by_type[kind.kind()].append(kind)
        seen_seq = self._object(Seen)["properties"]["seen_seq"]
        for tag, alike in by_type.items():
            parts = [self._object(kind) for kind in alike]
            properties = {"type": choice([tag])}
            for part in parts:
                properties.update(part.get("properties", {}))
            properties["seen_seq"] = {**seen_seq, "description": _ABOUT_SEEN_SEQ}
            always = [f for f in properties if all(f in p.get("required", ()) for p in parts)]
            about = "\n\n".join(_about_action(kind, kinds[kind]) for kind in alike)
            shape = record(about, properties, ["type", *always])
            self.schemas[f"{camel(tag)}Action"] = {**shape, "additionalProperties": False}
        about = "What a seat or the host asks of a game. Its `type` says which fields it has."
        self.schemas["Action"] = tagged(about, {tag: f"{camel(tag)}Action" for tag in by_type})
        return ref("Action")

    def query(self, kind: type[Value]) -> Iterator[Shape]:
        defaults = _defaults(kind)
        for name, field in schema_for(kind, None, True).fields.items():
            shape = ref("RuleSetId") if name == "ruleset" else self._value(field)
            default = {"default": defaults[name]} if defaults.get(name) is not None else {}
            style = {"style": "deepObject", "explode": True} if isinstance(field, Pairs) else {}
            yield {"name": field.data_key, "in": "query", **style, "schema": {**shape, **default}}

    def _object(self, kind: type[Value], omit: tuple[str, ...] = ()) -> Shape:
        declared, defaults = schema_for(kind, None, False, omit).fields, _defaults(kind)
        properties = {}
        for name, field in declared.items():
            shape = dict(_CHECKED_LATER.get(name) or self._field(field))
            # As a keyword, a default makes some generators require the field.
            if defaults.get(name) not in (None, ()):
                shape["description"] = f"By default, `{json.dumps(defaults[name])}`."
            properties[field.data_key or name] = shape
        required = [field.data_key or name for name, field in declared.items() if field.required]
        return record(prose(kind.__doc__), properties, required)

    def _field(self, field: fields.Field[Any]) -> Shape:
        return nullable(self._value(field)) if field.allow_none else self._value(field)

    def _value(self, field: fields.Field[Any]) -> Shape:
        match field:
            case Word():
                return choice(field.choices)
            case Either():
                return {"anyOf": [self._value(member) for member in field.choices]}
            case Instant():
                return {"type": "string", "format": "date-time"}
            case Items():
                sizes = {"minItems": field.least, "maxItems": field.most}
                return {**array(self._field(field.inner)), **{k: n for k, n in sizes.items() if n}}
            case Pairs():
                return {
                    "type": "object",
                    "maxProperties": field.most,
                    "propertyNames": self._field(field.key),
                    "additionalProperties": self._field(field.value),
                }
            case fields.Nested():
                return self.body(field.schema.makes)  # type: ignore[attr-defined]
        shape = self._plain(field)
        return {**shape, "type": shape["type"][0]} if field.allow_none else shape


def _defaults(kind: type[Value]) -> dict[str, Any]:
    declared = msgspec.structs.fields(kind)
    return {
        field.name: field.default for field in declared if field.default is not msgspec.NODEFAULT
    }


def _users(of: Callable[[RuleSet], list[Any]]) -> dict[Any, str]:
    """Each thing that some rule set has, with the ids of those that have it."""
    ids = defaultdict(list)
    for rules in RULESETS.values():
        for thing in of(rules):
            ids[thing].append(f"`{rules.id}`")
    everywhere = "every rule set"
    return {t: everywhere if len(i) == len(RULESETS) else ", ".join(i) for t, i in ids.items()}


def _about_action(kind: type[Command], where: str) -> str:
    senders = " or ".join("a seat" if who == "seat" else f"the {who}" for who in kind.SENDERS)
    return f"{prose(kind.__doc__)} Sent by {senders}, in {where}."
