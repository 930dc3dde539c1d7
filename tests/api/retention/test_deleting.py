"""DELETE /v1/games/{id}, from end to end."""

import json
import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from sabacc.audit import audit_export, read_export, read_keys, read_receipts
from sabacc_api.accounts.totals import LOCK
from sabacc_api.app import create_app
from sabacc_api.db.database import Database
from sabacc_api.history.reading import Readers
from sabacc_api.settings import Settings
from sabacc_api.startup import connected, create_app_key
from tests.support.clients.commands import output_of
from tests.support.clients.contract import CheckedClient
from tests.support.clients.streams import Stream
from tests.support.records.leftovers import tables_mentioning
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.late_commits import late_commit
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import SECRET, Server, environment
from tests.support.tables.known_hand import folded

DELETED, CONFLICT = (410, "deleted"), (409, "conflict")
SEATS = [{"name": "North", "account": "chat:17"}, {"name": "South", "account": "chat:81"}]
WHY = {"hand": 1, "reason": "Why?"}
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def node(url):
    with Server(environment(url, **LOOPBACK)) as running:
        yield running
        assert "traceback" not in running.log()


@pytest.fixture
def host(node, url):
    with connected(Settings(url, SECRET)) as parts:
        key = create_app_key(parts, uuid.uuid4().hex)
    with CheckedClient(node.url, key) as client:
        yield client
    sql(url, "UPDATE webhooks SET stopped = coalesce(stopped, 'gone')")  # its port is free again


def ended(host):
    game = folded(host, seats=SEATS)
    game.act("host", "end_game", uuid.uuid4().hex).ok()
    return game


def delete(game, who="host"):
    return game.client.delete(game.path, game.tokens[who])


def feed(host, query=""):
    return host.get(f"/v1/feed?{query}", host.key).ok()


def nets(host):
    return {
        row["account"]: row["net"] for row in host.get("/v1/accounts", host.key).ok()["accounts"]
    }


def test_only_the_signed_end_is_left_and_only_the_games_own_tokens_get_it(host, node, url):
    game, other = ended(host), ended(host)
    game.post("/disputes", WHY, 1).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 1, "chips": 7}]}
    receipt = game.post("/disputes/1/ruling", ruling).ok()["receipt"]
    game.tokens |= {"share": game.post("/hands/1/shares", None).ok()["token"]}
    game.tokens |= {"referee": host.appoint("referee")}
    export = game.get("/export").raw
    assert nets(host) == {"chat:17": 3, "chat:81": -3}

    assert delete(game).ok() == {"id": game.id, "receipt": receipt}

    assert tables_mentioning(url, game.id) == {"deleted_games"}
    assert nets(host) == {"chat:17": 5, "chat:81": -5}
    replies = [game.get(path, who) for who in game.tokens for path in ("", "/hands/1", "/events")]
    replies += [delete(game), game.post("/disputes", WHY, 1), game.act(0, "deal")]
    replies += [host.get("/v1/whoami", game.tokens[0])]
    assert all((r.problem, r.json["receipt"]) == (DELETED, receipt) for r in replies)
    for stranger in (node.key, other.tokens[0]):
        assert game.get("", stranger).problem == (404, "not_found")
    held = read_receipts(json.dumps(replies[0].json["receipt"]).encode())
    assert not audit_export(read_export(export), read_keys(host.get("/v1/keys").raw), held).findings
    assert "0 failed" in output_of("audit", "--all", env=node.env)
    output_of("rebuild", env=node.env)
    assert nets(host) == {"chat:17": 5, "chat:81": -5}


def test_a_game_in_play_or_in_dispute_is_refused_and_stays_whole(host):
    playing, disputed = folded(host), ended(host)
    disputed.post("/disputes", WHY).ok()
    before = [game.get("/export").raw for game in (playing, disputed)]

    assert delete(playing).problem == delete(disputed).problem == CONFLICT
    assert [game.get("/export").raw for game in (playing, disputed)] == before


def test_every_cursor_of_the_feed_still_leads_to_the_other_games_items(host):
    games, rng = [host.create() for _ in range(3)], random.Random(1)
    for game in games * 2:
        game.play_hands(1, rng)
    for game in games:
        game.act("host", "end_game").ok()
    items = feed(host, "limit=1000")["items"]

    for game in (games[0], games[2]):
        delete(game).ok()

    for number, item in enumerate(items):
        left = [later for later in items[number + 1 :] if later["game"] == games[1].id]
        assert feed(host, f"after={item['cursor']}&limit=2")["items"] == left[:2]
    assert feed(host, f"after={items[-2]['cursor']}") == {
        "items": [],
        "cursor": items[-1]["cursor"],
    }
    new = host.create()
    assert [item["game"] for item in feed(host, f"after={items[-2]['cursor']}")["items"]] == [
        new.id
    ]


