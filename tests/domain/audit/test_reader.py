"""Files as people's tools save them, and files that are damaged."""

import codecs
import gzip
import json
import random

import msgspec
import pytest

from sabacc.audit import Unreadable, read_export, read_keys, read_receipts, strict_json
from sabacc.play.command import Deal
from sabacc.record.entries import receipt_for
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import fold_out
from tests.support.tables.table import SIGNER, Table

KEY = SIGNER.public


@pytest.fixture(scope="module")
def table():
    seats = [{"name": 'Zoë "北" \\'}, {"name": "🃏 <b>"}]
    return fold_out(Table(seats=seats, metadata={"\uffe0": "", "🃏": "\u2028"}).play(Deal()))


@pytest.fixture(scope="module")
def export(table):
    return exported(table)


def pretty(export, **options):
    return json.dumps(json.loads(export), **{"indent": 2, "ensure_ascii": False, **options})


def shuffled(export):
    rng = random.Random(0)
    record = json.loads(export, object_pairs_hook=lambda p: dict(rng.sample(p, len(p))))
    return json.dumps(record).encode()


def as_powershell_saves(export):
    return codecs.BOM_UTF16_LE + pretty(export).replace("\n", "\r\n").encode("utf-16-le")


SAVES = {
    "pretty": lambda export: pretty(export).encode(),
    "tabs": lambda export: pretty(export, indent="\t").encode(),
    "escaped": lambda export: pretty(export, ensure_ascii=True).replace("/", "\\/").encode(),
    "reordered": shuffled,
    "crlf": lambda export: export.replace(b"\n", b"\r\n"),
    "cr": lambda export: export.replace(b"\n", b"\r"),
    "blank lines": lambda export: b"\n\n " + export + b"\n\n",
    "bom": lambda export: codecs.BOM_UTF8 + export,
    "two boms": lambda export: codecs.BOM_UTF8 * 2 + export,
    "powershell": as_powershell_saves,
    "utf-16-be": lambda export: codecs.BOM_UTF16_BE + export.decode().encode("utf-16-be"),
    "utf-16, no bom": lambda export: export.decode().encode("utf-16-le"),
    "utf-32": lambda export: export.decode().encode("utf-32"),
    "floats": lambda export: json.dumps(json.loads(export, parse_int=float)).encode(),
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_how_a_file_was_saved_changes_nothing_in_its_report(export, save):
    forged = export.replace(b'"chips":5', b'"chips":6', 1)

    assert (audited(export).verdict, audited(forged).verdict) == ("verified", "failed")
    assert audited(save(export)) == audited(export)
    assert audited(save(forged)) == audited(forged)


@pytest.mark.parametrize("save", [bytes, as_powershell_saves], ids=["as sent", "powershell"])
def test_a_file_that_is_cut_off_anywhere_says_so(export, save, sized):
    whole = save(export).rstrip()
    for length in range(4, len(whole) - 1, sized(199, 7)):
        with pytest.raises(Unreadable, match="cut off"):
            read_export(whole[:length])


def test_it_does_not_matter_where_a_chunk_of_utf_16_ends(export, monkeypatch):
    for chunk in (7, 16, 61, 255):
        monkeypatch.setattr(strict_json, "CHUNK", chunk)

        assert read_export(as_powershell_saves(export)) == read_export(export)


def test_an_event_past_the_readers_limit_is_refused():
    with pytest.raises(Unreadable, match="more than 100,000 bytes"):
        read_export(record_with(b'"%b"' % (b"x" * 300_000)), strict_json.SizeLimit(100_000))
    with pytest.raises(Unreadable, match="more items"):
        read_export(record_with(b"[%b1]" % (b"1," * 100_000)), strict_json.SizeLimit(items=100_000))


def test_an_events_arrays_and_objects_are_limited_but_not_its_neighbours_or_its_text():
    most = strict_json.MOST_CONTAINERS
    full = b'["\\"[{\\\\"%b]' % (b",[]" * (most - 1))

    assert read_export(record_with(b"%b,%b" % (full, full))).events == [full, full]
    with pytest.raises(Unreadable, match="more than 150,000 arrays and objects"):
        read_export(record_with(b'{"a":%b}' % full))


def record_with(text):
    return b'{"format":"sabacc-record/1","events":[%b]}' % text


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"Hand 1: North wins.", "not a Sabacc record"),
        (b"HTTP/1.1 200 OK\r\n\r\n{}", "not a Sabacc record"),
        (b"[]", "not a Sabacc record"),
        (b'{"code": "unauthorized", "status": 401}', 'no "format"'),
        (b'{"format": "sabacc-record/2", "events": []}', 'this release reads "sabacc-record/1"'),
        (b'{"format": "sabacc-record/1", "events": {}}', 'no list of "events"'),
        (gzip.compress(record_with(b""), mtime=0), "uncompressed"),
        (record_with('"Zoë", 1'.encode("cp1252")), "not UTF-8"),
        (record_with(b"") * 2, "trailing characters"),
        (record_with(b'{"seq": 1,, "hand": 0}'), "byte 48"),
        (record_with(b'{"seq": 1, "seq": 2}'), '"seq" twice'),
        (b'{"events": [], "events": []}', '"events" twice'),
        (record_with(b"0.5"), "not a whole one"),
        (record_with(b"NaN"), "not valid JSON"),
        (record_with(b"9007199254740993"), "not a whole one"),
        (record_with(b"1e999999999999"), "not a whole one"),
        (record_with(b"9" * 100_000), "not a whole one"),
        (record_with(b'"\\ud800 and more"'), "not valid JSON"),
        (record_with(b"[" * 40 + b"]" * 40), "nests more than 32"),
        (record_with(b"[" * 100_000 + b"]" * 100_000), "nests more than 32"),
        (record_with(b"1," * 1000 + b"1"), "are not events"),
        (record_with(b"{}," * 500_000 + b"1"), "are not events"),
        (json.dumps(dict.fromkeys(range(1000))).encode(), "more than 100 names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_gets_a_message_that_names_the_cause(data, said):
    with pytest.raises(Unreadable, match=said):
        read_export(data)


@pytest.mark.parametrize("events", [b"", b"null", b"[]", b"{}", b'1, "two"'])
def test_a_record_of_no_events_or_of_other_things_fails_and_passes_no_check(events):
    report = audited(record_with(events))

    assert report.verdict == "failed"
    assert "passed" not in msgspec.structs.astuple(report.checks)


@pytest.mark.parametrize(
    "text",
    [
        KEY.public_key,
        f' "{KEY.public_key.upper()}"\r\n',
        json.dumps({"keys": [{"id": KEY.id, "public_key": KEY.public_key}]}),
        json.dumps({"id": "a false id", "public_key": KEY.public_key}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_key_is_hex_or_a_saved_reply(text, encoding):
    assert read_keys(text.encode(encoding)) == (KEY,)


@pytest.mark.parametrize("text", [KEY.id, "z" * 64, '{"keys": []}', '{"keys": 3}', "[]"])
def test_anything_else_is_no_key(text):
    with pytest.raises(Unreadable, match="64 hex digits"):
        read_keys(text.encode())


def test_a_record_cannot_be_given_as_its_own_key(export):
    with pytest.raises(Unreadable, match="prove nothing"):
        read_keys(export)


def test_a_receipt_is_read_bare_or_from_a_whole_reply(table):
    receipt = receipt_for(table.entries[-1])

    assert read_receipts(msgspec.json.encode(receipt)) == [receipt]
    assert read_receipts(msgspec.json.encode({"events": [], "receipt": receipt})) == [receipt]
    with pytest.raises(Unreadable, match="not a receipt"):
        read_receipts(b'{"seq": 1}')


def test_several_receipts_are_read_from_a_list_or_one_to_a_line(table):
    receipts = [receipt_for(entry) for entry in table.entries if "signature" in entry]
    lines = msgspec.json.Encoder().encode_lines(receipts)

    assert read_receipts(lines) == read_receipts(msgspec.json.encode(receipts)) == receipts
    for spoilt in (b"[]", b"[1]", lines + b"more", lines[:-9]):
        with pytest.raises(Unreadable):
            read_receipts(spoilt)
