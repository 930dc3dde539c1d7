"""The base of every frozen value, and the small types that they are made of."""

from typing import Annotated, Any, Final

import msgspec
from msgspec.structs import replace

__all__ = [
    "HIDDEN",
    "MAX_CHIPS",
    "MAX_TABLE_CHIPS",
    "ActionJson",
    "CardCode",
    "Chips",
    "HandNumber",
    "Hidden",
    "Name",
    "OptionsJson",
    "RuleSetId",
    "SeatNumber",
    "Stack",
    "Total",
    "Value",
    "about",
    "replace",
]

MAX_CHIPS: Final = 10**12  # the most in one starting stack, ante or transfer
MAX_TABLE_CHIPS: Final = 10**15  # well inside the integers that JSON keeps exact

# Stands for a card or seed that the reader of a record may not see.
HIDDEN: Final = "?"

CardCode = Annotated[str, msgspec.Meta(extra={"card": True}, examples=["coins:7"])]
Chips = Annotated[int, msgspec.Meta(ge=1, le=MAX_CHIPS)]
HandNumber = Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=7)]
Stack = Annotated[int, msgspec.Meta(ge=0, le=MAX_CHIPS)]
Total = Annotated[int, msgspec.Meta(ge=0, le=MAX_TABLE_CHIPS)]

# A `title` names the schema in openapi.yaml that describes a value more exactly than its type.
ActionJson = Annotated[dict[str, Any], msgspec.Meta(title="Action")]
OptionsJson = Annotated[dict[str, Any], msgspec.Meta(title="Options")]
RuleSetId = Annotated[str, msgspec.Meta(title="RuleSetId")]


def about(description: str) -> msgspec.Meta:
    """Describes a field in openapi.yaml, as in `Annotated[int, about("…")]`."""
    return msgspec.Meta(description=description)


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A field at its default is left out of the record, so a new field changes no old event.

    msgspec spots a default by identity: use only None, False, 0 or an empty collection.
    """


class Hidden(Exception):
    """The rules needed a card or seed that this copy of the record does not show."""
