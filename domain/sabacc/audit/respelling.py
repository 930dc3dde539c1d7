"""Recognising an export that a JSON tool has respelled, which breaks its hashes innocently."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import product
from typing import Any, Final

from sabacc.model import timestamps
from sabacc.model.canonical import canonical
from sabacc.record.entries import Entry, entry_hash

# The most bytes that wrong guesses may hash in one audit, so that a forgery cannot make it slow.
GUESSING_BUDGET: Final = 2_000_000

_dotnet_date = re.compile(r"/Date\(([0-9]{1,15})(?:[+-][0-9]{4})?\)/").fullmatch


class Respelling:
    """Undoes respelled times and renormalised text in one export, where the hash proves it."""

    def __init__(self) -> None:
        self._budget = GUESSING_BUDGET
        self._originals: dict[str, str] = {}  # by its form in the file, each text proved so far

    def undo(self, entry: Any) -> tuple[Entry, str] | None:
        """The entry as it was hashed and what had been done to it, or None if no guess fits."""
        try:
            timed = _with_record_times(entry)
            for originals in self._guesses(timed):
                if self._budget <= 0:
                    break
                guess = _with_texts(timed, originals.get)
                if entry_hash(guess) == entry["hash"]:
                    self._originals |= originals
                    return _described(entry, timed, guess)
                self._budget -= len(canonical(guess))
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            pass  # the entry is wrong in some other way, which the chain check reports
        return None

    def _guesses(self, entry: Entry) -> Iterator[dict[str, str]]:
        """Each text may have been composed or decomposed, as players' keyboards differ."""
        if self._budget <= 0:
            return
        yield self._originals
        forms: dict[str, list[str]] = {}

        def note(text: str) -> None:
            composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
            if composed != decomposed:
                forms[text] = [composed, decomposed]

        _with_texts(entry, note)
        if forms:
            yield {text: both[1] for text, both in forms.items()}
            yield from (dict(zip(forms, each, strict=True)) for each in product(*forms.values()))


def _described(entry: Entry, timed: Entry, original: Entry) -> tuple[Entry, str] | None:
    changes = []
    if timed != entry:
        changes.append("respelled its times")
    if original != timed:
        changes.append("changed the Unicode form of its text")
    return (original, " and ".join(changes)) if changes else None


def _with_record_times(entry: Entry) -> Entry:
    data = entry["data"]
    if data.get("deadline") is not None:
        data = {**data, "deadline": _record_time(data["deadline"])}
    return {**entry, "at": _record_time(entry["at"]), "data": data}


def _record_time(written: str | int) -> str:
    """Reads any ISO 8601 time, milliseconds since 1970, or Windows PowerShell's `/Date(…)/`."""
    if isinstance(written, int):
        return timestamps.to_text(written)
    if dotnet := _dotnet_date(written):
        return timestamps.to_text(int(dotnet[1]))
    instant = datetime.fromisoformat(written.upper())
    zoned = instant.replace(tzinfo=instant.tzinfo or UTC)
    return timestamps.to_text(timestamps.from_datetime(zoned))


def _with_texts(value: Any, change: Callable[[str], str | None]) -> Any:
    """A copy of a JSON value, with each name and string outside ASCII changed, unless to None."""
    if isinstance(value, str):
        return value if value.isascii() else change(value) or value
    if isinstance(value, list):
        return [_with_texts(item, change) for item in value]
    if isinstance(value, dict):
        return {_with_texts(k, change): _with_texts(v, change) for k, v in value.items()}
    return value
