"""JSON as people's tools save it, read so that it can have only one meaning."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from typing import Any, Final, NamedTuple

import msgspec
from msgspec import Raw

from sabacc.audit.findings import quoted, shortened

LARGEST: Final = 2**53
DEEPEST: Final = 32
MOST_NAMES: Final = 100
# Of arrays and objects in one value. Decoded, each takes some forty times the room of its text.
MOST_CONTAINERS: Final = 150_000
CHUNK: Final = 1 << 16  # bytes

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


class SizeLimit(NamedTuple):
    """Of one value. Each item in it counts one, and a string, array or object counts two more."""

    length: int = 1 << 26  # bytes
    items: int = 1 << 26


ANY_SIZE: Final = SizeLimit()


class Unreadable(Exception):
    """The file is not what it should be. The message says how."""


class NotJson(Unreadable):
    pass


class RepeatedName(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"has the name {quoted(name)} twice in one object")


class _Name:
    """A member's name. It equals no other, so a name that is given twice is kept twice."""

    def __init__(self, text: str) -> None:
        self.text = text


def as_utf8(data: bytes) -> bytes:
    """A file's text in UTF-8, with no byte-order mark."""
    encoding, text = json.detect_encoding(data), io.BytesIO()
    if encoding == "utf-8":
        return data
    # In chunks, since the whole text as a string can take four times the room.
    chunks = (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))
    with reading():
        for chunk in codecs.iterdecode(chunks, encoding):
            text.write((chunk if text.tell() else chunk.lstrip("\ufeff")).encode())
    return text.getvalue()


@contextmanager
def reading() -> Iterator[None]:
    """Turns a fault in the file's JSON into Unreadable."""
    try:
        yield
    except RecursionError:
        raise Unreadable(f"The file nests more than {DEEPEST} levels deep.") from None
    except UnicodeError:
        raise NotJson("The file is cut off, or is not UTF-8 text. Save it as UTF-8.") from None
    except (msgspec.DecodeError, json.JSONDecodeError) as error:
        advice = "Save the whole reply, uncompressed."
        raise NotJson(f"The file is cut off, or is not valid JSON: {error}. {advice}") from None
    except ValueError as error:
        raise Unreadable(f"The file {error}.") from None


def members(document: bytes) -> dict[str, Raw]:
    """An object's members, each still a part of the file's text. Call it within `reading`."""
    names: list[_Name] = []

    def name(_: type, text: str) -> _Name:
        if len(names) == MOST_NAMES:
            raise Unreadable(f"The file has more than {MOST_NAMES} names at its top.")
        names.append(_Name(text))
        return names[-1]

    values = msgspec.json.decode(document, type=dict[_Name, Raw], dec_hook=name)
    return unique_names([(name.text, value) for name, value in values.items()])


def compact(value: Raw | bytes, limit: SizeLimit = ANY_SIZE) -> bytes:
    """One value as compact JSON, if it is within every limit. Call it within `reading`."""
    if len(value) > limit.length:
        raise ValueError(f"has a value of more than {limit.length:,} bytes")
    text = bytes(value)
    if len(text) > MOST_CONTAINERS:  # count before decoding, which takes far more memory
        bare, strings = _STRING.subn(b"", text)
        if _brackets(bare) > MOST_CONTAINERS:
            raise ValueError(f"has a value with more than {MOST_CONTAINERS:,} arrays and objects")
        if bare.count(b",") + 2 * (strings + _brackets(bare)) > limit.items:
            raise ValueError("has a value with more items than any event holds")
    parsed = _decoder.decode(text.decode())
    check_depth(text, parsed, DEEPEST)
    return msgspec.json.encode(parsed)


def values_in(text: bytes) -> Iterator[Any]:
    """The JSON values that follow one another in a small file. Call it within `reading`."""
    rest = text.decode().strip()
    while rest:
        value, end = _decoder.raw_decode(rest)
        rest = rest[end:].lstrip()
        yield value


def check_depth(text: bytes, value: Any, deepest: int) -> None:
    """Raises RecursionError if the value of this JSON text nests any deeper."""
    if _brackets(text) <= deepest:
        return
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(deepest):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return
    raise RecursionError


def _brackets(text: bytes) -> int:
    return text.count(b"{") + text.count(b"[")


def unique_names(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object, from its members. Raises RepeatedName."""
    members = dict(pairs)
    if len(members) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise RepeatedName(name)
            seen.add(name)
    return members


def _integer(text: str) -> int:
    return int(text) if len(text) < 16 else _whole_number(text)


def _whole_number(text: str) -> int:
    """Some tools write 5 as 5.0, or 1000 as 1e3."""
    try:
        number = Decimal(text)
        if number.copy_abs() <= LARGEST and number == int(number):
            return int(number)
    except InvalidOperation:
        pass
    raise ValueError(f"has the number {shortened(text, 30)}, which is not a whole one up to 2^53")


_decoder = json.JSONDecoder(
    object_pairs_hook=unique_names,
    parse_int=_integer,
    parse_float=_whole_number,
    parse_constant=_whole_number,
)
