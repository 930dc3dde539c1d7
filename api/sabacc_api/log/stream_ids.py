"""Games and tournaments share one log. A stream's id says which it is, even if it is damaged.

A game's is a UUID of version 4. A tournament's is as random, but of version 8, which RFC 9562
leaves for such uses.
"""

from typing import Any, Final
from uuid import uuid4

from sqlalchemy import ColumnElement, Text, cast, func

_VERSION_AT: Final = 14
_OF_TOURNAMENTS: Final = "8"

# `is_tournament` in raw SQL. Format it with a column's name.
NAMES_TOURNAMENT: Final = f"substr({{}}::text, {_VERSION_AT + 1}, 1) = '{_OF_TOURNAMENTS}'"


def new_game_id() -> str:
    return str(uuid4())


def new_tournament_id() -> str:
    text = str(uuid4())
    return text[:_VERSION_AT] + _OF_TOURNAMENTS + text[_VERSION_AT + 1 :]


def is_tournament(stream: str) -> bool:
    return stream[_VERSION_AT : _VERSION_AT + 1] == _OF_TOURNAMENTS


def names_tournament(stream: ColumnElement[Any]) -> ColumnElement[bool]:
    """`is_tournament`, in SQL."""
    return func.substr(cast(stream, Text), _VERSION_AT + 1, 1) == _OF_TOURNAMENTS
