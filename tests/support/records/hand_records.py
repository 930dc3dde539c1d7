"""A hand's entries out of a game in memory, for studying."""

from sabacc.record.access import Viewer
from sabacc.study.hand_record import HandRecord

HOST_VIEWER = Viewer("host")


def entries_of(entries, hand):
    """From the hand's deal to the end of the append that ends it."""
    own = [entry for entry in entries if entry["hand"] == hand]
    ended = next((at for at, e in enumerate(own) if e["type"] == "hand_ended"), len(own) - 1)
    return own[: 1 + next(at for at in range(ended, len(own)) if "signature" in own[at])]


def record_of(table, hand=1, access=None):
    """As the host may read it now, unless another access is given."""
    access = access or table.access(HOST_VIEWER)
    return HandRecord([access.redact(entry) for entry in entries_of(table.entries, hand)])
