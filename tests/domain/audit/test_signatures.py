"""Keys, receipts and the manifest."""

import json

import pytest

from sabacc.commands.host import Disclose
from sabacc.model.types import replace
from sabacc.play.command import HOST, Deal
from sabacc.record.entries import PublicKey, Signature, Signer, closed, receipt_for
from sabacc.record.export import export_chunks, manifest_statement
from tests.support.records.exports import (
    HOST_VIEWER,
    SPECTATOR,
    TRUSTED,
    access_to,
    audited,
    exported,
)
from tests.support.records.forgery import changed, changes, mended
from tests.support.tables.plays import fold_out
from tests.support.tables.table import SIGNER, Table

OTHER = Signer(bytes(32))


@pytest.fixture
def table():
    table = Table(seats=[{}, {}])
    for _ in range(3):
        fold_out(table.play(Deal()))
    return table


def signed_by(signer, table, start=0):
    entries, keys = mended(table.entries, start, signer=signer), [*TRUSTED, signer.public]
    return b"".join(export_chunks(entries, access_to(table, HOST_VIEWER), keys, signer))


def edited(export, edit):
    record = json.loads(export)
    edit(record)
    return json.dumps(record).encode()


def test_the_keys_in_a_file_prove_nothing(table):
    report = audited(exported(table), trusted=[])

    assert (report.verdict, report.checks.signatures) == ("partly_verified", "not_checked")
    assert [reason.check for reason in report.reasons] == ["signatures"]


def test_a_record_signed_again_by_a_stranger_fails(table):
    assert "No trusted key" in audited(signed_by(OTHER, table)).findings[0].message


def test_a_strangers_key_cannot_pose_under_the_id_of_a_trusted_one(table):
    forged = signed_by(OTHER, table).replace(OTHER.public.id.encode(), SIGNER.public.id.encode())

    assert audited(forged).checks.signatures == "failed"
    assert audited(forged, [PublicKey(SIGNER.public.id, OTHER.public.public_key)]).findings


def test_a_game_that_outlasts_a_key_needs_both(table):
    export = signed_by(OTHER, table, start=20)

    assert audited(export, [SIGNER.public, OTHER.public]).verdict == "verified"
    assert audited(export, [SIGNER.public]).checks.signatures == "not_checked"
    assert audited(export, [OTHER.public]).checks.signatures == "not_checked"


def test_a_signature_has_one_spelling(table):
    def shout(record):
        signature = record["events"][-1]["signature"]
        signature["value"] = signature["value"].upper()

    assert audited(edited(exported(table), shout)).checks.signatures == "failed"


def test_every_signature_in_a_hands_export_is_checked(table):
    def spoil(record):
        [_, second, *_] = (event for event in record["events"] if "signature" in event)
        second["signature"]["value"] = "0" * 128

    assert audited(edited(exported(table, hand=2), spoil)).checks.signatures == "failed"


def test_every_honest_receipt_agrees(table):
    receipts = [receipt_for(entry) for entry in table.entries if "signature" in entry]

    assert audited(exported(table), receipts=receipts).verdict == "verified"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "another"}, "is from the game"),
        ({"hash": "0" * 64}, "The receipt for event"),
        ({"signature": Signature(OTHER.public.id, "0" * 128)}, "no known key"),
    ],
)
def test_a_false_receipt_is_itself_named_as_the_fault(table, change, said):
    receipt = replace(receipt_for(table.entries[-1]), **change)

    [finding] = audited(exported(table), receipts=[receipt]).findings

    assert finding.message.startswith("The receipt")
    assert said in finding.message


def test_a_receipt_from_outside_the_hand_is_not_called_passed(table):
    report = audited(exported(table, hand=1), receipts=[receipt_for(table.entries[-1])])

    assert (report.verdict, report.checks.signatures) == ("partly_verified", "not_checked")


@pytest.mark.parametrize("hand", [None, 2])
def test_any_change_to_the_manifest_fails(table, hand):
    record = json.loads(exported(table.send(HOST, Disclose(1)), hand=hand))
    for path, value in changes(record["manifest"], deck=()):
        [manifest] = changed([record["manifest"]], 0, path, value)

        report = audited(json.dumps({**record, "manifest": manifest}).encode())

        assert report.checks.signatures == "failed", (path, value)


def test_an_export_with_no_manifest_fails(table):
    report = audited(edited(exported(table), lambda record: record.pop("manifest")))

    assert "no proper manifest" in report.findings[0].message


@pytest.mark.parametrize("hand", [None, 1, 3])
def test_an_export_that_is_cut_short_anywhere_fails(table, hand):
    record = json.loads(exported(table, hand=hand))
    events = record["events"]
    for cut in range(1, len(events) + 1):
        for kept in (events[:-cut], events[cut:]):
            assert audited(json.dumps({**record, "events": kept}).encode()).verdict == "failed"


def test_an_export_that_lacks_any_secret_that_was_due_fails(table):
    record = json.loads(exported(table))
    secrets = [(event, n) for event in record["events"] for n in range(len(event["secrets"]))]
    due = [(event, n) for event, n in secrets if "value" in event["secrets"][n]]
    assert len(due) == len(secrets) - 1  # all but the seed of the hand to come
    for event, n in due:
        secret, event["secrets"][n] = event["secrets"][n], closed(event["secrets"][n])

        findings = audited(json.dumps(record).encode()).findings

        assert (event["seq"], "signatures") in [(f.seq, f.check) for f in findings]
        event["secrets"][n] = secret


def test_the_operator_cannot_sign_a_manifest_that_denies_a_disclosure(table):
    record = json.loads(exported(table, SPECTATOR))
    record["events"] = table.send(HOST, Disclose(1)).seen_by(SPECTATOR)
    manifest = record["manifest"]
    manifest.update(last_seq=table.state.seq, head=table.entries[-1]["hash"])
    manifest["signature"] = SIGNER.sign(manifest_statement(manifest))

    [finding] = audited(json.dumps(record).encode()).findings

    assert "the disclosed hands" in finding.message
