"""Bodies and query strings, described from the marshmallow schemas that check them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields, missing

from sabacc.model.cards import LARGEST_BARE_VALUE
from sabacc.play.command import Command
from sabacc.rulesets import RULESETS
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.presets import PRESETS
from sabacc_api.games.actions import POSTED_TABLE_ACTIONS, AnAction, AnyActionSchema
from sabacc_api.http.bodies import BodyKind, ByType, OneOf, Upload
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.fields import Card, Either, Field, Instant, Items, Nested, Pairs, Word
from sabacc_api.openapi import shapes
from sabacc_api.openapi.shapes import Shape, camel, choice, described, prose, record, ref
from sabacc_api.rules.schemas import WithTerms


class Requests:
    """Each method adds to `schemas` the named schemas that it refers to."""

    def __init__(self, spec: APISpec) -> None:
        self.schemas: dict[str, Shape] = {
            "RuleSetId": choice(RULESETS),
            "PresetId": described(
                choice(PRESETS), "A published sheet. It sets `ruleset`, and `options` go on top."
            ),
        }
        self._plain = OpenAPIConverter("3.1.0", lambda _: None, spec).field2property

    def body(self, kind: BodyKind) -> Shape:
        match kind:
            case AnAction():
                return self._action()
            case WithTerms():
                return self._named(kind.schema, self._with_terms(kind))
            case ByType():
                commands = {each: prose(each.__doc__) for each in kind.commands}
                return self._by_type(kind.name, kind.about, commands)
            case OneOf():
                return {"oneOf": [self.body(kind.present), self.body(kind.absent)]}
            case Upload():
                return described(shapes.ANY_OBJECT, kind.about)
        assert isinstance(kind, type)
        return self._named(kind, self._object(kind))

    def query(self, schema: type[Schema]) -> Iterator[Shape]:
        for name, field in schema().fields.items():
            default = {} if field.load_default is missing else {"default": field.load_default}
            # Without an example, Swagger UI would fill the filter with keys of its own invention.
            as_keys = {"style": "deepObject", "explode": True, "example": {}}
            style = as_keys if isinstance(field, Pairs) else {}
            parameter = {"name": field.data_key or name, "in": "query", **style}
            shape = self._value(field) | default
            yield described(parameter | {"schema": shape}, field.metadata.get("description", ""))

    def _named(self, schema: type[Schema], shape: Shape) -> Shape:
        name = schema.__name__.removesuffix("Schema")
        self.schemas[name] = {**shape, "additionalProperties": False}
        return ref(name)

    def _with_terms(self, kind: WithTerms) -> Shape:
        shape = self._object(kind.schema)
        for terms, where in _users(lambda rules: [kind.terms(rules)]).items():
            extra = self._object(schema_for(terms))
            if "properties" in extra:
                needed = " and ".join(f"`{field}`" for field in extra.get("required", ()))
                shape["properties"].update(extra["properties"])
                shape["description"] += f"\n\nIn {where}: {prose(terms.__doc__)}"
                shape["description"] += f" It needs {needed}." if needed else ""
        return shape

    def _action(self) -> Shape:
        users = _users(lambda rules: [*rules.plays, *POSTED_TABLE_ACTIONS])
        commands = {kind: _about_action(kind, where) for kind, where in users.items()}
        about = "What a seat or the host asks of a game. Its `type` says which fields it has."
        return self._by_type("Action", about, commands, self._object(AnyActionSchema))

    def _by_type(
        self, name: str, about: str, commands: dict[type[Command], str], *common: Shape
    ) -> Shape:
        """Commands with one `type` share a schema, though their fields may differ by rule set."""
        names = {kind.kind(): f"{camel(kind.kind())}{name}" for kind in commands}
        deck = RULESETS["standard"].deck  # a card has the same schema in any deck
        for tag in names:
            alike = [kind for kind in commands if kind.kind() == tag]
            parts = [self._object(schema_for(kind, deck)) for kind in alike]
            properties = {"type": choice([tag])}
            for part in (*parts, *common):
                properties.update(part.get("properties", {}))
            always = [f for f in properties if all(f in p.get("required", ()) for p in parts)]
            description = "\n\n".join(commands[kind] for kind in alike)
            shape = record(description, properties, ["type", *always])
            self.schemas[names[tag]] = {**shape, "additionalProperties": False}
        self.schemas[name] = shapes.tagged(about, names)
        return ref(name)

    def _object(self, schema: type[Schema]) -> Shape:
        declared = {field.data_key or name: field for name, field in schema().fields.items()}
        properties = {}
        for name, field in declared.items():
            about = field.metadata.get("description", "")
            # As a keyword, a default makes some generators require the field.
            if field.load_default not in (missing, ()):
                about += f" By default, `{json.dumps(field.load_default)}`."
            properties[name] = described(self._field(field), about.strip())
        required = [name for name, field in declared.items() if field.required]
        return record(prose(schema.__doc__), properties, required)

    def _field(self, field: fields.Field[Any]) -> Shape:
        return shapes.nullable(self._value(field)) if field.allow_none else self._value(field)

    def _value(self, field: fields.Field[Any]) -> Shape:
        match field:
            case Field() if field.documented_as:
                return ref(field.documented_as)
            case Word():
                return choice(field.choices)
            case Either():
                return {"anyOf": [self._value(member) for member in field.choices]}
            case Card():
                value = {"minimum": -LARGEST_BARE_VALUE, "maximum": LARGEST_BARE_VALUE}
                return {"anyOf": [shapes.TEXT, {"type": "integer", **value}]}
            case Instant():
                return {"type": "string", "format": "date-time"}
            case Items():
                sizes = {"minItems": field.least, "maxItems": field.most}
                return shapes.array(self._field(field.item)) | {k: n for k, n in sizes.items() if n}
            case Pairs():
                return {
                    "type": "object",
                    "maxProperties": field.most,
                    "propertyNames": self._field(field.key),
                    "additionalProperties": self._field(field.value),
                }
            case Nested():
                return self._named(type(field.schema), self._object(type(field.schema)))
        shape = {k: v for k, v in self._plain(field).items() if k not in ("default", "description")}
        return {**shape, "type": shape["type"][0]} if field.allow_none else shape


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
