"""Why a command or an input is refused."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

from sabacc.model.types import Value

Code = Literal[
    "invalid", "forbidden", "not_found", "conflict", "stale", "not_your_turn", "illegal_action"
]


class Refusal(Value, frozen=True):
    code: Code
    message: str
    rule: str | None = None
    field: str | None = None


class Invalid(Exception):
    """Input that no state of the game could make right."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message

    def refusal(self) -> Refusal:
        return Refusal("invalid", self.message, field=self.field)


def illegal(rule: str, advice: str) -> Refusal:
    return Refusal("illegal_action", f"{advice} ({rule}).", rule)


def conflict(message: str) -> Refusal:
    return Refusal("conflict", message)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Says that a name is not known, and which known one is nearest."""
    name = name[:64]
    nearest = get_close_matches(name.lower(), list(known), n=1, cutoff=0)
    return f"Unknown {kind} {name!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else "")
