"""No input crashes the reader, the auditor or the retelling."""

import json
from contextlib import suppress
from functools import cache

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sabacc.audit import Unreadable, read_export, read_keys, read_receipts
from sabacc.audit.retelling import retell
from sabacc.record.access import Viewer
from sabacc.record.codec import replay
from sabacc.rulesets import RULESETS
from sabacc_api.cli.report_text import report_lines
from tests.support.records.exports import HOST_VIEWER, SPECTATOR, audited, exported
from tests.support.records.forgery import REMOVED, changed, changes, mended
from tests.support.records.specimens import ALL_KINDS, games_of

WORDS = "?", "", "p1", "host", "draw", "discard", "sylop", "coins:7", "sand:1", "\x1b[2J", "0" * 64
NUMBERS = st.integers(-2, 9) | st.sampled_from([255, 257, 10**6, 2**53, -(2**53)])
TEXTS = st.sampled_from([*WORDS, *RULESETS, *sorted(ALL_KINDS)]) | st.text(max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture
def fuzz(sized):
    def run(check, quick):
        steady = settings(
            max_examples=sized(quick, 20 * quick),
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        steady(given(st.data())(check))()

    return run


@cache
def sample(ruleset, game, viewer, hand):
    table = games_of(ruleset)[game]
    return exported(table, viewer, min(hand, table.state.table.hand) or None)


def survive(data):
    """The report, or None if the file is unreadable."""
    for read in (read_keys, read_receipts, lambda data: list(retell(read_export(data)))):
        with suppress(Unreadable):
            read(data)
    try:
        report = audited(data)
    except Unreadable:
        return None
    assert msgspec.json.decode(msgspec.json.encode(report), type=type(report)) == report
    assert [line for line in report_lines(report) if not line.isprintable()] == []
    return report


def test_damaged_bytes_are_unreadable_or_fail_or_mean_the_same(fuzz):
    export = sample("standard", 0, HOST_VIEWER, 1)
    honest = json.loads(export)

    def check(data):
        at, lost = data.draw(st.integers(0, len(export))), data.draw(st.integers(0, 40))
        put = data.draw(
            st.binary(max_size=4) | st.text('{}[]",:\\u0e-.', max_size=4).map(str.encode)
        )
        damaged = export[:at] + put + export[at + lost :]

        report = survive(damaged)

        if report and report.verdict != "failed":
            record = json.loads(damaged)
            assert (record["events"], record["manifest"]) == (honest["events"], honest["manifest"])

    fuzz(check, 100)


def test_any_json_in_a_records_clothes_fails(fuzz):
    def check(data):
        parts = {"events": st.lists(VALUES, max_size=3), "keys": VALUES, "manifest": VALUES}
        record = {"format": "sabacc-record/1", **data.draw(st.fixed_dictionaries(parts))}

        assert survive(json.dumps(record).encode()).verdict == "failed"

    fuzz(check, 30)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_signed_nonsense_gets_a_report(ruleset, fuzz):
    """Sealed again, so that it gets past the chain. Closed secrets leave the most to trust."""
    viewers = st.sampled_from([HOST_VIEWER, SPECTATOR, Viewer("seat", "p1")])

    def check(data):
        choice = data.draw(st.tuples(st.integers(0, 7), viewers, st.integers(0, 2)))
        record = json.loads(sample(ruleset, *choice))
        events = record["events"]
        for index in data.draw(st.sets(st.integers(0, len(events) - 1), min_size=1, max_size=3)):
            paths = [p for p, value in changes(events[index], ()) if value is REMOVED]
            path = data.draw(st.sampled_from([p for p in paths if p[0] != "signature"]))
            events = changed(events, index, path, data.draw(VALUES | st.just(REMOVED)))

        assert survive(json.dumps({**record, "events": mended(events)}).encode())

    fuzz(check, 15)


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("pile_shuffled", ("data", "count"), 2**53),
        ("cards_dealt", ("data", "count"), 2**53),
        ("hand_started", ("data", "dealt_in"), list(range(100_000))),
        ("hand_started", ("data", "table", "seats", 0, "kept"), 2**53),
        ("phase_started", ("data", "step"), 2**53),
        ("phase_started", ("data", "order"), [0] * 100_000),
    ],
    ids=lambda value: value[-1] if isinstance(value, tuple) else "",
)
def test_a_huge_number_in_a_closed_hand_is_a_finding_and_not_a_huge_allocation(kind, path, value):
    record = json.loads(sample("standard", 1, SPECTATOR, 1))
    for event in record["events"]:
        event["secrets"] = [{k: s[k] for k in ("for", "hand", "commit")} for s in event["secrets"]]
    assert replay(record["events"]).table.hand == 1
    index = next(n for n, event in enumerate(record["events"]) if event["type"] == kind)
    forged = mended(changed(record["events"], index, path, value))

    assert survive(json.dumps({**record, "events": forged}).encode()).checks.rules == "failed"
