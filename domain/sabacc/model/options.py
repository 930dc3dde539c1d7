"""A rule set's options: their kinds, ranges and defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sabacc.model.refusal import Invalid, unknown
from sabacc.model.types import MAX_CHIPS

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Follows:
    """A default that is worked out from the options listed before it."""

    description: str
    value: Callable[[Options], Any]


@dataclass(frozen=True)
class Option(ABC):
    name: str
    description: str
    default: Any

    @abstractmethod
    def read(self, value: object) -> Any:
        """The value to pin. Raises ValueError, saying what it must be."""

    @abstractmethod
    def range(self) -> dict[str, Any]:
        """What may be chosen, for a client to show."""


def _whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


@dataclass(frozen=True)
class Flag(Option):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError("true or false")
        return value

    def range(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Number(Option):
    least: int = 0
    most: int = MAX_CHIPS
    nullable: bool = False

    def read(self, value: object) -> object:
        if _whole(value, self.least, self.most) or (self.nullable and value is None):
            return value
        or_null = ", or null" if self.nullable else ""
        raise ValueError(f"a whole number from {self.least} to {self.most}{or_null}")

    def range(self) -> dict[str, Any]:
        return {"type": "integer", "min": self.least, "max": self.most, "nullable": self.nullable}


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[str | int, ...]

    def read(self, value: object) -> object:
        value = value.strip().lower() if isinstance(value, str) else value
        if not any(type(value) is type(choice) and value == choice for choice in self.choices):
            listed = ", ".join(str(choice).lower() for choice in self.choices)
            raise ValueError(f"one of {listed}" if len(self.choices) > 1 else listed)
        return value

    def range(self) -> dict[str, Any]:
        return {"type": "choice", "choices": self.choices}


@dataclass(frozen=True)
class Fine(Option):
    POTS = ("hand_pot", "sabacc_pot")

    def read(self, value: object) -> object:
        if _whole(value, 0, MAX_CHIPS):
            return value
        if (
            isinstance(value, dict)
            and value.keys() == {"percent", "of"}
            and _whole(value["percent"], 0, 100)
            and value["of"] in self.POTS
        ):
            return dict(value)
        raise ValueError(
            'a number of chips, or {"percent": 0 to 100, "of": "hand_pot" or "sabacc_pot"}'
        )

    def range(self) -> dict[str, Any]:
        return {"type": "fine", "min": 0, "max": MAX_CHIPS, "choices": self.POTS}


def pin(options: Sequence[Option], chosen: Options) -> dict[str, Any]:
    """Every option's value: the chosen one, or else its default."""
    names = [option.name for option in options]
    for name in chosen:
        if name not in names:
            raise Invalid(f"options.{name[:64]}", unknown("option", name, names))
    pinned: dict[str, Any] = {}
    for option in options:
        value = chosen.get(option.name, option.default)
        try:
            pinned[option.name] = option.read(
                value.value(pinned) if isinstance(value, Follows) else value
            )
        except ValueError as wanted:
            raise Invalid(f"options.{option.name}", f"Must be {wanted}.") from None
    return pinned
