"""The kinds of body that a route can declare."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from sabacc.rulesets.presets import preset_expanded
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.loading import Strict, instance, validated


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
class Upload:
    """A JSON file that the function gets as chunks of bytes, with a size limit of its own."""

    about: str
    largest: int


BodyKind = type[Strict] | ByRuleSet | OneOf | Upload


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
    assert isinstance(kind, type)
    schema = instance(kind)
    return validated(schema, preset_expanded(fields) if "preset" in schema.fields else fields)
