"""A table's own rule sheet, as data and as text to print."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final

from sabacc.events.narrator import capitalized, counted, listed
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section
from sabacc.model.table import Ends, Level, Table
from sabacc.model.types import OptionsJson, RuleSetId, Value, about, replace
from sabacc.play.game_end import check_ends, options_for_ends
from sabacc.play.option_changes import checked_levels, options_by_level
from sabacc.rulesets import RULESETS
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.house.stakes_sheet import amount, in_version_1
from sabacc.rulesets.presets import Preset, presets_for

LINE_WIDTH: Final = 80


class RuleSheet(Value, frozen=True):
    """The rules in plain words for exactly these `options`, with nothing that does not apply."""

    ruleset: RuleSetId
    preset: Annotated[str | None, about("The preset that has exactly these options, if any.")]
    title: str
    options: OptionsJson
    sections: list[SheetSection]


def rule_sheet(
    rules: RuleSet, chosen: Options, levels: Sequence[Level] = (), ends: Ends | None = None
) -> RuleSheet:
    """The sheet of a game that does not exist yet. Raises Invalid."""
    options = rules.pin(options_for_ends(rules, chosen, ends))
    check_ends(ends, options)
    levels = checked_levels(rules, options, levels, rules.version)
    changes = _changes(options, options_by_level(rules, options, levels))
    return _sheet(rules, options, [changes, _last_hand(ends)])


def sheet_of_game(table: Table, hand_in_play: bool, rules_version: int) -> RuleSheet:
    """For the hand in play, or else the next one. An ended game keeps that of its last hand."""
    rules, options = RULESETS[table.settings.ruleset], table.settings.options
    schedule = []
    if table.status != "ended":
        upcoming = rules.next_options(table)
        options = options if hand_in_play else upcoming
        later = options_by_level(rules, upcoming, table.later_levels)
        schedule = [(f"hand {table.hand + 1:,}", upcoming), *later]
    extras = [_changes(options, schedule), _clock(table.settings.turn_seconds)]
    extras.append(_last_hand(table.settings.ends))
    sheet = _sheet(rules, options, extras, funded=table.sabacc_pot > 0)
    if rules_version < 2:
        return replace(sheet, sections=[in_version_1(part) for part in sheet.sections])
    return sheet


def as_text(sheet: RuleSheet) -> str:
    deck = RULESETS[sheet.ruleset].deck
    lines = [sheet.title, "=" * len(sheet.title)]
    for part in sheet.sections:
        lines += ["", part.heading, "-" * len(part.heading)]
        for number, paragraph in enumerate(part.paragraphs):
            lines += [""] * bool(number) + _wrapped(paragraph)
        for number, item in enumerate(part.items, 1):
            marker = f"{number:2}. " if part.ordered else "  * "
            lines += _wrapped(f"{item.name}: {item.text}" if item.name else item.text, marker)
            if item.example:
                cards = listed(deck[card].name for card in item.example)
                lines += _wrapped(f"For example: {cards}.", " " * len(marker))
    return "\n".join([*lines, ""])


def _wrapped(text: str, marker: str = "") -> list[str]:
    indents: dict[str, Any] = {"initial_indent": marker, "subsequent_indent": " " * len(marker)}
    return textwrap.wrap(text, LINE_WIDTH, break_on_hyphens=False, **indents)


def _sheet(
    rules: RuleSet, options: dict[str, Any], extras: list[SheetSection], *, funded: bool = False
) -> RuleSheet:
    preset = next((p for p in presets_for(rules.id) if rules.pin(p.options) == options), None)
    title = rules.title + ", with house rules" * (options != rules.pin({}))
    parts = [*rules.sheet(options, funded=funded), *extras, *([_source(preset)] if preset else [])]
    sections = [part for part in parts if part.paragraphs or part.items]
    if preset:
        return RuleSheet(rules.id, preset.id, preset.name, options, sections)
    return RuleSheet(rules.id, None, title, options, sections)


def _source(preset: Preset) -> SheetSection:
    differences = [SheetItem(None, text) for text in preset.differences]
    differs = "This game differs from it in some ways." * bool(differences)
    return section("source", "Source", f"{preset.source}.", differs, items=differences)


def _clock(seconds: int | None) -> SheetSection:
    if seconds is None:
        return section("clock", "The clock")
    units = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
    time = next(counted(seconds // size, unit) for size, unit in units if not seconds % size)
    text = f"You have {time} for each turn. After that the server plays it, and spends no chips."
    return section("clock", "The clock", text)


def _last_hand(ends: Ends | None) -> SheetSection:
    match ends:
        case Ends(hands=int(hands)):
            when = f"after {counted(hands, 'hand')}, not counting any that is voided"
        case Ends(minutes=int(minutes)):
            when = f"with the first hand to finish after {counted(minutes, 'minute')} of play"
        case Ends(players=int(players)):
            when = f"when it is down to {counted(players, 'player')}"
        case _:
            return section("last_hand", "The last hand")
    return section("last_hand", "The last hand", f"The game ends {when}.")


def _changes(options: Options, schedule: Sequence[tuple[str, Options]]) -> SheetSection:
    def items(before: Options) -> Iterator[SheetItem]:
        for start, after in schedule:
            changed = [_named(name, new) for name, new in after.items() if new != before[name]]
            if changed:
                text = "; ".join(changed)
                yield SheetItem(f"From {start}", f"{capitalized(text)}.")
            before = after

    return section("levels", "Changes to come", items=items(options))


def _named(name: str, value: Any) -> str:
    return f"{name.replace('_', ' ')} {_in_words(value)}"


def _in_words(value: Any) -> str:
    match value:
        case None | []:
            return "none"
        case bool():
            return "on" if value else "off"
        case int():
            return f"{value:,}"
        case list() | tuple():
            return f"({', '.join(map(_in_words, value))})"
        case {"percent": _}:
            return amount(value)
        case dict():
            return f"({', '.join(_named(*each) for each in value.items())})"
    return str(value).replace("_", " ")
