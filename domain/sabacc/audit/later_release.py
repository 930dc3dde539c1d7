"""Recognising what a later release may have written, so that an honest server is not accused."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from sabacc.audit.findings import quoted
from sabacc.engine import commands_of
from sabacc.model.misfit import Misfit, misfit
from sabacc.model.options import UnknownOption
from sabacc.model.table import MAX_LEVELS, Level
from sabacc.play.command import Command
from sabacc.play.option_changes import checked_levels
from sabacc.record.codec import event_fields, read_event
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS, RULESETS


def advice(entry: Entry, unknown: str) -> str:
    return (
        f"Event {entry['seq']} uses {unknown}, which this release does not know."
        " To follow it, use a later release."
    )


def unknown_rules(entry: Entry, may_be_another_rule_set: bool) -> str | None:
    """The rule set or version that a game's or a hand's first event names, if it is unknown."""
    match entry["type"], entry["data"]:
        case "game_created" | "hand_started", {"table": {"settings": {"ruleset": str(name)}}}:
            rules, version = RULESETS.get(name), entry["data"].get("rules_version")
            if rules is None and may_be_another_rule_set:
                return f"the rule set {quoted(name)}"
            if rules and type(version) is int and version > rules.version:
                return f"version {quoted(version)} of the rules"
    return None


def first_unknown(entries: Iterable[Entry]) -> tuple[Entry, str] | None:
    """The first entry with an unknown event, command, option, field or choice, and which."""
    for entry in entries:
        for find in (_unknown_event, _unknown_command, _unknown_option):
            # An entry that is broken in any other way is no sign of a later release.
            with suppress(Exception):
                if unknown := _caught(find, entry):
                    return entry, unknown
    return None


def _caught(find: Callable[[Entry], str | None], entry: Entry) -> str | None:
    try:
        return find(entry)
    except UnknownOption as error:
        return f"a new option or choice at {quoted(error.field)}"


def _unknown_event(entry: Entry) -> str | None:
    if entry["type"] not in EVENTS:
        return f"the event {quoted(entry['type'])}"
    match misfit(EVENTS[entry["type"]], event_fields(entry)):
        case Misfit(path, "unknown field"):
            return f"the field {quoted(path[-1])}"
        case Misfit(_, "unknown choice", value):
            return f"the value {quoted(value)}"
    read_event(entry)
    return None


def _unknown_command(entry: Entry) -> str | None:
    fields = entry.get("command", {})
    if not isinstance(kind := fields.get("type"), str):
        return None
    commands: list[type[Command]] = [
        known[kind] for known in map(commands_of, RULESETS.values()) if kind in known
    ]
    if not commands:
        return f"the command {quoted(kind)}"
    if fields.get("secret"):
        fields = entry["secrets"][-1]["value"]
    # Rule sets can have different plays of one name, so a field is unknown only if none has it.
    names = {name for command in commands for name in command.__struct_encode_fields__}
    extra = sorted(fields.keys() - names - {"type"})
    return f"the field {quoted(extra[0])}" if extra else None


def _unknown_option(entry: Entry) -> None:
    match entry["data"]:
        case {"table": {"settings": {"ruleset": str(name), "options": dict(options)}} as table}:
            rules, levels = RULESETS[name], table.get("levels", [])[:MAX_LEVELS]
            version = entry["data"].get("rules_version", 1)
            pinned = rules.pin(options, version)
            checked_levels(rules, pinned, msgspec.convert(levels, list[Level]), version)
        case {"ruleset": str(name), "options": dict(options)}:
            rules = RULESETS[name]
            # The command may name an option at its default, which the event leaves out.
            rules.pin({**options, **entry["command"]["options"]})
