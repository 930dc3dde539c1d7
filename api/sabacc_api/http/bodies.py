"""The kinds of body that a route can declare."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sabacc.model.refusal import unknown
from sabacc.model.spelling import name_meant
from sabacc.play.command import Command
from sabacc.rulesets.presets import preset_expanded
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.loading import Strict, instance, validated
from sabacc_api.problems import Problem


class ByRuleSet(ABC):
    """A body whose fields depend on a rule set. Only an example is loaded with no request."""

    @abstractmethod
    def load(self, fields: dict[str, Any], incoming: Incoming | None) -> Any: ...


@dataclass(frozen=True)
class OneOf:
    """The schema `present` for a body that has this field, and `absent` for any other."""

    field: str
    present: type[Strict]
    absent: type[Strict]


@dataclass(frozen=True)
class ByType:
    """One of these commands, which the field `type` names. `name` is its schema's."""

    name: str
    about: str
    commands: tuple[type[Command], ...]


@dataclass(frozen=True)
class Upload:
    """A JSON file that the function gets as chunks of bytes, with a size limit of its own."""

    about: str
    largest: int


BodyKind = type[Strict] | ByRuleSet | ByType | OneOf | Upload


def type_meant(name: object, types: Collection[str], noun: str) -> str:
    """The one of `types` that a body's `type` spells."""
    if not isinstance(name, str):
        raise Problem("invalid", f"Must be one of {', '.join(types)}.", field="type")
    if (meant := name if name in types else name_meant(name, types)) is None:
        raise Problem("invalid", unknown(noun, name, types), field="type")
    return meant


def load_body(kind: BodyKind, incoming: Incoming) -> Any:
    if isinstance(kind, Upload):
        incoming.request.max_content_length = kind.largest
        return incoming.chunks()
    return load_fields(kind, incoming.body.fields(), incoming)


def load_fields(kind: BodyKind, fields: dict[str, Any], incoming: Incoming | None = None) -> Any:
    if isinstance(kind, OneOf):
        kind = kind.absent if fields.get(kind.field) is None else kind.present
    if isinstance(kind, ByRuleSet):
        return kind.load(fields, incoming)
    if isinstance(kind, ByType):
        commands, fields = {each.kind(): each for each in kind.commands}, dict(fields)
        command = commands[type_meant(fields.pop("type", None), commands, "action")]
        return command(**validated(instance(schema_for(command)), fields))
    assert isinstance(kind, type)
    schema = instance(kind)
    return validated(schema, preset_expanded(fields) if "preset" in schema.fields else fields)
