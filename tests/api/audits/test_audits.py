"""Audits, exports and uploads, over HTTP."""

import json
import random
import time

import msgspec
import pytest

from sabacc.audit import read_keys, read_receipts
from sabacc.record.entries import Signer
from sabacc.record.export import manifest_statement
from sabacc_api.db.database import Database
from sabacc_api.http.request_limits import LARGEST_UPLOAD
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.records.exports import audited, exported
from tests.support.servers.database_edits import edit_events
from tests.support.servers.server import SECRET
from tests.support.tables.sampling import each_family
from tests.support.tables.table import Table


def played(api, hands=2, **settings):
    game = api.create([{"stack": 10**6}] * 2, **settings)
    game.play_hands(hands, random.Random(0))
    return game


def upload(game, data, who="host"):
    return game.client.post("/v1/audits", data, game.tokens[who])


def published_keys(api):
    return read_keys(api.get("/v1/keys").raw)


@each_family
def test_the_route_the_upload_and_the_file_give_one_report(api, ruleset):
    game, keys = played(api, 1, ruleset=ruleset, reveal="referee"), published_keys(api)
    if game.view()["status"] != "ended":
        game.act("host", "end_game").ok()

    for who, verdict in (("host", "verified"), (0, "partly_verified")):
        report, export = game.get("/hands/1/audit", who).ok(), game.get("/export?hand=1", who).raw

        assert report["verdict"] == verdict
        assert upload(game, export, "spectator").ok() == report
        assert json.loads(msgspec.json.encode(audited(export, keys))) == report


def test_an_export_is_streamed_and_holds_just_the_events_that_its_caller_can_read(api):
    game = played(api)
    game.act("host", "deal").ok()

    for who, role in (("host", "host"), (1, "seat"), ("spectator", "spectator")):
        reply = game.get("/export", who)

        assert reply.headers["Transfer-Encoding"] == "chunked"
        assert f"sabacc-{game.id}.json" in reply.headers["Content-Disposition"]
        assert reply.json["events"] == game.events(who)
        assert reply.json["manifest"]["viewer"]["role"] == role
        assert upload(game, reply.raw).ok()["verdict"] == "partly_verified"


def test_one_hands_export_starts_at_its_seeds_commitment_and_stands_alone(api):
    game = played(api, 3, reveal="after_hand")
    hands = game.get("/hands").ok()["hands"]

    reply = game.get("/export?hand=3", "spectator")

    seqs = [event["seq"] for event in reply.json["events"]]
    assert seqs == list(range(hands[1]["first_seq"], hands[2]["last_seq"] + 1))
    assert upload(game, reply.raw).ok() == game.get("/hands/3/audit", "spectator").ok()
    assert upload(game, reply.raw).ok()["verdict"] == "verified"


def test_a_hand_that_was_not_dealt_or_another_hosts_game_is_not_found(api, new_host):
    game = api.create()

    for path in ("/hands/0/audit", "/hands/1/audit", f"/hands/{10**30}/audit", "/export?hand=1"):
        assert game.get(path).problem == (404, "not_found")
    assert game.get("/export?hand=first").problem == (422, "invalid")
    assert game.get("/export", new_host().key).problem == (404, "not_found")
    assert upload(game, game.get("/export").raw).ok()["verdict"] == "verified"


def test_an_upload_may_be_saved_as_powershell_saves_it_and_a_changed_one_fails(api):
    game = played(api)
    record = game.get("/export").json
    assert upload(game, json.dumps(record, indent=4).encode("utf-16")).ok()["verdict"] == "verified"
    dealt = next(event for event in record["events"] if event["type"] == "cards_dealt")
    dealt["secrets"][0]["value"]["cards"].append("star")

    report = upload(game, record).ok()

    assert (report["verdict"], report["findings"][0]["seq"]) == ("failed", dealt["seq"])


def test_the_server_trusts_no_key_but_its_own(api):
    game, stranger = played(api, 1), Signer(bytes(32))
    record = game.get("/export").json
    record["keys"].append(msgspec.to_builtins(stranger.public))
    record["manifest"]["signature"] = stranger.sign(manifest_statement(record["manifest"]))

    for foreign in (record, exported(Table(seats=[{}, {}]))):
        assert upload(game, foreign).ok()["checks"]["signatures"] == "failed"


def test_an_upload_that_is_no_record_is_refused_with_the_cause(api):
    game = api.create()
    export = game.get("/export").raw

    for data, problem, said in (
        (export[:-40], (400, "malformed"), "cut off"),
        (b"Hand 1", (400, "malformed"), "not a Sabacc record"),
        (b"", (400, "malformed"), "empty"),
        (b"[]", (422, "invalid"), "not a Sabacc record"),
        (b"{}", (422, "invalid"), "not a Sabacc record"),
        (b'{"events": [[%b0]]}' % (b"0," * 2 * 10**6), (422, "invalid"), "are not events"),
        (b'{"events": ["%b"]}' % (b"x" * 4 * 10**6), (422, "invalid"), "3,000,000 bytes"),
    ):
        reply = upload(game, data)
        assert (reply.problem, said in reply.json["detail"]) == (problem, True), reply.raw
    assert api.post("/v1/audits", export).problem == (401, "unauthorized")
    promised = {"Content-Length": str(LARGEST_UPLOAD + 1)}
    assert api.request("POST", "/v1/audits", api.key, b"", promised).problem == (413, "too_large")


@pytest.mark.parametrize(
    "statement",
    [
        """UPDATE events SET body = replace(body, '"count":2', '"count":3') WHERE {row}""",
        "UPDATE events SET body = 'not JSON' WHERE {row}",
        "UPDATE events SET body = '[]' WHERE {row}",
        "DELETE FROM events WHERE {row}",
    ],
)
def test_a_damaged_row_fails_its_hands_audit(api, server, statement):
    game = played(api)
    seq = next(event["seq"] for event in game.events() if event["type"] == "cards_dealt")
    url, row = server.env["SABACC_DATABASE_URL"], f"game = '{game.id}' AND seq = {seq}"

    with edit_events(url, game.id, statement.replace("{row}", row)):
        report = game.get("/hands/1/audit").ok()

    assert (report["verdict"], report["findings"][0]["seq"]) == ("failed", seq)


def test_after_the_key_is_replaced_tokens_receipts_and_old_records_are_still_good(api, server):
    game = played(api, 1)
    old_export, old_keys = game.get("/export").raw, published_keys(api)
    [receipt] = read_receipts(game.act(0, {"type": "entropy", "value": "before"}).raw)
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    new_key = parts[SigningKeys].rotate()
    parts[Database].close()

    for _ in range(600):
        reply = game.act(0, {"type": "entropy", "value": "after"}).ok()
        if reply["receipt"]["signature"]["key"] == new_key.id:
            break
        time.sleep(0.1)

    keys, export = published_keys(api), game.get("/export").raw
    assert (reply["receipt"]["signature"]["key"], keys) == (new_key.id, (*old_keys, new_key))
    assert audited(old_export, keys).verdict == upload(game, export).ok()["verdict"] == "verified"
    assert audited(export, keys, [receipt]).verdict == "verified"
    assert audited(export, old_keys).verdict == "partly_verified"
