import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.support.clients.streams import FeedStream
from tests.support.servers.embedded import eventually
from tests.support.servers.server import SECRET
from tests.support.tables.sampling import each_family


def feed(host, query=""):
    return host.get(f"/v1/feed?{query}", host.key)


def all_items(host, query):
    items, page = [], feed(host, query).ok()
    while page["items"]:
        items += page["items"]
        page = feed(host, f"{query}&after={page['cursor']}").ok()
    return items


def await_a_waiting_reader(host):
    eventually(lambda: "sabacc_open_streams 0" not in host.get("/metrics").text)


def test_an_item_says_what_a_command_did_and_whose_turn_it_is(new_host):
    host = new_host()
    seats = [{"account": "chat:81"}, {"account": "chat:82"}]
    game = host.create(seats, metadata={"room": "cantina"}, turn_seconds=600)
    dealt = game.act(0, "deal").ok()

    page = feed(host).ok()

    created, deal = page["items"]
    assert (created["first_seq"], created["events"][0]) == (1, "game_created")
    assert deal == {
        "cursor": page["cursor"],
        "game": game.id,
        "first_seq": created["last_seq"] + 1,
        "last_seq": dealt["game"]["seq"],
        "at": dealt["events"][0]["at"],
        "events": [event["type"] for event in dealt["events"]],
        "status": "active",
        "hand": 1,
        "turn": 1,
        "account": "chat:82",
        "deadline": dealt["game"]["deadline"],
        "metadata": {"room": "cantina"},
    }


def test_a_repeated_or_refused_command_adds_no_item(new_host):
    host = new_host()
    game = host.create()

    for _ in range(2):
        game.act(0, "deal", key="once").ok()
    assert game.act(0, "fold").status == 409

    assert len(feed(host).ok()["items"]) == 2


def test_now_is_the_end_and_an_empty_feed_has_a_cursor_too(new_host):
    host = new_host()
    start = feed(host).ok()
    game = host.create()
    now = feed(host, "after=now").ok()
    game.act("host", "end_game").ok()

    def statuses(page):
        return [item["status"] for item in feed(host, f"after={page['cursor']}").ok()["items"]]

    assert start["items"] == now["items"] == []
    assert (statuses(start), statuses(now)) == (["active", "ended"], ["ended"])


def test_a_host_sees_only_its_own_feed(new_host):
    one, other = new_host(), new_host()
    game, _ = one.create(), other.create()

    page = feed(one).ok()

    assert [item["game"] for item in page["items"]] == [game.id]
    assert feed(other, f"after={page['cursor']}").problem == (410, "cursor_expired")
    for token in (game.tokens[0], game.tokens["spectator"]):
        assert one.get("/v1/feed", token).problem == (403, "forbidden")


@pytest.mark.parametrize(
    "query",
    ["after=7", "after=", f"after={'9' * 19}-{'0' * 16}", "limit=0", "wait=61", "include=cards"],
)
def test_a_bad_query_names_its_field(api, query):
    reply = feed(api, query)

    assert (reply.status, reply.json["field"]) == (422, query.partition("=")[0])


@each_family
def test_the_text_is_what_spectators_saw_then_however_it_is_paged(new_host, ruleset, sized):
    host = new_host()
    # A Kessel game can end by itself, which would reveal the cards before `seen` is read.
    reveal = "referee" if ruleset == "kessel" else "after_game"
    game = host.create(3, ruleset=ruleset, reveal=reveal)
    hands = game.play_hands(sized(2, 10), random.Random(4))["last_hand"]["hand"]
    seen = [game.get(f"/hands/{n + 1}", "spectator").ok()["history"] for n in range(hands)]
    game.act("host", "end_game")  # which reveals every card of the others

    items = all_items(host, "include=text&limit=1000")

    told = {line["seq"]: line for item in items for line in item["history"]}
    assert [[told[line["seq"]] for line in hand] for hand in seen] == seen
    assert all_items(host, "include=text&limit=3") == items


def test_a_long_poll_answers_with_the_next_item_or_else_with_its_cursor(new_host):
    host = new_host()
    game = host.create()
    cursor = feed(host).ok()["cursor"]
    assert feed(host, f"after={cursor}&wait=1").ok() == {"items": [], "cursor": cursor}

    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(feed, host, f"after={cursor}&wait=50")
        await_a_waiting_reader(host)
        game.act(0, "deal").ok()

        assert [item["hand"] for item in waiting.result(30).ok()["items"]] == [1]


def test_a_stream_sends_each_item_and_goes_on_from_the_last_id(new_host):
    host = new_host()
    game = host.create()

    with FeedStream(host, "?include=text") as stream:
        first = stream.item()
        game.act(0, "deal").ok()
        second = stream.item()
    with FeedStream(host, "?after=now&include=text", {"Last-Event-ID": first.id}) as stream:
        assert stream.item() == second

    assert [first.data, second.data] == feed(host, "include=text").ok()["items"]
    assert second.id == second.data["cursor"]
    with FeedStream(host, headers={"Last-Event-ID": f"1-{'0' * 16}"}) as stream:
        assert stream.response.status == 410


def test_a_key_that_is_rotated_while_it_waits_gets_no_more_items(new_host, server):
    host = new_host()
    game = host.create()

    with (
        connected(Settings(server.env["SABACC_DATABASE_URL"], SECRET)) as parts,
        ThreadPoolExecutor() as threads,
    ):
        waiting = threads.submit(feed, host, "after=now&wait=50")
        await_a_waiting_reader(host)
        with FeedStream(host, "?after=now") as stream:
            assert next(iter(stream)).kind == "comment"
            parts[AppKeys].rotate(parts[Tokens].read(host.key).scope, join_codes=False)
            game.act(0, "deal").ok()

            assert stream.item().data["code"] == "unauthorized"
        assert waiting.result(30).problem == (401, "unauthorized")
