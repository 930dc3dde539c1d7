"""Exports and audits of a game in memory."""

from sabacc.audit import audit_export, read_export
from sabacc.record.access import Viewer
from sabacc.record.codec import read_event
from sabacc.record.entries import appends_in
from sabacc.record.export import export_chunks
from sabacc.results import results_of
from tests.support.tables.table import SIGNER

HOST_VIEWER = Viewer("host")
SPECTATOR = Viewer("spectator")
TRUSTED = [SIGNER.public]


def viewers_of(table):
    """The host, a spectator, and everyone who has ever had a seat."""
    players = range(1, table.state.table.players + 1)
    return [HOST_VIEWER, SPECTATOR, *(Viewer("seat", f"p{number}") for number in players)]


def commands_in(table):
    return [[read_event(entry) for entry in append] for append in appends_in(table.entries)]


def places_in(table):
    """The places that the game's results give to p1, p2 and so on."""
    rows = results_of(commands_in(table)).players
    return [row.place for row in sorted(rows, key=lambda row: int(row.player[1:]))]


def access_to(table, viewer):
    return table.access(viewer)


def exported(table, viewer=HOST_VIEWER, hand=None):
    """The bytes that the export route would send."""
    entries = table.entries if hand is None else entries_of_hand(table.entries, hand)
    return b"".join(export_chunks(entries, access_to(table, viewer), TRUSTED, SIGNER, hand))


def audited(export, trusted=TRUSTED, receipts=()):
    return audit_export(read_export(export), trusted, receipts)


def entries_of_hand(entries, hand):
    """From the entry that first commits the hand's seed to the end of the append that ends it."""
    ended = False
    for entry in entries:
        if entry["hand"] >= hand - 1:
            yield entry
            ended = ended or (entry["hand"] == hand and entry["type"] == "hand_ended")
            if ended and "signature" in entry:
                return
