"""Why a command or an input is refused."""

from collections.abc import Iterable
from typing import Final, Literal

from sabacc.model.spelling import LONGEST_NAME, near_name
from sabacc.model.types import Value

MOST_NAMES_LISTED: Final = 20

Code = Literal[
    "invalid",
    "forbidden",
    "unsigned",
    "not_found",
    "conflict",
    "stale",
    "not_your_turn",
    "illegal_action",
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
    """Says that a name is not known. It suggests a near one, or else lists them if they are few."""
    names = list(known)
    message = f"Unknown {kind} {name[:LONGEST_NAME]!r}."
    if near := near_name(name, names):
        return f"{message} Did you mean {near!r}?"
    if 0 < len(names) <= MOST_NAMES_LISTED:
        return f"{message} Must be one of {', '.join(names)}."
    return message
