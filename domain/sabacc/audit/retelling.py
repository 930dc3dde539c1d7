"""Telling an export as prose, without checking that it is true."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from sabacc.audit import later_release, limits
from sabacc.audit.findings import CheckFailure
from sabacc.audit.reader import Export
from sabacc.audit.strict_json import Unreadable
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc.record.names import named_entry
from sabacc.record.prose import prose


def retell(export: Export) -> Iterator[str]:
    """Raises Unreadable at the first event that makes no sense."""
    if not export.events:
        raise Unreadable("The record has no events.")
    position = 0

    def bounded() -> Iterator[Entry]:
        nonlocal position
        state, position = None, _start(export)
        for event in export.events[position:]:
            position += 1
            entry = msgspec.json.decode(event)
            limits.check_entry(entry)
            state = replay([entry], state)
            limits.check_state(state, entry)
            yield named_entry(entry, lambda _: export.holders_names())

    try:
        yield from prose(bounded())
    except CheckFailure as fault:
        raise Unreadable(fault.finding.message) from None
    except Exception:  # a forged event can break the fold, or its telling, in any way
        with suppress(LookupError, TypeError):
            entry = msgspec.json.decode(export.events[position - 1])
            rules = later_release.unknown_rules(entry, True)
            if unknown := (entry, rules) if rules else later_release.first_unknown([entry]):
                raise Unreadable(later_release.advice(*unknown)) from None
        raise Unreadable(f"The file's event number {position} cannot have happened.") from None


def _start(export: Export) -> int:
    """The index of the first event to tell. A hand's export also holds the hand before it."""
    if isinstance(export.manifest, dict) and export.manifest.get("hand"):
        for index in reversed(range(len(export.events))):
            match msgspec.json.decode(export.events[index]):
                case {"type": "hand_started"}:
                    return index
    return 0
