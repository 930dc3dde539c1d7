"""A rule set's options: their kinds, ranges and defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sabacc.model.refusal import Invalid, unknown
from sabacc.model.types import MAX_CHIPS

Options = Mapping[str, Any]


class UnknownChoice(ValueError):
    """A name that is not in an option's closed list. A later release may have added it."""


class UnknownOption(Invalid):
    """An option, or a choice for one, that this release does not have."""


@dataclass(frozen=True)
class Follows:
    """A default that is worked out from the options listed before it."""

    description: str
    value: Callable[[Options], Any]


@dataclass(frozen=True)
class Option(ABC):
    """Its default is what the rule set did before the option existed, and never changes."""

    name: str
    description: str
    default: Any
    always_recorded: bool = field(default=False, kw_only=True)

    def default_in(self, options: Options) -> Any:
        """The default, given the options listed before this one."""
        default = self.default
        return self.read(default.value(options) if isinstance(default, Follows) else default)

    @abstractmethod
    def read(self, value: object) -> Any:
        """The value as the game stores it. Raises ValueError, saying what it must be."""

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
            raise UnknownChoice(f"one of {listed}" if len(self.choices) > 1 else listed)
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
            raise UnknownOption(f"options.{name[:64]}", unknown("option", name, names))
    pinned: dict[str, Any] = {}
    for option in options:
        try:
            pinned[option.name] = (
                option.read(chosen[option.name])
                if option.name in chosen
                else option.default_in(pinned)
            )
        except ValueError as wanted:
            error = UnknownOption if isinstance(wanted, UnknownChoice) else Invalid
            raise error(f"options.{option.name}", f"Must be {wanted}.") from None
    return pinned


def always_recorded(*options: Option) -> tuple[Option, ...]:
    """The options that a rule set was released with, which its records hold even at a default."""
    return tuple(replace(option, always_recorded=True) for option in options)


def as_recorded(options: Iterable[Option], pinned: Options) -> dict[str, Any]:
    """Leaves out each later option that is at its default, so that older releases can read it."""
    unused = {
        option.name
        for option in options
        if not option.always_recorded and pinned[option.name] == option.default_in(pinned)
    }
    return {name: value for name, value in pinned.items() if name not in unused}


def filled_in(options: Iterable[Option], recorded: Options) -> dict[str, Any]:
    """Puts back the options that `as_recorded` left out."""
    pinned = dict(recorded)
    for option in options:
        if not option.always_recorded and option.name not in pinned:
            pinned[option.name] = option.default_in(pinned)
    return pinned
