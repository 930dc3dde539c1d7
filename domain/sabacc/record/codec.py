"""Typed events and commands to entries, and back."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Final

import msgspec

from sabacc.commands.accounts import Ciphertext
from sabacc.commands.create import CreateGame
from sabacc.engine import commands_of
from sabacc.events.base import Event, evolve
from sabacc.events.game import GameCreated, HandStarted
from sabacc.events.options import OptionsChanged
from sabacc.model import timestamps
from sabacc.model.options import as_recorded, filled_in
from sabacc.model.state import BLANK, State
from sabacc.model.types import Hidden, replace
from sabacc.play.command import CommandEnvelope
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS, RULESETS, rules_of

HOLD_A_SEED: Final = ("game_created", "hand_started", "seed_replaced")
_commands_of = cache(commands_of)


def write_event(event: Event) -> tuple[str, dict[str, Any], list[dict[str, Any]]]:
    data = msgspec.to_builtins(event, str_keys=True)
    if isinstance(event, GameCreated | HandStarted):
        settings = event.table.settings
        options = as_recorded(RULESETS[settings.ruleset].options, settings.options)
        data["table"]["settings"]["options"] = options
    elif isinstance(event, OptionsChanged):
        data["options"] = as_recorded(RULESETS[event.ruleset].options, event.options)
    return data.pop("type"), data, list(data.pop("secrets", ()))


def write_command(before: State, envelope: CommandEnvelope, entry: Entry) -> None:
    """Adds the command to an append's first entry. Secret fields go in its last secret."""
    command = envelope.command
    if isinstance(command, CreateGame):
        entry["command"] = {"type": command.kind()}  # the event says all the rest
        if command.ciphertexts:
            entry["command"]["ciphertexts"] = list(command.ciphertexts)
        return
    fields = msgspec.to_builtins(command)
    if command.SECRET and len(fields) > 1:
        entry["command"] = {"type": fields.pop("type"), "secret": True}
        player = before.table.seats[int(envelope.by)].player
        hand = before.table.hand if command.SECRET == "hand" else None
        entry["secrets"].append({"for": player, "hand": hand, "value": fields})
    else:
        entry["command"] = fields


def event_fields(entry: Entry) -> dict[str, Any]:
    fields: dict[str, Any] = entry["data"]
    secrets = entry["secrets"]
    if secrets and entry.get("command", {}).get("secret"):
        secrets = secrets[:-1]
    return {**fields, "secrets": secrets} if secrets else fields


def read_event(entry: Entry) -> Event:
    """Whatever the record leaves out gets the value that it had before it existed."""
    event = msgspec.convert(event_fields(entry), EVENTS[entry["type"]], str_keys=True)
    if isinstance(event, OptionsChanged):
        return replace(event, options=filled_in(RULESETS[event.ruleset].options, event.options))
    return _with_every_option(event) if isinstance(event, GameCreated | HandStarted) else event


def _with_every_option(event: GameCreated | HandStarted) -> Event:
    table, settings = event.table, event.table.settings
    options = filled_in(RULESETS[settings.ruleset].options, settings.options)
    return replace(event, table=replace(table, settings=replace(settings, options=options)))


def read_envelope(before: State, entry: Entry) -> CommandEnvelope:
    """The command whose append starts at this entry. Raises Hidden if its fields are secret."""
    event = read_event(entry) if entry["type"] in HOLD_A_SEED else None
    fields = entry["command"]
    by, at = entry["by"], timestamps.from_text(entry["at"])
    if type(event) is GameCreated:
        made = event.apply(BLANK)
        command, seeds = CreateGame.that_made(made), (made.next_seed, made.game_seed or "")
        if "ciphertexts" in fields:
            ciphertexts = msgspec.convert(fields["ciphertexts"], tuple[Ciphertext | None, ...])
            command = replace(command, ciphertexts=ciphertexts)
        return CommandEnvelope(command, by, at, *seeds, rules_version=event.rules_version)
    if (fields := command_fields(entry)) is None:
        raise Hidden
    envelope = CommandEnvelope(
        msgspec.convert(fields, _commands_of(rules_of(before))[fields["type"]]), by, at
    )
    if event is not None:
        envelope = replace(envelope, seed=event.apply(before).next_seed)
    return envelope


def command_fields(entry: Entry) -> dict[str, Any] | None:
    """The command that an append's first entry records, or None if its fields are hidden."""
    fields: dict[str, Any] = entry["command"]
    if not fields.get("secret"):
        return fields
    secret = entry["secrets"][-1]
    return {**secret["value"], "type": fields["type"]} if "value" in secret else None


def blank_before(entry: Entry) -> State:
    """What to apply a first entry to. It must create the game or start a hand."""
    return replace(BLANK, seq=entry["seq"] - 1)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    """Applies entries to a state. With no state, the first must create the game or start a hand."""
    entry = None
    for entry in entries:
        state = evolve(state or blank_before(entry), read_event(entry))
    return replace(state, head=entry["hash"]) if state and entry else state or BLANK
