"""Webhooks from end to end. Every URL is of a receiver that the test has started."""

import json
import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import pytest
from standardwebhooks import Webhook
from standardwebhooks.webhooks import WebhookVerificationError

from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.db.database import Database
from sabacc_api.feed.service import Feed
from sabacc_api.http.incoming import idempotency_key_of
from sabacc_api.settings import Settings
from sabacc_api.startup import connected, create_app_key
from sabacc_api.webhooks.addresses import AddressGuard
from sabacc_api.webhooks.deliveries import retry_delay
from sabacc_api.webhooks.queue import Progress, WebhookQueue
from sabacc_api.webhooks.service import Webhooks
from sabacc_api.webhooks.stored import PAUSE_ALL
from tests.support.clients.commands import command
from tests.support.clients.contract import CheckedClient
from tests.support.crowds.club import club, tables_of
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import SECRET, Server, environment


@pytest.fixture(scope="module")
def url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def node(url):
    with Server(environment(url, **LOOPBACK)) as running:
        yield running
        assert "traceback" not in running.log()


@pytest.fixture
def parts(node, url):
    with connected(Settings(url, SECRET)) as parts:
        yield parts


@pytest.fixture
def host(node, parts, url):
    with CheckedClient(node.url, create_app_key(parts, uuid.uuid4().hex)) as client:
        yield client
    sql(url, "UPDATE webhooks SET stopped = coalesce(stopped, 'gone')")  # its port is free again


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def listed(host):
    return host.get("/v1/webhooks", host.key).ok()["webhooks"]


def await_listed(host, **wanted):
    eventually(lambda: listed(host)[0].items() >= wanted.items())


def delete(host, webhook):
    return host.request("DELETE", f"/v1/webhooks/{webhook['id']}", host.key)


def resume(host, webhook):
    return host.request("POST", f"/v1/webhooks/{webhook['id']}/resume", host.key)


def game_of(received):
    return json.loads(received.body)["data"]["game"]


def test_each_new_item_is_posted_with_its_text_and_signed(host, receiver):
    game = host.create([{"account": "chat:17"}, {"account": "chat:81"}])
    cursor = host.get("/v1/feed", host.key).ok()["cursor"]
    receiver.subscribe(host)
    game.play_hands(2, random.Random(1))

    fed = host.get(f"/v1/feed?include=text&after={cursor}", host.key).ok()["items"]

    assert receiver.await_items(len(fed)) == fed
    first = receiver.messages[0]
    expected = {"type": "game.updated", "timestamp": fed[0]["at"], "data": fed[0]}
    assert receiver.verified(first) == expected
    with pytest.raises(WebhookVerificationError):
        Webhook(receiver.subscribe(host)["secret"]).verify(first.body, first.headers)
    await_listed(host, backlog=0, last_error=None, status="active")


def test_events_chooses_the_items(host, receiver):
    receiver.subscribe(host, events=["hand_ended", "game_ended"])
    game = host.create()
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    game.act("host", "end_game").ok()

    folded, ended = receiver.await_items(2)

    assert ("hand_ended" in folded["events"], ended["status"]) == (True, "ended")


def test_a_failed_item_is_tried_again_and_holds_back_only_its_own_game(host, receiver):
    stuck, other = host.create(), host.create()
    receiver.answer = lambda received: 500 if game_of(received) == stuck.id else 204
    receiver.subscribe(host)
    stuck.act(0, "deal").ok()
    stuck.act(1, "fold").ok()
    await_listed(host, backlog=2, last_error="The endpoint answered 500.")
    other.act(0, "deal").ok()

    assert [item["game"] for item in receiver.await_items(1)] == [other.id]
    eventually(lambda: "sabacc_webhook_backlog 2.0" in host.get("/metrics").text)
    receiver.answer = lambda received: 204

    assert [item["turn"] for item in receiver.await_items(3)[1:]] == [1, 1]
    ids = [each.headers["webhook-id"] for each in receiver.messages if game_of(each) == stuck.id]
    assert len(ids) > 2
    assert set(ids[:-1]) == {ids[0]} != {ids[-1]}
    eventually(lambda: "sabacc_webhook_backlog 0.0" in host.get("/metrics").text)


def test_retries_back_off_to_an_hour_and_heed_retry_after():
    for failures, most in ((1, 2), (5, 32), (12, 3600), (10_000, 3600)):
        assert 0.75 * most <= retry_delay(failures) <= most
    assert (retry_delay(1, 90), retry_delay(1, 10**9)) == (90, 3600)


def test_an_overloaded_endpoint_is_left_alone_for_a_while(host, receiver, url):
    receiver.answer = lambda received: (429, {"Retry-After": "900"})
    webhook = receiver.subscribe(host)["id"]
    host.create()
    await_listed(host, last_error="The endpoint answered 429.")

    paused = "SELECT busy_until > now() + '30s' FROM webhooks WHERE webhook = %s"
    delayed = "SELECT due_at > now() + '800s' FROM webhook_queue WHERE webhook = %s"
    assert sql(url, paused, webhook) is sql(url, delayed, webhook) is True


