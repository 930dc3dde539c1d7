"""marshmallow schemas, derived from the typed values that they load.

So a rule set that declares a play has declared its validation and its documentation too.
"""

from functools import cache
from typing import Any, TypeVar

import msgspec.inspect as types
from marshmallow import Schema, ValidationError, fields, post_load, validate

from sabacc.model.cards import Deck
from sabacc.model.ranking import Terms
from sabacc.model.refusal import unknown
from sabacc.model.types import Value
from sabacc_api.problems import Problem
from sabacc_api.schemas.fields import (
    Card,
    Either,
    Flag,
    Instant,
    Items,
    Pairs,
    Text,
    WholeNumber,
    Word,
    first_complaint,
    span,
)

V = TypeVar("V", bound=Value)

LONGEST_TEXT = 2000  # where a type states no limit of its own
MOST_KEYS = 100  # likewise
LARGEST_NUMBER = 2**53 - 1


class Strict(Schema):
    """Refuses an unknown field before all else, as it is the likely cause of a missing one."""

    def _deserialize(self, data: Any, **kwargs: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        known = [field.data_key or name for name, field in self.load_fields.items()]
        for name in data:
            if name not in known:
                raise ValidationError({name: unknown("field", name, known)})
        return super()._deserialize(data, **kwargs)


def load(
    kind: type[V], data: Any, *, deck: Deck | None = None, query: bool = False, **given: Any
) -> V:
    """Validates input as a value. `given` are the fields that the server supplies itself."""
    return kind(**validated(schema_for(kind, deck, query, tuple(given)), data), **given)


def load_with_terms(kind: type[V], terms: type[Terms], data: Any) -> tuple[V, Terms]:
    """Loads two values whose fields stand side by side in one object."""
    loaded = validated(joined(schema_for(kind), schema_for(terms)), data)
    own = {name: loaded.pop(name) for name in terms.__struct_fields__ if name in loaded}
    return kind(**loaded), terms(**own)


@cache
def joined(first: Schema, second: Schema) -> Schema:
    return Strict.from_dict({**first.declared_fields, **second.declared_fields})()


def validated(schema: Schema, data: Any) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(data)
    except ValidationError as error:
        path, complaint = first_complaint(error.messages)
        raise Problem("invalid", complaint, field=".".join(path) or "body") from None
    return loaded


@cache
def schema_for(
    kind: type[Value], deck: Deck | None = None, query: bool = False, omit: tuple[str, ...] = ()
) -> Schema:
    """Loads the fields of a value. With a deck, card codes are read as that deck's."""
    struct = types.type_info(kind)
    assert isinstance(struct, types.StructType)
    declared = {
        field.name: _Deriver(deck, query).field(
            field.type, required=field.required, data_key=field.encode_name
        )
        for field in struct.fields
        if field.name not in omit
    }
    return Strict.from_dict(declared, name=kind.__name__)()


class _Deriver:
    def __init__(self, deck: Deck | None, query: bool) -> None:
        self.deck, self.query = deck, query

    def field(
        self, kind: types.Type, extra: dict[str, Any] | None = None, **options: Any
    ) -> fields.Field[Any]:
        extra = extra or {}
        options["error_messages"] = {"required": "Is required.", "null": "Must not be null."}
        match kind:
            case types.Metadata():
                return self.field(kind.type, {**extra, **(kind.extra or {})}, **options)
            case types.UnionType():
                members = [m for m in kind.types if not isinstance(m, types.NoneType)]
                options["allow_none"] = kind.includes_none
                if len(members) == 1:
                    return self.field(members[0], extra, **options)
                return Either([self.field(member, extra) for member in members], **options)
            case types.StrType() if self.deck and extra.get("card"):
                return Card(self.deck, **options)
            case types.StrType():
                longest = kind.max_length or LONGEST_TEXT
                wanted = f"Must have {span(kind.min_length, longest)} characters."
                length = validate.Length(kind.min_length, longest, error=wanted)
                multiline = extra.get("multiline", False)
                return Text(
                    multiline=multiline, blank=not kind.min_length, validate=length, **options
                )
            case types.IntType():
                least = -LARGEST_NUMBER if kind.ge is None else kind.ge
                most = LARGEST_NUMBER if kind.le is None else kind.le
                bounds = validate.Range(least, most, error="Must be from {min} to {max}.")
                return WholeNumber(as_text=self.query, validate=bounds, **options)
            case types.BoolType():
                return Flag(**options)
            case types.LiteralType():
                return Word(kind.values, **options)
            case types.DateTimeType():
                return Instant(**options)
            case types.VarTupleType() | types.ListType():
                return Items(
                    self.field(kind.item_type), kind.min_length, kind.max_length, **options
                )
            case types.DictType():
                keys, values = self.field(kind.key_type), self.field(kind.value_type)
                return Pairs(keys, values, kind.max_length or MOST_KEYS, **options)
            case types.StructType():
                return fields.Nested(self._nested(kind.cls), **options)
            case types.AnyType():
                return fields.Raw(**{**options, "allow_none": True})
        raise TypeError(f"No field loads {kind}.")

    def _nested(self, kind: Any) -> Schema:
        class Nested(type(schema_for(kind, self.deck))):  # type: ignore[misc]
            makes = kind

            @post_load
            def make(self, data: dict[str, Any], **_: Any) -> Any:
                return kind(**data)

        return Nested()
