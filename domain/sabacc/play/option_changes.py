"""Changing a game's options between hands, by the host or on a schedule (HOU-27, HOU-28)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

import msgspec

from sabacc.model.options import Options, after_changes, as_recorded, carried_over
from sabacc.model.refusal import Invalid
from sabacc.model.table import Level, Table
from sabacc.model.types import replace
from sabacc.play.rules import Rules

# Every hand's first event carries the levels that are still to come.
LARGEST_LEVELS: Final = 32_000  # bytes of JSON


def checked_change(
    rules: Rules, options: Options, changes: Options, after_first_deal: bool, version: int
) -> dict[str, Any]:
    """Every option's value after the changes. Raises Invalid."""
    changed = rules.pin(carried_over(rules.options, options) | dict(changes), version, options)
    if after_first_deal and changed.get("game_ends") != options.get("game_ends"):
        message = f"The first deal fixes this option, at {options['game_ends']} (HOU-26)."
        raise Invalid("options.game_ends", message)
    return changed


def checked_levels(
    rules: Rules, options: Options, levels: Sequence[Level], version: int
) -> tuple[Level, ...]:
    """The levels with their values as a game stores them. Raises Invalid for the first bad one."""
    if levels and rules.options_fixed:
        raise Invalid("levels", f"{rules.title} has no levels (HOU-28).")
    checked: list[Level] = []
    size = 0
    for index, level in enumerate(levels):
        with _naming_level(index):
            _check_start(level, checked[-1] if checked else None)
            options = checked_change(rules, options, level.options, level.from_hand != 1, version)
        checked.append(replace(level, options={name: options[name] for name in level.options}))
        size += len(msgspec.json.encode(checked[-1]))
        if size > LARGEST_LEVELS:
            message = (
                f"With this one the levels pass their limit, {LARGEST_LEVELS:,} bytes of JSON."
            )
            raise Invalid(f"levels.{index}", message)
    return tuple(checked)


def _check_start(level: Level, before: Level | None) -> None:
    if (level.from_hand is None) == (level.from_minute is None):
        raise Invalid("from_hand", "Give a level either from_hand or from_minute (END-3).")
    name = "from_hand" if level.from_hand else "from_minute"
    if before and getattr(before, name) is None:
        message = f"The level before is from {before.start}, and a schedule uses one unit (END-3)."
        raise Invalid(name, message)
    if before and getattr(level, name) <= getattr(before, name):
        raise Invalid(name, f"Must come after the level before, which is from {before.start}.")


def options_by_level(
    rules: Rules, options: Options, levels: Sequence[Level]
) -> list[tuple[str, dict[str, Any]]]:
    """Each checked level's start, with every option's value from then on."""
    schedule = []
    for level in levels:
        options = after_changes(rules.options, options, level.options)
        schedule.append((level.start, options))
    return schedule


def with_next_options(rules: Rules, table: Table) -> Table:
    """The table as the next deal takes it over, with any level and the host's changes in force."""
    before, after = table.settings.options, rules.next_options(table)
    if after is before:
        return table
    # An option that both records leave out may be one that a later release has added.
    recorded = as_recorded(rules.options, before) | as_recorded(rules.options, after)
    return replace(
        table,
        settings=replace(table.settings, options=after),
        levels=table.later_levels,
        changed_options=None,
        replaced_options={name: before[name] for name in recorded if before[name] != after[name]},
    )


@contextmanager
def _naming_level(index: int) -> Iterator[None]:
    try:
        yield
    except Invalid as invalid:
        raise type(invalid)(f"levels.{index}.{invalid.field}", invalid.message) from None
