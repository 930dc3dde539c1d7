"""JSON as people's tools save it, read so that it can have only one meaning."""

import codecs
import json
import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any, Final, NoReturn

import msgspec

from domain.audit.notes import quoted, shortened

LARGEST: Final = 2**53
DEEPEST: Final = 32

_space = re.compile(r"[ \t\r\n]*")
_last_token = re.compile(r'[^\s,:\[\]{}"]{0,12}\s*\Z')


class Unreadable(Exception):
    """The file is not what it should be. The message says how."""


class Cursor:
    """Walks a document's outer levels, so that a long array is never all in memory as objects."""

    def __init__(self, data: bytes) -> None:
        self.text = _text(data)
        self.at = 0
        if not self.peek():
            raise Unreadable("The file is empty.")

    def peek(self) -> str:
        if space := _space.match(self.text, self.at):
            self.at = space.end()
        return self.text[self.at : self.at + 1]

    def value(self) -> bytes:
        """The next value, as compact JSON."""
        self.peek()
        try:
            value, end = _decoder.raw_decode(self.text, self.at)
            compact = msgspec.json.encode(value)
            if compact.count(b"{") + compact.count(b"[") > DEEPEST:
                _check_depth(value)
        except json.JSONDecodeError as error:
            self.at = len(self.text) if error.msg.startswith("Unterminated") else error.pos
            self._broken(error.msg.removesuffix(" at").lower())
        except RecursionError:
            self._refuse(f"nests more than {DEEPEST} levels deep")
        except UnicodeEncodeError:
            self._refuse("holds half of a surrogate pair, which is not text")
        except ValueError as error:
            self._refuse(str(error))
        self.at = end
        return compact

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item of an array or object, for the caller to read it."""
        self._take(opening)
        if self.peek() == closing:
            self.at += 1
            return
        yield
        while self._take(",", closing) == ",":
            yield

    def names(self) -> Iterator[str]:
        """Stops before each value of an object."""
        seen = set()
        for _ in self.items("{", "}"):
            if self.peek() != '"':
                self._broken("expecting a name in double quotes")
            name = msgspec.json.decode(self.value(), type=str)
            if name in seen:
                self._refuse(f"has the name {quoted(name)} twice in one object")
            seen.add(name)
            self._take(":")
            yield name

    def end(self) -> None:
        if self.peek():
            raise Unreadable(f"The file goes on after its JSON has ended, {self._place()}.")

    def _take(self, *marks: str) -> str:
        mark = self.peek()
        if mark not in marks:
            self._broken("expecting " + " or ".join(map(repr, marks)))
        self.at += 1
        return mark

    def _broken(self, problem: str) -> NoReturn:
        if _last_token.match(self.text, self.at):
            raise Unreadable("The file is cut off: it ends in the middle of its JSON.") from None
        raise Unreadable(f"The file is not valid JSON: {problem} {self._place()}.") from None

    def _refuse(self, problem: str) -> NoReturn:
        raise Unreadable(f"The file {problem}, in the value {self._place()}.") from None

    def _place(self) -> str:
        line = self.text.count("\n", 0, self.at) + 1
        column = self.at - self.text.rfind("\n", 0, self.at)
        return f"at line {line}, column {column}"


def _text(data: bytes) -> str:
    # JSON opens with ASCII, so its first bytes tell the encoding even with no byte-order mark.
    encoding = json.detect_encoding(data)
    try:
        # Not final: a character that is cut in two is then reported as the cut that it is.
        return codecs.getincrementaldecoder(encoding)().decode(data).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        name = encoding.removesuffix("-sig").upper()
        message = f"The file is not {name} text: byte {error.start:,} is wrong."
        raise Unreadable(f"{message} Save it as UTF-8, uncompressed.") from None


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return
    raise RecursionError


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise ValueError(f"has the name {quoted(name)} twice in one object")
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
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_float=_whole_number,
    parse_constant=_whole_number,
)
