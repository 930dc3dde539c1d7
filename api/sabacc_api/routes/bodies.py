"""The kinds of body that a route can declare."""

from dataclasses import dataclass
from typing import Any

from sabacc.rulesets.presets import preset_expanded
from sabacc_api.routes.incoming import Incoming
from sabacc_api.schemas.actions import load_action
from sabacc_api.schemas.loading import Strict, instance, validated
from sabacc_api.schemas.questions import WithTerms


@dataclass(frozen=True)
class AnAction:
    """A play or a table action, in the rule set of the game in the path."""


@dataclass(frozen=True)
class OneOf:
    """The schema `present` for a body that has this field, and `absent` for any other."""

    field: str
    present: type[Strict]
    absent: type[Strict]


@dataclass(frozen=True)
class Upload:
    """A JSON file that the function gets as chunks of bytes, with a size limit of its own."""

    about: str
    largest: int


BodyKind = type[Strict] | WithTerms | AnAction | OneOf | Upload


def load_body(kind: BodyKind, incoming: Incoming) -> Any:
    if isinstance(kind, Upload):
        incoming.request.max_content_length = kind.largest
        return incoming.chunks()
    fields = incoming.body.fields()
    if isinstance(kind, AnAction):
        return load_action(incoming.service.games.rules(incoming.game), fields)
    return load_fields(kind, fields)


def load_fields(kind: BodyKind, fields: dict[str, Any]) -> Any:
    """Loads a body that depends on nothing else in its request."""
    if isinstance(kind, OneOf):
        kind = kind.absent if fields.get(kind.field) is None else kind.present
    if isinstance(kind, WithTerms):
        return kind.load(preset_expanded(fields))
    assert isinstance(kind, type)
    schema = instance(kind)
    return validated(schema, preset_expanded(fields) if "preset" in schema.fields else fields)
