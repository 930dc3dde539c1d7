"""A rule set's options: their kinds, ranges and defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sabacc.model.refusal import Invalid, unknown
from sabacc.model.spelling import name_meant
from sabacc.model.types import MAX_CHIPS

Options = Mapping[str, Any]

CHIPS_SCHEMA = {"type": "integer", "minimum": 0, "maximum": MAX_CHIPS}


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

    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of a value. A part with a `title` is published under that name."""

    @abstractmethod
    def in_words(self) -> str:
        """What may be chosen, in a few words of Markdown."""


def is_whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


@dataclass(frozen=True)
class Flag(Option):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError("true or false")
        return value

    def range(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def in_words(self) -> str:
        return "true, false"


@dataclass(frozen=True)
class Number(Option):
    least: int = 0
    most: int = MAX_CHIPS
    nullable: bool = False

    def read(self, value: object) -> object:
        if is_whole(value, self.least, self.most) or (self.nullable and value is None):
            return value
        or_null = ", or null" if self.nullable else ""
        raise ValueError(f"a whole number from {self.least} to {self.most}{or_null}")

    def range(self) -> dict[str, Any]:
        return {"type": "integer", "min": self.least, "max": self.most, "nullable": self.nullable}

    def schema(self) -> dict[str, Any]:
        kind = ["integer", "null"] if self.nullable else "integer"
        return {"type": kind, "minimum": self.least, "maximum": self.most}

    def in_words(self) -> str:
        most = "or more" if self.most == MAX_CHIPS else f"to {self.most}"
        return f"{self.least} {most}" + (", null" if self.nullable else "")


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[str | int, ...]

    def read(self, value: object) -> object:
        if isinstance(value, str) and value not in self.choices:
            value = name_meant(value, [c for c in self.choices if isinstance(c, str)]) or value
        if not any(type(value) is type(choice) and value == choice for choice in self.choices):
            listed = ", ".join(str(choice).lower() for choice in self.choices)
            raise UnknownChoice(f"one of {listed}" if len(self.choices) > 1 else listed)
        return value

    def range(self) -> dict[str, Any]:
        return {"type": "choice", "choices": self.choices}

    def schema(self) -> dict[str, Any]:
        kind = {str: "string", int: "integer", bool: "boolean"}[type(self.choices[0])]
        return {"type": kind, "enum": list(self.choices)}

    def in_words(self) -> str:
        return ", ".join(f"`{c}`" if isinstance(c, str) else str(c).lower() for c in self.choices)


@dataclass(frozen=True)
class Fine(Option):
    POTS = ("hand_pot", "sabacc_pot")

    def read(self, value: object) -> object:
        if is_whole(value, 0, MAX_CHIPS):
            return value
        if (
            isinstance(value, dict)
            and value.keys() == {"percent", "of"}
            and is_whole(value["percent"], 0, 100)
            and value["of"] in self.POTS
        ):
            return dict(value)
        raise ValueError(
            'a number of chips, or {"percent": 0 to 100, "of": "hand_pot" or "sabacc_pot"}'
        )

    def range(self) -> dict[str, Any]:
        return {"type": "fine", "min": 0, "max": MAX_CHIPS, "choices": self.POTS}

    def schema(self) -> dict[str, Any]:
        share = {
            "title": "ShareOfPot",
            "type": "object",
            "description": "A fine that is a percentage, rounded up.",
            "properties": {
                "percent": {"type": "integer", "minimum": 0, "maximum": 100},
                "of": {"type": "string", "enum": list(self.POTS)},
            },
            "required": ["percent", "of"],
            "additionalProperties": False,
        }
        return {"anyOf": [CHIPS_SCHEMA, share]}

    def in_words(self) -> str:
        return "a fine"


@dataclass(frozen=True)
class Structured(Option):
    """An option whose value is a list or an object. Its errors name the entry at fault."""

    def range(self) -> dict[str, Any]:
        schema = self.schema()
        return {"type": "list" if schema.get("type") == "array" else "structure", "schema": schema}

    def invalid(self, entry: str, message: str) -> Invalid:
        """The error to raise for an entry, which is a path such as ".2" or ".draw"."""
        return Invalid(f"options.{self.name}{entry}", message)

    def one_of(self, names: Collection[str], value: object, entry: str, kind: str) -> str:
        """Reads a name from a closed list, to which a later release may add."""
        if not isinstance(value, str):
            raise self.invalid(entry, f"Must be one of {', '.join(names)}.")
        if (name := value if value in names else name_meant(value, names)) is None:
            raise UnknownOption(f"options.{self.name}{entry}", unknown(kind, value, names))
        return name


def pin(
    options: Sequence[Option], chosen: Options, before: Options | None = None
) -> dict[str, Any]:
    """Every option's value: the chosen one, or else its default.

    A value that is carried over from the pinned options `before` is not read again, since a long
    ranking would be read once for each level.
    """
    names = [option.name for option in options]
    for name in chosen:
        if name not in names:
            raise UnknownOption(f"options.{name[:64]}", unknown("option", name, names))
    pinned: dict[str, Any] = {}
    for option in options:
        if before and option.name in chosen and chosen[option.name] is before[option.name]:
            pinned[option.name] = before[option.name]
            continue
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


def carried_over(options: Iterable[Option], pinned: Options) -> dict[str, Any]:
    """The choices that a change starts from: all but those that still follow another (HOU-27)."""
    return {
        option.name: pinned[option.name]
        for option in options
        if not isinstance(option.default, Follows)
        or pinned[option.name] != option.default_in(pinned)
    }


def after_changes(options: Sequence[Option], pinned: Options, changes: Options) -> dict[str, Any]:
    """Every option's value after changes that have already been checked."""
    return pin(options, carried_over(options, pinned) | dict(changes), pinned)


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