def test_an_endpoint_that_hangs_delays_no_other(host, receiver):
    with Receiver(lambda _: hanging.closing.wait() and 204) as hanging:
        hanging.subscribe(host)
        receiver.subscribe(host)
        for _ in range(12):
            host.create()

        receiver.await_items(12)

        assert listed(host)[0].items() >= {"backlog": 12, "last_error": None}.items()


def test_a_new_item_does_not_wait_for_other_games_calls_to_end(host, receiver, sized):
    healthy, count = host.create(), sized(20, 300)
    receiver.answer = lambda each: 204 if game_of(each) == healthy.id else receiver.closing.wait()
    receiver.subscribe(host)
    for _ in range(count):
        host.create()

    healthy.act(0, "deal").ok()

    receiver.await_items(1)
    await_listed(host, backlog=count)
    assert listed(host)[0]["last_error"] is None  # no call has run out of time yet


@pytest.mark.parametrize("refusal", [500, 502, (503, {"Retry-After": "1"})])
def test_a_new_item_goes_ahead_of_other_games_retries(host, receiver, url, refusal):
    healthy, count = host.create(), 60
    receiver.answer = lambda each: 204 if game_of(each) == healthy.id else refusal
    webhook = receiver.subscribe(host)["id"]
    for _ in range(count):
        host.create()
    failed = "SELECT count(*) FROM webhook_queue WHERE failures > 0 AND webhook = %s"
    eventually(lambda: sql(url, failed, webhook) == count)
    receiver.answer = lambda each: 204 if game_of(each) == healthy.id else receiver.closing.wait()
    sql(url, "UPDATE webhook_queue SET due_at = now() - interval '1h'")

    healthy.act(0, "deal").ok()

    receiver.await_items(1)
    assert listed(host)[0]["last_error"].startswith("The endpoint answered 50")


def test_a_resumed_webhook_gets_its_oldest_items_and_is_told_of_forgotten_ones(
    host, receiver, parts, url
):
    receiver.answer = lambda received: 410
    webhook, game = receiver.subscribe(host), host.create()
    await_listed(host, status="gone")
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    await_listed(host, backlog=3)
    age = "UPDATE feed_items SET numbered_at = now() - %s::interval WHERE game = %s"
    sql(url, f"{age} AND position = 1", "10 days", game.id)
    parts[Feed].items.forget_old()
    sql(url, age, "193h", game.id)
    sql(url, "UPDATE webhook_queue SET numbered_at = now() - interval '10 days'")
    receiver.answer = lambda received: 204

    assert "were missed" in resume(host, webhook).ok()["last_error"]

    assert parts[Feed].items.forget_old() == 0
    assert [item["cursor"][0] for item in receiver.await_items(2)] == ["2", "3"]
    await_listed(host, status="active", backlog=0)


@pytest.mark.parametrize("ending", ["gone", "given_up", "paused", "rotated", "revoked", "deleted"])
def test_a_stopped_webhook_is_not_called_until_it_resumes(host, receiver, parts, url, ending):
    receiver.answer = lambda received: 410 if ending == "gone" else 500
    webhook, game = receiver.subscribe(host), host.create()
    await_listed(host, last_error=f"The endpoint answered {receiver.answer(None)}.")
    name = parts[Tokens].read(host.key).scope

    if ending == "given_up":
        sql(url, "UPDATE webhook_queue SET due_at = now(), numbered_at = now() - interval '169h'")
    elif ending == "deleted":
        delete(host, webhook).ok()
    elif ending == "paused":
        assert len(parts[Database].run(PAUSE_ALL, {})) == 1
    elif ending != "gone":
        if ending == "revoked":
            parts[AppKeys].revoke(name)
        host.key = parts[Tokens].for_host(*parts[AppKeys].rotate(name, join_codes=False))
    if ending != "deleted":
        await_listed(host, status="key_ended" if ending[0] == "r" else ending, backlog=1)
    calls = len(receiver.messages)
    sql(url, "UPDATE webhook_queue SET due_at = now(), numbered_at = now()")
    with Receiver() as successor:
        successor.subscribe(host)
        game.act(0, "deal").ok()
        successor.await_items(1)

    assert len(receiver.messages) == calls
    WebhookQueue(parts[Database]).forget_stopped()
    receiver.answer = lambda received: 204
    if ending == "deleted":
        assert resume(host, webhook).problem == (404, "not_found")
        assert not sql(url, "SELECT count(*) FROM webhook_queue WHERE webhook = %s", webhook["id"])
    else:
        assert listed(host)[0]["backlog"] == 2
        assert [resume(host, webhook).ok()["status"] for _ in range(2)] == ["active"] * 2
        assert [item["hand"] for item in receiver.await_items(2)] == [0, 1]
        await_listed(host, status="active", backlog=0)


