"""Ways to change a record: plainly, and as an operator who holds the signing key could."""

import re
from contextlib import suppress

import msgspec

from sabacc.model import timestamps
from sabacc.model.types import HIDDEN
from sabacc.record.entries import NO_HASH, commitment, entry_hash, entry_statement
from tests.support.tables.table import SIGNER

REMOVED = "<removed>"


def changes(entry, deck, path=()):
    """Every path into an entry, with each other value that a forger might put there."""
    part = part_at(entry, path)
    if path:
        yield from ((path, other) for other in (*_others(part, deck), REMOVED))
    if isinstance(part, dict):
        yield (*path, "extra"), 1
    if isinstance(part, dict | list):
        for step in part if isinstance(part, dict) else range(len(part)):
            yield from changes(entry, deck, (*path, step))


def _others(value, deck):
    if isinstance(value, bool):
        return not value, int(value)
    if isinstance(value, int):
        return value + 1, value - 1, str(value)
    if isinstance(value, list):
        return [value + value[-1:]] if value else [[0]]
    if isinstance(value, dict):
        return [None]
    if value is None:
        return [0]
    if value in deck:
        return next(card for card in deck if card != value), HIDDEN
    if re.fullmatch(r"[0-9a-f]{16,}", value):
        return value[:-1] + ("1" if value[-1] == "0" else "0"), f" {value}"
    if re.fullmatch(r"[\d-]+T[\d:.]+Z", value):
        return timestamps.to_text(timestamps.from_text(value) + 1), value.replace("Z", "+00:00")
    return value + "x", HIDDEN


def part_at(entry, path):
    for step in path:
        entry = entry[step]
    return entry


def changed(entries, index, path, value):
    entry = _copy(entries[index])
    if value is REMOVED:
        del part_at(entry, path[:-1])[path[-1]]
    else:
        part_at(entry, path[:-1])[path[-1]] = value
    return [*entries[:index], entry, *entries[index + 1 :]]


def mended(entries, start=0, keep=(), signer=SIGNER):
    """Committed, numbered, chained and signed again from `start`.

    The fields named in `keep` stay as they are in the entry at `start`.
    """
    entries, prev = list(entries), entries[start - 1]["hash"] if start else NO_HASH
    for index in range(start, len(entries)):
        entry = entries[index] = _copy(entries[index])
        sealed = {"seq": index + 1, "prev": prev}
        kept = keep if index == start else ()
        entry.update({name: value for name, value in sealed.items() if name not in kept})
        # Where the change has left no form to seal, the entry stays as it is.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            for secret in entry["secrets"] if "commit" not in kept else ():
                if "value" in secret:
                    secret["commit"] = commitment(bytes.fromhex(secret["salt"]), secret["value"])
            if "hash" not in kept:
                entry["hash"] = entry_hash(entry)
        prev = entry.get("hash")
        if "signature" not in kept:
            entry.pop("signature", None)
            if index + 1 == len(entries) or "command" in entries[index + 1]:
                entry["signature"] = signer.sign(entry_statement(prev))
    return entries


def dropped(entries, index):
    """The next event of its append takes over the command."""
    before, [entry, *after] = entries[:index], entries[index:]
    if "command" in entry and "signature" not in entry:
        after[0] = {**after[0], "command": entry["command"]}
    return before + after


def repeated(entries, index):
    """As part of the same append, unless it is an append by itself."""
    entry = entries[index]
    again = entry if is_an_append(entry) else {k: v for k, v in entry.items() if k != "command"}
    return [*entries[: index + 1], again, *entries[index + 1 :]]


def swapped(entries, index):
    """With the next event. The times stay in order, and an append keeps its command in front."""
    first, second = entries[index : index + 2]
    one, two = {**second, "at": first["at"]}, {**first, "at": second["at"]}
    if "command" in first and "command" not in second:
        one["command"] = two.pop("command")
    return [*entries[:index], one, two, *entries[index + 2 :]]


def _copy(entry):
    return msgspec.json.decode(msgspec.json.encode(entry))


def is_an_append(entry):
    return "command" in entry and "signature" in entry
