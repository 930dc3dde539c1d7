"""Turning a decision into entries: salted, chained and signed."""

from collections.abc import Callable

from sabacc.engine import Decision
from sabacc.events.base import Event
from sabacc.model import timestamps
from sabacc.model.state import State
from sabacc.play.command import CommandEnvelope, Sender
from sabacc.record.codec import write_command, write_event
from sabacc.record.entries import Entry, Signer, commitment, entry_hash, entry_statement

SALT_BYTES = 16


def seal(
    game: str,
    before: State,
    prev: str,
    envelope: CommandEnvelope,
    decision: Decision,
    signer: Signer,
    random_bytes: Callable[[int], bytes],
) -> list[Entry]:
    """The entries to append for one command. The first records it, and the last is signed."""
    return seal_drafts(game, prev, draft(before, envelope, decision), signer, random_bytes)


def seal_drafts(
    stream: str,
    prev: str,
    entries: list[Entry],
    signer: Signer,
    random_bytes: Callable[[int], bytes],
) -> list[Entry]:
    """Salts, chains and signs one append to any stream of events, in place."""
    for entry in entries:
        for secret in entry["secrets"]:
            salt = random_bytes(SALT_BYTES)
            secret["salt"] = salt.hex()
            secret["commit"] = commitment(salt, secret["value"])
        entry["game"] = stream
        entry["prev"] = prev
        prev = entry["hash"] = entry_hash(entry)
    entries[-1]["signature"] = signer.sign(entry_statement(prev))
    return entries


def draft(before: State, envelope: CommandEnvelope, decision: Decision) -> list[Entry]:
    """A command's entries without salts, hashes or signature: the part that an audit can redo."""
    at, hand = timestamps.to_text(envelope.at), decision.state.table.hand
    entries = [
        draft_entry(event, seq, hand, at, envelope.by)
        for seq, event in enumerate(decision.events, before.seq + 1)
    ]
    write_command(before, envelope, entries[0])
    return entries


def draft_entry(event: Event, seq: int, hand: int, at: str, by: Sender) -> Entry:
    kind, data, secrets = write_event(event)
    return {
        "seq": seq,
        "hand": hand,
        "type": kind,
        "at": at,
        "by": by,
        "data": data,
        "secrets": secrets,
    }
