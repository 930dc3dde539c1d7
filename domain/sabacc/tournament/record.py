"""A tournament's events and commands to entries, and back. Entries are as a game's are."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import msgspec

from sabacc.events.game import seed_in
from sabacc.model import timestamps
from sabacc.model.table import Citation
from sabacc.model.types import HIDDEN, replace
from sabacc.model.view import Line
from sabacc.play.command import CommandEnvelope
from sabacc.record.entries import NO_HASH, Entry, Signer
from sabacc.record.seal import seal_drafts
from sabacc.tournament.engine import COMMANDS, Decision
from sabacc.tournament.events import (
    EVENTS,
    EntrantEntered,
    TableDrawn,
    TournamentCreated,
    TournamentEvent,
    evolve,
)
from sabacc.tournament.state import BLANK, Tournament
from sabacc.tournament.terms import CreateTournament, NewEntrant


def draft(before: Tournament, envelope: CommandEnvelope, decision: Decision) -> list[Entry]:
    """A command's entries without salts, hashes or signature. An entry's `hand` is the round."""
    shared = {
        "hand": decision.state.round,
        "at": timestamps.to_text(envelope.at),
        "by": envelope.by,
    }
    entries = []
    for seq, event in enumerate(decision.events, before.seq + 1):
        data = msgspec.to_builtins(event, str_keys=True)
        kind, secrets = data.pop("type"), list(data.pop("secrets", ()))
        entries.append({"seq": seq, "type": kind, "data": data, "secrets": secrets, **shared})
    command = envelope.command
    creates = isinstance(command, CreateTournament)  # its events say all the rest
    entries[0]["command"] = {"type": command.kind()} if creates else msgspec.to_builtins(command)
    return entries


def seal(
    id: str,
    before: Tournament,
    envelope: CommandEnvelope,
    decision: Decision,
    signer: Signer,
    random_bytes: Callable[[int], bytes],
) -> list[Entry]:
    """The entries to append for one command. `replay` them for a state that has their hashes."""
    drafts = draft(before, envelope, decision)
    return seal_drafts(id, before.head or NO_HASH, drafts, signer, random_bytes)


def read_event(entry: Entry) -> TournamentEvent:
    fields = entry["data"] | ({"secrets": entry["secrets"]} if entry["secrets"] else {})
    return msgspec.convert(fields, EVENTS[entry["type"]], str_keys=True)


def read_envelope(append: Sequence[Entry]) -> CommandEnvelope:
    """The command that brought about these entries."""
    first, event = append[0], read_event(append[0])
    seed = seed_in(secrets[0]) if (secrets := getattr(event, "secrets", ())) else HIDDEN
    by, at = first["by"], timestamps.from_text(first["at"])
    if isinstance(event, TournamentCreated):
        entered = (each for each in map(read_event, append[1:]) if isinstance(each, EntrantEntered))
        entrants = tuple(NewEntrant(each.name, each.bot, each.ciphertext) for each in entered)
        made = msgspec.to_builtins(CreateTournament.that_made(event.terms, entrants))
        # Converting it holds it to the limits of a command that a host sends.
        creation = msgspec.convert(made, CreateTournament)
        return CommandEnvelope(creation, by, at, seed, rules_version=event.terms.rules_version)
    command = msgspec.convert(first["command"], COMMANDS[first["command"]["type"]])
    return CommandEnvelope(command, by, at, seed)


def replay(entries: Iterable[Entry], state: Tournament = BLANK) -> Tournament:
    """Applies entries to a state, with the hashes that its tables and its next entry cite."""
    for entry in entries:
        event = read_event(entry)
        state = replace(evolve(state, event), id=entry["game"], head=entry["hash"])
        if isinstance(event, TableDrawn):
            state = state.with_table(
                event.table, cites=Citation(entry["game"], entry["seq"], entry["hash"])
            )
    return state


def tell(entries: Iterable[Entry], names: Mapping[int, str] | None = None) -> Iterator[Line]:
    """A line for each entry, from the first. `names` has those that the record leaves out."""
    state = BLANK

    def name(number: int) -> str:
        return (names or {}).get(number) or state.entrant(number).label

    for entry in entries:
        event = read_event(entry)
        before, state = state, evolve(state, event)
        yield Line(entry["seq"], event.tell(before, name))
