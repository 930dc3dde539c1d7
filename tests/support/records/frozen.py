"""Opening a frozen set, and what must stay the same about it in every release."""

import gzip
import json
from hashlib import sha256

import msgspec
import psycopg

from sabacc.audit import audit_export, read_export, read_keys
from sabacc.record.codec import replay
from tests.support.servers.server import ROOT, environment

FROZEN = ROOT / "tests/frozen"

SETS = sorted(path.parent.name for path in FROZEN.glob("*/expected.json"))
_WORDING = {"detail", "title", "text", "explanation", "history", "label", "summary", "sections"}


def expected(name):
    return json.loads((FROZEN / name / "expected.json").read_bytes())


def export_in(name, export):
    return gzip.decompress((FROZEN / name / f"{export}.json.gz").read_bytes())


def loaded(name, url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(gzip.decompress((FROZEN / name / "database.sql.gz").read_bytes()))
    return environment(url, SABACC_SECRET=expected(name)["secret"])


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


def facts_in(reply):
    """The reply without its sentences."""
    if isinstance(reply, dict):
        return {name: facts_in(part) for name, part in reply.items() if name not in _WORDING}
    return [facts_in(part) for part in reply] if isinstance(reply, list) else reply


def as_far_as(facts, reply):
    """The reply without the fields that `facts` lacks, which a later release may have added."""
    if isinstance(facts, dict) and isinstance(reply, dict):
        return {name: as_far_as(facts[name], reply[name]) for name in facts.keys() & reply.keys()}
    if isinstance(facts, list) and isinstance(reply, list) and len(facts) == len(reply):
        return [as_far_as(*pair) for pair in zip(facts, reply, strict=True)]
    return reply


def _step(state):
    table, hand = state.table, state.hand
    chips = [seat.stack for seat in table.seats], table.sabacc_pot, hand and hand.pot
    cards = hand and [(seat, place.cards, place.field) for seat, place in hand.seats.items()]
    piles = hand and sorted(pile for pile in hand.piles.items() if pile[1])
    return state.seq, table.status, state.phase, state.turn, chips, cards, piles
