"""Where a recorded entry differs from the one that the rules give, and how to say so."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from sabacc.audit.findings import CheckFailure, quoted
from sabacc.model.canonical import canonical
from sabacc.model.types import HIDDEN
from sabacc.record.entries import Entry

ABSENT: Final = object()

_CHANCE: Final = frozenset(("card", "cards", "field", "dice", "entropy"))
_WORDS: Final = {"at": "time", "by": "sender", "for": "owner", "seq": "number", "type": "kind"}


class Difference(NamedTuple):
    path: tuple[str | int, ...]
    expected: Any
    recorded: Any

    @property
    def in_secret(self) -> bool:
        return self.path[0] == "secrets" and self.path[2:3] == ("value",)

    @property
    def is_unknowable(self) -> bool:
        """Whether one side is hidden from this reader, so that the two may well agree."""
        if self.in_secret and len(self.path) == 3:
            return self.expected is ABSENT or self.recorded is ABSENT
        typed_by_people = self.path[:2] in (("data", "table"), ("data", "entropy"))
        return self.expected == HIDDEN and isinstance(self.recorded, str) and not typed_by_people

    def fault(self, entry: Entry) -> CheckFailure:
        if self.in_secret:
            by_chance = "kept" not in self.path
        else:
            by_chance = self.path[0] == "data" and not _CHANCE.isdisjoint(self.path[1:2])
        expected, recorded = (
            "nothing" if side is ABSENT else quoted(side) for side in (self.expected, self.recorded)
        )
        problem = f"{self._subject()} should be {expected}, but the record has {recorded}"
        return CheckFailure("shuffle" if by_chance else "rules", entry, problem)

    def _subject(self) -> str:
        if len(self.path) == 1:
            name = str(self.path[0])
            return f"its {_WORDS.get(name, quoted(name))}"
        steps = self.path[3:] if self.in_secret else self.path[self.path[0] == "data" :]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
        return ("the secret " if self.in_secret else "") + quoted(place.removeprefix("."))


def differences(expected: Entry, entry: Entry) -> list[Difference]:
    """The differences that hidden values could explain, then the first real one, if any."""
    recorded = entry.copy()
    del recorded["game"], recorded["prev"], recorded["hash"]
    recorded.pop("signature", None)
    if entry["secrets"]:
        recorded["secrets"] = [
            {name: part for name, part in secret.items() if name not in ("commit", "salt")}
            for secret in entry["secrets"]
        ]
    found = []
    # The two are compared as JSON text, since in Python True == 1.
    if canonical(expected) != canonical(recorded):
        for difference in _walk((), expected, recorded):
            found.append(difference)
            if not difference.is_unknowable:
                break
    return found


def _walk(path: tuple[str | int, ...], expected: Any, recorded: Any) -> Iterator[Difference]:
    if isinstance(expected, dict) and isinstance(recorded, dict):
        for name in expected | recorded:
            yield from _walk((*path, name), expected.get(name, ABSENT), recorded.get(name, ABSENT))
    elif isinstance(expected, list | tuple) and isinstance(recorded, list | tuple):
        if len(expected) == len(recorded):
            for index, pair in enumerate(zip(expected, recorded, strict=True)):
                yield from _walk((*path, index), *pair)
        elif path == ("secrets",):
            # Report only how many: this reader may not be allowed to see the expected secrets.
            yield Difference(("number of secrets",), len(expected), len(recorded))
        else:
            yield Difference(path, expected, recorded)
    elif type(expected) is not type(recorded) or expected != recorded:
        yield Difference(path, expected, recorded)
