"""What must stay the same, in every release, about a frozen export."""

import json
from hashlib import sha256

import msgspec

from sabacc.audit import audit_export, read_export, read_keys
from sabacc.record.codec import replay
from tests.support.server import ROOT

FROZEN = ROOT / "tests/frozen"


def outcome_of(export, keys):
    """Facts only: wording may improve, and a report may gain fields."""
    report = audit_export(read_export(export), read_keys(keys))
    state, steps = None, sha256()
    for entry in json.loads(export)["events"]:
        state = replay([entry], state)
        steps.update(json.dumps(_step(state)).encode())
    return {
        "verdict": report.verdict,
        "checks": list(msgspec.structs.astuple(report.checks)[:5]),
        "hands": [
            [hand.hand, list(hand.winners), hand.rule, [[s.paid, s.received] for s in hand.seats]]
            for hand in report.hands
        ],
        "stacks": [seat.stack for seat in state.table.seats],
        "steps": steps.hexdigest(),
    }


def _step(state):
    table, hand = state.table, state.hand
    chips = [seat.stack for seat in table.seats], table.sabacc_pot, hand and hand.pot
    cards = hand and [(seat, place.cards, place.field) for seat, place in hand.seats.items()]
    piles = hand and sorted(pile for pile in hand.piles.items() if pile[1])
    return state.seq, table.status, state.phase, state.turn, chips, cards, piles
