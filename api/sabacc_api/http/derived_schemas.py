"""The schemas of plays and terms, derived from their types.

So a rule set that declares a play has declared its validation and its documentation too.
"""

from functools import cache
from typing import Any

import msgspec.inspect as types
from marshmallow import Schema
from msgspec import NODEFAULT

from sabacc.model.cards import Deck
from sabacc.model.types import Value
from sabacc_api.http.fields import (
    LARGEST_NUMBER,
    LONGEST_TEXT,
    Account,
    Card,
    Either,
    Field,
    Flag,
    Hex,
    Items,
    Nested,
    Pairs,
    Text,
    WholeNumber,
    Word,
)
from sabacc_api.http.loading import Strict

MOST_KEYS = 100  # where a type states no limit of its own


@cache
def schema_for(kind: type[Value], deck: Deck | None = None) -> type[Schema]:
    """Loads the fields of a value. With a deck, card codes are read as that deck's."""
    struct = types.type_info(kind)
    assert isinstance(struct, types.StructType)
    declared: dict[str, Any] = {}
    for field in struct.fields:
        options = {"required": field.required, "data_key": field.encode_name}
        if field.default not in (NODEFAULT, None):
            options["load_default"] = field.default
        declared[field.name] = _field(field.type, deck, {}, **options)
    schema = Strict.from_dict(declared, name=kind.__name__)
    schema.__doc__ = kind.__doc__
    return schema


def _field(kind: types.Type, deck: Deck | None, extra: dict[str, Any], **options: Any) -> Field:
    match kind:
        case types.Metadata():
            said = kind.extra_json_schema or {}
            words = {"about": said.get("description"), "documented_as": said.get("title")}
            options |= {name: text for name, text in words.items() if text}
            return _field(kind.type, deck, extra | (kind.extra or {}), **options)
        case types.UnionType():
            members = [m for m in kind.types if not isinstance(m, types.NoneType)]
            options["allow_none"] = kind.includes_none
            if len(members) == 1:
                return _field(members[0], deck, extra, **options)
            return Either(*(_field(member, deck, extra) for member in members), **options)
        case types.StrType() if deck and extra.get("card"):
            return Card(deck, **options)
        case types.StrType() if extra.get("account"):
            return Account(**options)
        case types.StrType() if digits := extra.get("hex"):
            return Hex(digits, **options)
        case types.StrType():
            least, most = kind.min_length or 0, kind.max_length or LONGEST_TEXT
            return Text(least, most, multiline=extra.get("multiline", False), **options)
        case types.IntType():
            least = -LARGEST_NUMBER if kind.ge is None else kind.ge
            return WholeNumber(least, LARGEST_NUMBER if kind.le is None else kind.le, **options)
        case types.BoolType():
            return Flag(**options)
        case types.LiteralType():
            return Word(kind.values, **options)
        case types.VarTupleType() | types.ListType():
            item = _field(kind.item_type, deck, {})
            return Items(item, kind.min_length or 0, kind.max_length, **options)
        case types.DictType():
            keys, values = _field(kind.key_type, deck, {}), _field(kind.value_type, deck, {})
            return Pairs(keys, values, kind.max_length or MOST_KEYS, **options)
        case types.StructType() if issubclass(kind.cls, Value):
            return Nested(schema_for(kind.cls, deck)(), kind.cls, **options)
        case types.AnyType():
            return Field(**{**options, "allow_none": True})
    raise TypeError(f"No field loads {kind}.")