def test_rotating_a_key_says_that_its_webhooks_wait(host, receiver, parts, node):
    receiver.subscribe(host)

    rotated = command("keys", "rotate", parts[Tokens].read(host.key).scope, env=node.env)

    assert "Paused 1 webhook" in rotated.stderr


def test_a_webhook_that_is_moved_to_another_host_gets_nothing(new_database, receiver):
    url = new_database()
    with Server(environment(url, **LOOPBACK)) as node, CheckedClient(node.url, node.key) as thief:
        moved = receiver.subscribe(thief)
        key = command("keys", "create", "victim", env=node.env).stdout.strip()
        sql(url, "UPDATE webhooks SET host = (SELECT host FROM app_keys WHERE name = 'victim')")
        with CheckedClient(node.url, key) as victim:
            game = victim.create()
            eventually(lambda: "Undecipherable" in node.log())

            # A damaged row must not keep a leaked key's tokens alive, nor stay for good.
            victim.key = command("keys", "rotate", "victim", env=node.env).stdout.strip()

            assert game.get("", 0).status == 401
            assert [each["url"] for each in listed(victim)] == [""]
            delete(victim, moved).ok()
            assert listed(victim) == []
    assert receiver.items() == []


def test_a_worker_whose_lease_has_passed_to_another_changes_nothing(new_database):
    url = new_database()  # no server uses it, so nothing is called
    with club(url) as playing:
        game, parts = playing.create(), playing.parts
        parts[Feed].catch_up()
        columns = {"host": playing.host.scope, "key_version": 0, "slot": 0, "position": 0}
        parts[Webhooks].stored.add("http://127.0.0.1/", None, **columns)
        queue = WebhookQueue(parts[Database])
        [lapsed] = queue.claim(9)
        queue.enqueue(lapsed)
        assert queue.claim(9) == []
        sql(url, "UPDATE webhooks SET busy_until = now()")
        [current] = queue.claim(9)

        queue.settle(lapsed, [Progress(game, 1, 0, 0)], pause=0, error=None, stopped="gone")

        assert (queue.renew(lapsed), queue.renew(current)) == (False, True)
        assert [due.positions for due in queue.due_games(current, 9, 9, retries=False)] == [[1]]


def test_a_repeat_gives_the_same_webhook_and_the_database_holds_no_secret(host, receiver, url):
    body = {"url": f"{receiver.url}?token=hush"}
    with ThreadPoolExecutor() as threads:
        replies = threads.map(lambda _: host.post("/v1/webhooks", body, host.key, "a"), range(4))
    first, *others = [reply.ok() for reply in replies]

    assert others == [first] * 3
    secret = first.pop("secret")
    assert listed(host) == [first]
    assert (
        host.post("/v1/webhooks", {"url": receiver.url}, host.key, "a").problem[1] == "key_reused"
    )
    dumped = str(tables_of(url))
    assert secret.removeprefix("whsec_") not in dumped
    assert "hush" not in dumped


def test_a_dump_confirms_no_guess_at_a_webhooks_url(receiver, new_database):
    url = new_database()  # no server uses it, so nothing is called
    with club(url) as members:
        key = idempotency_key_of(members.host, receiver.url, receiver.url.encode())
        webhooks = members.parts[Webhooks]
        webhooks.guard = AddressGuard([ip_network("127.0.0.1")], lambda name: ["127.0.0.1"])
        first, again = (webhooks.create(members.host, key, receiver.url, None) for _ in range(2))

    assert first == again
    [row] = tables_of(url)["webhooks"]
    assert key.key not in row
    assert key.request not in row


def test_a_host_has_ten_webhooks_and_sees_no_others(host, receiver, node):
    *_, last = [receiver.subscribe(host) for _ in range(10)]
    assert host.post("/v1/webhooks", {"url": receiver.url}, host.key).problem == (409, "conflict")

    with CheckedClient(node.url, node.key) as stranger:
        assert listed(stranger) == []
        assert delete(stranger, last).problem == (404, "not_found")
        assert resume(stranger, last).problem == (404, "not_found")
    assert delete(host, last).ok()["id"] == last["id"]
    assert delete(host, last).problem == delete(host, {"id": "x"}).problem == (404, "not_found")
    assert receiver.subscribe(host)["id"] != last["id"]


def test_a_private_address_is_refused_in_any_spelling(api, receiver):
    for name in ("127.0.0.1", "127.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"):
        reply = api.post("/v1/webhooks", {"url": f"http://{name}:{receiver.port}/"}, api.key)

        assert (reply.status, reply.json["field"]) == (422, "url")
        assert "SABACC_WEBHOOK_NETWORKS" in reply.json["detail"]
    assert receiver.connections == 0


@pytest.mark.parametrize("events", [[], ["turn_begun"], "turn_started"])
def test_bad_events_are_refused(host, receiver, events):
    reply = host.post("/v1/webhooks", {"url": receiver.url, "events": events}, host.key)

    assert (reply.status, reply.json["field"][:6]) == (422, "events")
