"""Limits that no real game reaches. They keep a forged record from costing time or memory."""

import re
from typing import Final

from sabacc.audit.findings import CheckFailure, quoted
from sabacc.model.state import State
from sabacc.model.table import MAX_LEVELS, MOST_WITHDRAWABLE, MOST_WITHDRAWN
from sabacc.record.codec import HOLD_A_SEED
from sabacc.record.entries import Entry
from sabacc.rulesets import rules_of

MOST_CARDS: Final = 256
MOST_PILES: Final = 32
MOST_CARRIED: Final = 200_000  # open disputes and due transfers
# Of one append, the entries that are kept decoded, and their `weight`. It may have any number more.
MOST_DECODED: Final = 1000
MOST_DECODED_WEIGHT: Final = 100_000

_SIZED: Final = frozenset(("count", "kept", "table"))
_is_seed = re.compile(r"[0-9a-f]{64}").fullmatch


def weight(given: Entry | bytes) -> int:
    """About how many values an entry's bytes hold. The server's own entries count as 0."""
    if isinstance(given, bytes):
        return given.count(b",") + 2 * (given.count(b"[") + given.count(b"{"))
    return 0


def check_entry(entry: Entry) -> None:
    """Refuses impossible counts and seeds, before a count is turned into that many hidden cards."""
    data = entry["data"]
    if not entry["secrets"] and _SIZED.isdisjoint(data):
        return
    counts = [data.get("count"), data.get("kept")]
    if "table" in data:
        match data["table"]:
            case {"seats": list(seats)}:
                counts += [seat.get("kept") for seat in seats if isinstance(seat, dict)]
    for count in counts:
        if isinstance(count, int) and not 0 <= count <= MOST_CARDS:
            raise CheckFailure("rules", entry, f"{count} is no possible number of cards")
    if entry["type"] in HOLD_A_SEED:
        for index, secret in enumerate(entry["secrets"]):
            value = secret.get("value")
            seed = value.get("seed") if isinstance(value, dict) else None
            due = seed is not None or index <= (entry["type"] == "hand_started")
            if "value" in secret and due and not (isinstance(seed, str) and _is_seed(seed)):
                raise CheckFailure("shuffle", entry, f"a seed is 64 hex digits, not {quoted(seed)}")


def check_state(state: State, entry: Entry) -> None:
    """Refuses an impossibly large state, after an entry was applied without being decided again."""
    table, hand, rules = state.table, state.hand, rules_of(state)
    sizes = [
        (len(table.seats), rules.max_seats),
        (len(table.open_disputes) + len(table.due_transfers), MOST_CARRIED),
        (len(table.token_versions), MOST_CARRIED),
        (max(len(table.entropy), len(table.departures)), rules.max_seats),
        (max(len(table.places), len(table.yet_to_deal), len(table.anted or ())), rules.max_seats),
        (len(table.levels), MAX_LEVELS),
        (len(table.reports), MOST_WITHDRAWABLE),
        (len(table.withdrawn), MOST_WITHDRAWN),
        (len(state.moves), MOST_CARDS),
        (len(state.kept), rules.max_seats),
    ]
    if hand is not None:
        held = sum(len(in_hand.cards) + len(in_hand.field) for in_hand in hand.seats.values())
        sizes += [
            (max(len(hand.seats), len(hand.order)), rules.max_seats),
            (len(hand.piles), MOST_PILES),
            (held + sum(map(len, hand.piles.values())), MOST_CARDS),
        ]
    if any(size > most for size, most in sizes):
        raise CheckFailure("rules", entry, "it puts more on the table than any game can have")
