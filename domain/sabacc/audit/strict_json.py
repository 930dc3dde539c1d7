"""JSON as people's tools save it, read so that it can have only one meaning."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal, InvalidOperation
from typing import Any, Final, NoReturn

import msgspec

from sabacc.audit.findings import quoted, shortened

LARGEST: Final = 2**53
DEEPEST: Final = 32
MOST_NAMES: Final = 100
# Of arrays and objects in one value. Decoded, each takes some forty times the room of its text.
MOST_CONTAINERS: Final = 150_000
CHUNK: Final = 1 << 16  # bytes
LONGEST: Final = 1 << 26  # characters
# An error this near the window's end may be only a token cut in two, such as a surrogate pair.
LONGEST_TOKEN: Final = 16

# Called often, so that a server can let other requests run.
Pause = Callable[[], object]

_space = re.compile(r"[ \t\r\n]*")
_to_next_bracket = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+[^"]')
_last_token = re.compile(r'[^\s,:\[\]{}"]{0,12}\s*\Z')


class Unreadable(Exception):
    """The file is not what it should be. The message says how."""


class NotJson(Unreadable):
    pass


class RepeatedName(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"has the name {quoted(name)} twice in one object")


class Cursor:
    """Reads a JSON document piece by piece, so that little of it is in memory at once.

    One value may have up to `longest` characters.
    """

    def __init__(self, data: bytes, longest: int = LONGEST, pause: Pause = lambda: None) -> None:
        self._chunks, self._longest, self._pause = _decoded(data), longest, pause
        self._more = True
        self._line, self._column = 1, 0  # where the window begins
        self.text, self.at = "", 0
        if not self.peek():
            raise NotJson("The file is empty.")

    def peek(self) -> str:
        while True:
            if space := _space.match(self.text, self.at):
                self.at = space.end()
            if self.at < len(self.text) or not self._more:
                return self.text[self.at : self.at + 1]
            self._widen(1)

    def value(self) -> bytes:
        """The next value, as compact JSON."""
        self.peek()
        self._widen(CHUNK // 4)
        while (compact := self._value_in_window()) is None:
            seen = len(self.text) - self.at
            if seen >= self._longest:
                self._refuse(f"has more than {self._longest:,} characters")
            self._widen(min(4 * seen, self._longest))
        return compact

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item of an array or object, for the caller to read it."""
        self._take(opening)
        if self.peek() == closing:
            self.at += 1
            return
        yield
        while self._take(",", closing) == ",":
            self._pause()
            yield

    def names(self) -> Iterator[str]:
        """Stops before each value of an object."""
        seen: set[str] = set()
        for _ in self.items("{", "}"):
            if self.peek() != '"':
                self._broken("expecting a name in double quotes")
            name = msgspec.json.decode(self.value(), type=str)
            if name in seen:
                self._refuse(f"has the name {quoted(name)} twice in one object")
            if len(seen) == MOST_NAMES:
                self._refuse(f"has more than {MOST_NAMES} names at its top")
            seen.add(name)
            self._take(":")
            yield name

    def end(self) -> None:
        if self.peek():
            raise NotJson(f"The file goes on after its JSON has ended, {self._place()}.")

    def _value_in_window(self) -> bytes | None:
        """None if the value may run on past the window."""
        edge = len(self.text) - LONGEST_TOKEN
        if edge - self.at > MOST_CONTAINERS:
            self._count_containers()
        decoder = _decoder if edge - self.at < 4 * CHUNK else _new_decoder(self._pause)
        try:
            value, end = decoder.raw_decode(self.text, self.at)
            if self._more and end > edge:
                return None
            compact = msgspec.json.encode(value)
            check_depth(compact, value, DEEPEST)
        except json.JSONDecodeError as error:
            at = len(self.text) if error.msg.startswith("Unterminated") else error.pos
            if self._more and at > edge:
                return None
            self.at = at
            self._broken(error.msg.removesuffix(" at").lower())
        except RecursionError:
            self._refuse(f"nests more than {DEEPEST} levels deep")
        except UnicodeEncodeError:
            self._refuse("holds half of a surrogate pair, which is not text")
        except ValueError as error:
            if self._more and len(self.text) - self.at < self._longest:
                return None  # the window may end in the middle of a number
            self._refuse(str(error))
        self.at = end
        return compact

    def _count_containers(self) -> None:
        """Refuses a value that has too many arrays and objects, before any of them is built."""
        depth, count, at = 0, 0, self.at
        if self.text[at] not in "[{":
            return
        while bracket := _to_next_bracket.match(self.text, at):
            at = bracket.end()
            if self.text[at - 1] in "[{":
                depth, count = depth + 1, count + 1
                self._pause()
            elif not (depth := depth - 1):
                return
            if count > MOST_CONTAINERS:
                self._refuse(f"has more than {MOST_CONTAINERS:,} arrays and objects")

    def _widen(self, ahead: int) -> None:
        """Moves the window on until it holds so many characters past the cursor, or the end."""
        have = len(self.text) - self.at
        if have >= ahead or not self._more:
            return
        self._line, self._column = self._line_and_column()
        parts = [self.text[self.at :]]
        while have < ahead and self._more:
            self._pause()
            if (chunk := next(self._chunks, None)) is None:
                self._more = False
            else:
                parts.append(chunk)
                have += len(chunk)
        self.text, self.at = "".join(parts), 0

    def _take(self, *marks: str) -> str:
        mark = self.peek()
        if mark not in marks:
            self._broken("expecting " + " or ".join(map(repr, marks)))
        self.at += 1
        return mark

    def _broken(self, problem: str) -> NoReturn:
        self._widen(CHUNK // 4)
        if not self._more and _last_token.match(self.text, self.at):
            raise NotJson("The file is cut off: it ends in the middle of its JSON.") from None
        raise NotJson(f"The file is not valid JSON: {problem} {self._place()}.") from None

    def _refuse(self, problem: str) -> NoReturn:
        raise Unreadable(f"The file {problem}, in the value {self._place()}.") from None

    def _place(self) -> str:
        line, column = self._line_and_column()
        return f"at line {line}, column {column + 1}"

    def _line_and_column(self) -> tuple[int, int]:
        if breaks := self.text.count("\n", 0, self.at):
            return self._line + breaks, self.at - self.text.rfind("\n", 0, self.at) - 1
        return self._line, self._column + self.at


def _decoded(data: bytes) -> Iterator[str]:
    # JSON opens with ASCII, so its first bytes tell the encoding even with no byte-order mark.
    encoding = json.detect_encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), CHUNK):
        try:
            # Never final: a character that is cut in two is then reported as the cut that it is.
            text = decoder.decode(data[start : start + CHUNK])
        except UnicodeError as error:
            name, near = encoding.removesuffix("-sig").upper(), start + getattr(error, "start", 0)
            message = f"The file is not {name} text: it goes wrong near byte {near:,}."
            raise NotJson(f"{message} Save it as UTF-8, uncompressed.") from None
        yield text if start else text.lstrip("\ufeff")


def check_depth(text: bytes, value: Any, deepest: int) -> None:
    """Raises RecursionError if the value of this JSON text nests any deeper."""
    if text.count(b"{") + text.count(b"[") <= deepest:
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


def check_names(text: str) -> None:
    """Raises RepeatedName if an object in this valid JSON has a name twice."""
    _names_only.decode(text)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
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


def _new_decoder(pause: Pause | None = None) -> json.JSONDecoder:
    """With `pause`, it is slower, but pauses within one long value."""

    def pausing(hook: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return hook if pause is None else lambda parsed: (pause(), hook(parsed))[1]

    return json.JSONDecoder(
        object_pairs_hook=pausing(_object),
        parse_int=pausing(_integer),
        parse_float=pausing(_whole_number),
        parse_constant=_whole_number,
    )


_decoder = _new_decoder()
# It keeps no object and converts no number, so that it costs little memory and cannot fail on them.
_names_only = json.JSONDecoder(
    object_pairs_hook=lambda pairs: len(_object(pairs)), parse_int=len, parse_float=len
)