def test_lists_go_on_from_a_game_that_has_been_deleted(host):
    games = [ended(host) for _ in range(3)]
    for game in games:
        game.post("/disputes", WHY).ok()
        game.post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()
    after_game = host.get("/v1/games?limit=2", host.key).ok()["next"]
    after_dispute = host.get("/v1/disputes?limit=2", host.key).ok()["next"]

    delete(games[1]).ok()

    rows = host.get(f"/v1/games?after={after_game}", host.key).ok()["games"]
    assert [row["id"] for row in rows] == [games[0].id]
    disputes = host.get(f"/v1/disputes?after={after_dispute}", host.key).ok()["disputes"]
    assert disputes[-1]["game"] == games[2].id


def test_a_webhook_that_was_stuck_on_the_game_goes_on_with_no_backlog(host):
    def webhook():
        return host.get("/v1/webhooks", host.key).ok()["webhooks"][0]

    with Receiver(lambda _: 500) as receiver:
        receiver.subscribe(host)
        game = ended(host)
        eventually(lambda: webhook()["last_error"] and webhook()["backlog"] == 4)

        delete(game).ok()
        assert webhook()["backlog"] == 0
        receiver.answer, new = lambda _: 204, host.create()

        assert [item["game"] for item in receiver.await_items(1)] == [new.id]
        eventually(lambda: webhook()["backlog"] == 0)
        assert webhook()["status"] == "active"


def test_a_webhooks_backlog_does_not_name_someone_who_was_erased_meanwhile(host):
    with Receiver(lambda received: 410) as receiver:
        hook = f"/v1/webhooks/{receiver.subscribe(host)['id']}"
        ended(host)
        eventually(lambda: host.get("/v1/webhooks", host.key).ok()["webhooks"][0]["last_error"])
        assert b"North" in receiver.messages[0].body

        host.delete("/v1/accounts/chat:17", host.key).ok()
        receiver.answer = lambda received: 204
        host.post(f"{hook}/resume", None, host.key).ok()

        sent = json.dumps(receiver.await_items(len(feed(host)["items"])))
    assert [word for word in ("North", "chat:17", "South") if word in sent] == ["South"]


def test_an_open_stream_is_closed(host):
    game = ended(host)
    with Stream(game, 0) as stream:
        stream.view()

        delete(game).ok()

        assert [message for message in stream if message.kind == "view"] == []


@pytest.mark.parametrize("path", ["/hands/1", "/hands/1/audit", "/results", "/disputes/1"])
def test_a_read_that_the_deletion_overtakes_is_told_of_it(host, url, monkeypatch, path):
    game = ended(host)
    game.post("/disputes", WHY, 1).ok()
    game.post("/disputes/1/ruling", {"outcome": "dismissed"}, "host").ok()
    load = Readers.of

    def load_and_then_delete(*given):
        reader = load(*given)
        delete(game).ok()
        return reader

    monkeypatch.setattr(Readers, "of", load_and_then_delete)
    app = create_app(Settings(url, SECRET))
    with closing(app.extensions["sabacc"][Database]):
        headers = {"Authorization": f"Bearer {host.key}"}
        reply = app.test_client().get(game.path + path, headers=headers)

    assert (reply.status_code, reply.json["code"]) == DELETED


def test_a_dispute_that_gets_in_first_stops_the_deletion(host, url):
    game = ended(host)
    with ThreadPoolExecutor() as threads:
        with late_commit(url, game.id, lambda: game.post("/disputes", WHY, 1).ok()):
            deleting = threads.submit(delete, game)
            eventually(lambda: sql(url, WAITING) >= 2)

        assert deleting.result().problem == CONFLICT
    assert game.get("/disputes/1").ok()["status"] == "open"


def test_a_dispute_that_comes_second_leaves_no_row(host, url):
    game = ended(host)
    nets(host)  # so that nothing else waits for the totals' lock
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(url) as holder:
            holder.execute(str(LOCK.compile(compile_kwargs={"literal_binds": True})))
            deleting = threads.submit(delete, game)
            eventually(lambda: sql(url, f"{WAITING} AND query LIKE 'SELECT pg_advisory%'"))
            disputing = threads.submit(game.post, "/disputes", WHY, 1)
            eventually(lambda: sql(url, f"{WAITING} AND wait_event = 'transactionid'"))

        assert deleting.result().status == 200
        assert disputing.result().problem == DELETED
    assert tables_mentioning(url, game.id) == {"deleted_games"}
