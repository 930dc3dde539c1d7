"""An entry of a ranking: a name, and the pattern of cards that earns it."""

from collections.abc import Mapping
from string import capwords
from typing import Any, Final, NamedTuple

import msgspec

from sabacc.model.options import Options
from sabacc.model.refusal import Invalid
from sabacc.model.types import Value

Values = tuple[int, ...]

HOUSE_HAND_RULE: Final = "HOU-12"
PATTERN_FIELDS: Final = ("values", "sets", "run", "totals")


class BuiltIn(NamedTuple):
    """A hand that a ranking may list by its name alone."""

    rule: str
    words: str  # to follow "wins with"
    fields: Mapping[str, Any]


class Entry(Value, frozen=True):
    """An entry with a built-in hand's fields filled in. `rule` is the rule that defines it."""

    name: str
    rule: str
    title: str | None = None
    values: tuple[Values, ...] = ()
    sets: Values = ()
    run: int = 0
    totals: Values = ()
    sylops: int = 0
    extras: bool = False
    cards: int | None = None
    one_sign: bool = False
    counts_as: int | None = None
    wins_pot: bool | None = None

    @property
    def details(self) -> dict[str, Any]:
        """A shown hand keeps the table's title for it, since the options may change later."""
        return {"title": self.title} if self.title else {}


def entry_from(written: str | Mapping[str, Any], built_ins: Mapping[str, BuiltIn]) -> Entry:
    """The entry for an item of `ranking`. A built-in hand whose cards change loses its rule."""
    fields = {"name": written} if isinstance(written, str) else dict(written)
    if (built_in := built_ins.get(fields["name"])) is None:
        return msgspec.convert({**fields, "rule": HOUSE_HAND_RULE}, Entry)
    inherited = dict(built_in.fields)
    if fields.keys() & PATTERN_FIELDS - inherited.keys():
        # A pattern of another kind replaces the built-in one, with the sylops that it had.
        inherited = {"extras": inherited.get("extras", False)}
    labels = {name: fields[name] for name in ("name", "title", "wins_pot") if name in fields}
    entry = msgspec.convert({**inherited, **fields, "rule": built_in.rule}, Entry)
    unchanged = msgspec.convert({**built_in.fields, **labels, "rule": built_in.rule}, Entry)
    return entry if entry == unchanged else msgspec.structs.replace(entry, rule=HOUSE_HAND_RULE)


def impossible(index: int, entry: Entry, cause: str, part: str = "") -> Invalid:
    """The error for the ranking's entry at `index`, or a part of it, that no cards can make."""
    return Invalid(f"options.ranking.{index}{part}", f"No cards can make {entry.name!r}: {cause}.")


def titles_in(options: Options) -> dict[str, str]:
    """The titles that a table has given its hands, by name."""
    hands = [hand for hand in options["ranking"] or () if isinstance(hand, dict)]
    return {hand["name"]: hand["title"] for hand in hands if "title" in hand}


def spelled_out(name: str) -> str:
    """The title of a hand that was given none: "twin_sun" is "Twin Sun"."""
    return capwords(name.replace("_", " ")).replace("Idiots ", "Idiot's ")
