"""The tokens, cursors, keys and webhook that a club kept from an earlier release still work."""

import gzip
import json
from types import SimpleNamespace

import psycopg
import pytest

from sabacc import PlayerKey
from sabacc.audit import read_keys
from sabacc_api.access.tokens import Tokens
from sabacc_api.settings import Settings
from sabacc_api.startup import prepared
from sabacc_api.webhooks.service import Webhooks
from tests.support.clients.contract import CheckedClient
from tests.support.records.frozen import FROZEN, SETS, as_far_as, expected, loaded
from tests.support.servers.embedded import eventually
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import Server
from tests.support.tournament import audited

# Loading a dump ends every cursor. This makes it the database that was upgraded where it stood.
IN_PLACE = """
UPDATE feed_sequencer
SET written_by = pg_current_xact_id()::text::bigint, next_xid = 0, open_xids = '{}'
"""


@pytest.fixture(scope="module", params=[s for s in SETS if (FROZEN / s / "kept.gz").exists()])
def club(request, new_database):
    facts, url = expected(request.param), new_database()
    kept = json.loads(gzip.decompress((FROZEN / request.param / "kept.gz").read_bytes()))
    env = loaded(request.param, url)
    with Receiver() as receiver:
        receiver.webhook = kept["webhook"]
        with prepared(Settings(url, facts["secret"])) as parts, psycopg.connect(url) as link:
            # Its own URL has a port that is no longer ours, so it is read but never called.
            host = parts[Tokens].read(facts["app_key"]).scope
            [stored] = parts[Webhooks].stored.of_host(host)
            assert stored.url.startswith("http://127.0.0.1:")
            parts[Webhooks].stored.set_url(stored.id, host, receiver.url)
            link.execute("UPDATE webhooks SET busy_until = now()")
            link.execute("UPDATE webhook_queue SET due_at = now() WHERE due_at IS NOT NULL")
            link.execute(IN_PLACE)
        with Server(env | LOOPBACK) as server, CheckedClient(server.url, facts["app_key"]) as api:
            replies = [api.get(read["path"], read["token"]) for read in kept["reads"]]
            yield SimpleNamespace(
                **kept,
                api=api,
                replies=replies,  # from before any test has played on
                receiver=receiver,
                stored_url=stored.url,
                game=f"/v1/games/{facts['games']['unfinished-signed']}",
            )


def test_each_token_and_cursor_reads_what_it_did_and_no_more(club):
    for read, reply in zip(club.reads, club.replies, strict=True):
        read["facts"].pop("cut_down", None)  # the reply of release 1.1 had this field
        assert reply.status == read["status"], read["path"]
        assert as_far_as(read["facts"], reply.json) == read["facts"], read["path"]


def test_a_repeated_request_gets_its_first_answer(club):
    assert club.repeats
    for first in club.repeats:
        path, token, key = first["path"], first["token"], first["key"]

        assert club.api.post(path, first["body"], token, key).ok()["receipt"] == first["receipt"]


def test_the_webhook_gets_its_backlog_signed_with_the_same_secret(club):
    items = club.receiver.await_items(2)

    assert [item["events"] for item in items] == [["metadata_set"]] * 2
    assert club.stored_url == club.webhook["url"]
    other = club.api.post(
        "/v1/webhooks", {"url": club.receiver.url}, club.api.key, club.webhook["key"]
    )
    assert other.problem == (422, "key_reused")


def test_a_seat_with_a_key_plays_on_only_if_it_signs(club):
    token, key = club.next_signed_play["token"], PlayerKey(club.next_signed_play["private_key"])
    view, actions = club.api.get(club.game, token).ok(), f"{club.game}/actions"

    assert club.api.post(actions, {"type": "fold"}, token).problem == (403, "unsigned")
    club.api.post(actions, key.sign(view, {"type": "fold"}), token).ok()
    assert club.api.get(f"{club.game}/hands/2/audit", token).ok()["verdict"] == "verified"


def test_an_unused_join_code_claims_its_seat(club):
    assert club.api.post(f"{club.game}/seats", {"join_code": club.join_code}).ok()["seat"] == 3


def test_a_tournaments_export_verifies_and_one_that_was_waiting_starts(club):
    if not (kept := getattr(club, "tournament", None)):
        pytest.skip("This release had no tournaments.")
    report = audited(kept["export"].encode(), read_keys(club.api.get("/v1/keys").raw))
    path, start = kept["waiting"], {"type": "start_round"}

    assert report.findings == ()
    assert [[row.entrant, row.place] for row in report.standings] == kept["places"]
    token = club.api.post(f"{path}/entrants", {"join_code": kept["join_code"]}).ok()["token"]
    club.api.post(f"{path}/actions", start, club.api.key).ok()
    assert club.api.get(path, token).ok()["you"]["seat_token"]


def test_the_work_that_was_left_undone_is_done(club):
    key, game = club.other_host["app_key"], club.other_host["game"]

    def feed():
        return club.api.get("/v1/feed", key).ok()["items"]

    eventually(lambda: any("clock_restarted" in item["events"] for item in feed()))
    items, view = feed(), club.api.get(f"/v1/games/{game}", key).ok()
    assert sum(len(item["events"]) for item in items) == view["seq"]
    [account] = club.api.get("/v1/accounts", key).ok()["accounts"]
    assert (account["account"], account["hands"]) == ("chat:81", 1)
