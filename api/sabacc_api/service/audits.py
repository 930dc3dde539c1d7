"""Audits and exports. Both hold only what the caller may see, so they agree."""

from collections.abc import Iterator
from itertools import chain

import msgspec

from sabacc.audit import NotJson, Report, Unreadable, audit_entries, audit_export, read_export
from sabacc.model.types import replace
from sabacc.record.access import Access
from sabacc.record.entries import Entry
from sabacc.record.export import export_chunks
from sabacc_api.problems import Problem
from sabacc_api.service.pacing import Pacer
from sabacc_api.service.reading import Reader
from sabacc_api.store.signing_keys import SigningKeys

LONGEST_UPLOADED_EVENT = 1 << 18  # characters. One event is read without a pause.


class Audits:
    def __init__(self, signing_keys: SigningKeys) -> None:
        self.signing_keys = signing_keys

    def of_hand(self, reader: Reader, hand: int) -> Report:
        first, last = _span(reader, hand)
        access = reader.access((hand - 1, hand, hand + 1))
        entries = (_seen(body, access) for body in reader.log.bodies(reader.game, first, last))
        trusted = self.signing_keys.public()
        return audit_entries(
            entries, trusted, hand=hand, game=reader.game, last_seq=last, pause=Pacer()
        )

    def of_upload(self, upload: bytes) -> Report:
        pause = Pacer()
        try:
            export = read_export(upload, pause, LONGEST_UPLOADED_EVENT)
        except NotJson as error:
            raise Problem("malformed", str(error)) from None
        except Unreadable as error:
            raise Problem("invalid", str(error)) from None
        del upload
        # The server knows all its keys, so no other can be excused as a newer one.
        return audit_export(replace(export, keys=()), self.signing_keys.public(), pause=pause)

    def export(self, reader: Reader, hand: int | None) -> Iterator[bytes]:
        """The first chunk is made at once, while a failure can still be answered as a problem."""
        state, keys = reader.state, self.signing_keys
        span = (1, state.seq) if hand is None else _span(reader, hand)
        disclosed = reader.listings.disclosed(reader.game, 1, state.table.hand, state.seq)
        access = Access.of(reader.caller.viewer, state, disclosed)
        entries = _paced(reader.log.between(reader.game, *span))
        chunks = export_chunks(entries, access, keys.public(), keys.current(), hand)
        return chain([next(chunks)], chunks)


def _span(reader: Reader, hand: int) -> tuple[int, int]:
    """From the commitment of the hand's seed to the hand's end."""
    reader.require_hand(hand)
    spans, head = reader.listings.spans(reader.game, hand - 1, hand), reader.state.seq
    return spans[hand - 1][0] if hand > 1 else 1, min(head, spans[hand][1] or head)


def _seen(body: str, access: Access) -> Entry:
    """A row too damaged to redact is withheld, and the auditor reports the gap."""
    try:
        return access.redact(msgspec.json.decode(body))
    except (msgspec.MsgspecError, LookupError, TypeError, RecursionError):
        return {}


def _paced(entries: Iterator[Entry]) -> Iterator[Entry]:
    pause = Pacer()
    for entry in entries:
        pause()
        yield entry
