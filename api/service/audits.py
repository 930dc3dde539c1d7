"""Audits and exports. Both hold only what the caller may see, so they agree."""

import json
from collections.abc import Iterator

import msgspec

from api.problems import Problem
from api.service.pacing import Pacer
from api.service.reading import Reader
from api.store.signing_keys import SigningKeys
from domain.audit import Report, Unreadable, audit_entries, audit_export, read_export
from domain.record.access import Access
from domain.record.entries import Entry
from domain.record.export import export_chunks


class Audits:
    def __init__(self, signing_keys: SigningKeys) -> None:
        self.signing_keys = signing_keys

    def of_hand(self, reader: Reader, hand: int) -> Report:
        entries = reader.redacted(_record(reader, hand))
        trusted = self.signing_keys.public()
        return audit_entries(entries, trusted, hand=hand, game=reader.game, pause=Pacer())

    def of_upload(self, upload: bytes) -> Report:
        pause = Pacer()
        try:
            export = read_export(upload, pause)
        except Unreadable as error:
            raise Problem("invalid" if _is_json(upload) else "malformed", str(error)) from None
        return audit_export(export, self.signing_keys.public(), pause=pause)

    def export(self, reader: Reader, hand: int | None) -> Iterator[bytes]:
        """Whatever can be refused is refused before the first chunk is asked for."""
        state, keys = reader.state, self.signing_keys
        disclosed = reader.listings.disclosed(reader.game, 1, state.table.hand, state.seq)
        access = Access.of(reader.caller.viewer, state, disclosed)
        entries = _paced(_record(reader, hand))
        return export_chunks(entries, access, keys.public(), keys.current(), hand)


def _is_json(upload: bytes) -> bool:
    try:
        msgspec.json.decode(upload.decode(json.detect_encoding(upload)), type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def _record(reader: Reader, hand: int | None) -> Iterator[Entry]:
    """The whole game, or a hand from the commitment of its seed."""
    first, last = 1, reader.state.seq
    if hand is not None:
        reader.require_hand(hand)
        spans = reader.listings.spans(reader.game, hand - 1, hand)
        first = spans[hand - 1][0] if hand > 1 else 1
        last = min(last, spans[hand][1] or last)
    return reader.log.between(reader.game, first, last)


def _paced(entries: Iterator[Entry]) -> Iterator[Entry]:
    pause = Pacer()
    for entry in entries:
        pause()
        yield entry
