"""Each field of each kind of event is changed, and events are dropped, repeated and swapped."""

import random

import pytest
from msgspec.structs import replace

from sabacc.audit import Export, audit_entries, audit_export
from sabacc.model.canonical import canonical
from sabacc.record.access import Access
from sabacc.record.codec import replay
from sabacc.record.export import signed_manifest
from sabacc.rulesets import RULESETS
from tests.support.records import forgery
from tests.support.records.exports import HOST_VIEWER, TRUSTED
from tests.support.records.forgery import changed, changes, is_an_append, mended
from tests.support.records.specimens import ALL_KINDS, specimens
from tests.support.tables.table import SIGNER

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)

SEALS = ("game", "seq", "prev", "hash", "signature", "commit", "salt")


def export_of(entries):
    disclosed = frozenset(e["data"]["hand"] for e in entries if e["type"] == "hand_disclosed")
    access = Access.of(HOST_VIEWER, replay(entries), disclosed)
    manifest = signed_manifest(entries[0], entries[-1], access, SIGNER, None)
    return Export([canonical(entry) for entry in entries], tuple(TRUSTED), manifest)


def with_events(export, entries):
    return replace(export, events=[canonical(entry) for entry in entries])


@pytest.fixture
def targets(ruleset, sized):
    """Specimens by kind. A quick run has each kind in the first rule set that has it, and a
    sample of them in the others."""
    earlier = list(RULESETS)[: list(RULESETS).index(ruleset)]
    own = specimens(ruleset)
    repeated = sorted(own.keys() & {kind for other in earlier for kind in specimens(other)})
    left_out = random.Random(ruleset).sample(repeated, sized(len(repeated) * 4 // 5, 0))
    return {kind: specimen for kind, specimen in own.items() if kind not in left_out}


def some_changes(specimen, ruleset, sized):
    every = list(changes(specimen.entry, RULESETS[ruleset].deck.codes))
    rng = random.Random(f"{ruleset} {specimen.entry['type']}")
    return rng.sample(every, sized(3 + len(every) // 40, len(every)))


def is_free(entry, path, value):
    """Whether the changed record is one that an honest server might have written."""
    if path[-1] == "salt":
        return True
    return path == ("at",) and is_an_append(entry) and str(value).endswith("Z")


def asks_for_a_later_release(path):
    return path in (("data", "rules_version"), ("data", "table", "settings", "ruleset"))


def is_contradicted_later(entry, path):
    """Such a field may hold anything, so the first wrong event is one that disagrees with it."""
    starts = entry["type"] == "game_created" or path[0] in ("at", "command")
    return starts or (path[0], path[-1]) == ("secrets", "seed")


def test_every_kind_of_event_has_a_specimen():
    assert {kind for ruleset in RULESETS for kind in specimens(ruleset)} == ALL_KINDS


@each_ruleset
def test_the_specimens_pass_before_they_are_changed(ruleset):
    for kind, specimen in specimens(ruleset).items():
        report = audit_export(export_of(specimen.entries), TRUSTED, [specimen.receipt])

        unshuffled = report.scripted or report.real_cards
        assert report.verdict == ("partly_verified" if unshuffled else "verified"), kind


@each_ruleset
def test_any_plain_change_fails_at_that_event(ruleset, targets, sized):
    for kind, specimen in targets.items():
        export = export_of(specimen.entries)
        for path, value in some_changes(specimen, ruleset, sized):
            forged = changed(specimen.entries, specimen.index, path, value)

            report = audit_export(with_events(export, forged), TRUSTED)

            assert report.verdict == "failed", (kind, path, value)
            broken = [f.seq for f in report.findings if f.check in ("chain", "signatures")]
            assert specimen.entry["seq"] in broken, (kind, path, value)


def places_to_fail(specimen):
    """The changed event. A seat's proof also disowns its action, at the start of an append."""
    keyed = specimen.entry["type"] in ("key_set", "action_signed")
    actions = (e["seq"] for e in specimen.entries if keyed and "command" in e)
    return {specimen.entry["seq"], *actions}


@each_ruleset
def test_a_change_that_the_operator_signs_fails_or_is_exposed_by_a_receipt(ruleset, targets, sized):
    for kind, specimen in targets.items():
        entry, index = specimen.entry, specimen.index
        for path, value in some_changes(specimen, ruleset, sized):
            forged = changed(specimen.entries, index, path, value)
            forged = mended(
                forged, index, keep=(path[0], *path[2:3]) if path[0] == "secrets" else path[:1]
            )
            change = kind, path, value

            report = audit_entries(forged, TRUSTED)

            if report.verdict == "failed":
                if path[0] not in SEALS and not is_contradicted_later(entry, path):
                    assert report.findings[0].seq in places_to_fail(specimen), change
                continue
            if asks_for_a_later_release(path):
                assert report.checks.rules == "not_checked", change
            else:
                assert is_free(entry, path, value), change
            assert receipt_exposes(forged, specimen), change


def receipt_exposes(forged, specimen):
    export = Export([canonical(entry) for entry in forged], (), None)
    findings = audit_export(export, TRUSTED, [specimen.receipt]).findings
    return any("receipt" in finding.message for finding in findings)


def is_alike(entry, other):
    return all(entry[part] == other[part] for part in ("type", "data", "secrets"))


def rearrangements(specimen):
    """Each with the events that it moves."""
    entries, index = specimen.entries, specimen.index
    yield "dropped", forgery.dropped(entries, index), [entries[index]]
    yield "repeated", forgery.repeated(entries, index), [entries[index]]
    # Swapping two rolls of the same dice changes nothing.
    if index + 1 < len(entries) and not is_alike(*entries[index : index + 2]):
        yield "swapped", forgery.swapped(entries, index), entries[index : index + 2]


@each_ruleset
def test_an_event_that_is_plainly_dropped_repeated_or_swapped_fails(targets):
    for kind, specimen in targets.items():
        export, entries, n = export_of(specimen.entries), specimen.entries, specimen.index
        before, entry, after = entries[:n], entries[n], entries[n + 1 :]
        forgeries = [(before + after, n + 1), ([*before, entry, entry, *after], n + 2)]
        if after:
            forgeries.append(([*before, after[0], entry, *after[1:]], n + 1))
        for forged, first_wrong in forgeries:
            report = audit_export(with_events(export, forged), TRUSTED)

            assert report.verdict == "failed", kind
            assert first_wrong in [finding.seq for finding in report.findings], kind


@each_ruleset
def test_the_operator_can_rearrange_only_whole_appends_and_a_receipt_exposes_that(targets):
    for kind, specimen in targets.items():
        for how, forged, moved in rearrangements(specimen):
            forged = mended(forged, specimen.index)

            report = audit_entries(forged, TRUSTED)

            if report.verdict != "failed":
                assert all(map(is_an_append, moved)), (kind, how)
                assert receipt_exposes(forged, specimen) or how == "repeated", (kind, how)
