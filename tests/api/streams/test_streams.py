import json
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import psycopg
import pytest

from sabacc_api.access.tickets import Tickets
from sabacc_api.access.tokens import Tokens
from sabacc_api.log.keyring import Keyring
from tests.support.clients.client import Game
from tests.support.clients.commands import output_of
from tests.support.clients.streams import Stream
from tests.support.servers.server import SECRET


def test_a_stream_opens_with_the_events_so_far_and_the_view(api):
    game = api.create()
    game.act(0, "deal").ok()

    with Stream(game, 1) as stream:
        assert stream.view() == game.view(1)
        assert stream.events == game.events(1)
        assert stream.response.headers["Content-Type"].startswith("text/event-stream")


@pytest.mark.parametrize("node", ["server", "other_node"])
@pytest.mark.parametrize("who", [0, "spectator"])
def test_a_stream_has_every_event_once_and_each_view_is_the_viewers(api, request, node, who):
    game = api.create(3, reveal="referee")
    with Stream(game, who, url=request.getfixturevalue(node).url) as stream:
        views = [stream.view()]
        last = game.play_hands(3, random.Random(4))["seq"]
        while views[-1]["seq"] < last:
            views.append(stream.view())
            assert views[-1]["seq"] == stream.events[-1]["seq"]

    assert stream.events == game.events(who)
    assert views == [game.get(f"?at={view['seq']}", who).ok() for view in views]


def test_the_readers_of_one_game_each_get_their_own_view(api):
    game = api.create(3)
    readers = [0, "spectator", "host", 1, 2] * 2
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(game, who)) for who in readers]
        seq = game.act("host", "deal").ok()["game"]["seq"]
        seen = [stream.view(lambda view: view["seq"] == seq) for stream in streams]

    assert seen == [game.view(who) for who in readers]


def test_moves_made_on_two_nodes_reach_one_stream_in_order(api, other_api):
    here = api.create(2)
    there = Game(other_api, here.created)

    def stir(game, seat):
        for n in range(30):
            game.act(seat, {"type": "entropy", "value": str(n)}).ok()

    with Stream(here, "spectator") as stream, ThreadPoolExecutor() as pool:
        list(pool.map(stir, (here, there), (0, 1)))
        stream.view(lambda view: view["seq"] == here.view()["seq"])

    assert stream.events == here.events("spectator")


def test_a_reader_who_returns_after_event_7_gets_8_onward(api, other_node):
    game = api.create(3)
    last = game.play_hands(12, random.Random(1))["seq"]
    assert last > 300  # several pages

    with Stream(game, 0, "?after=2", other_node.url, {"Last-Event-ID": "7"}) as stream:
        ids = []
        for message in stream:
            if message.kind == "view":
                break
            ids.append(message.id)

    assert ids == list(range(8, last + 1))


def test_a_reader_who_is_up_to_date_still_gets_the_view_and_heartbeats(api, other_node):
    game = api.create()

    with Stream(game, 0, f"?after={game.view()['seq']}", other_node.url) as stream:
        messages = iter(stream)
        assert [next(messages).kind, next(messages).kind] == ["view", "comment"]


def test_a_stream_or_long_poll_resumed_past_the_end_of_the_log_has_expired(api):
    game, stream = api.create(), {"Accept": "text/event-stream"}
    past = game.view()["seq"] + 1

    by_header = game.get("/events", 0, {**stream, "Last-Event-ID": str(past)})

    assert by_header.problem == (410, "cursor_expired")
    assert game.get(f"/events?after={past}", 0, stream).problem == (410, "cursor_expired")
    assert game.get(f"/events?after={past}&wait=5", 0).problem == (410, "cursor_expired")


def test_a_bad_last_event_id_is_refused(api):
    headers = {"Accept": "text/event-stream", "Last-Event-ID": "seven"}

    assert api.create().get("/events", 0, headers).json["field"] == "Last-Event-ID"


def test_a_replaced_token_ends_its_stream_before_any_later_event(api, other_node):
    game = api.create()
    with Stream(game, 1, url=other_node.url) as stream:
        before = stream.view()["seq"]
        game.post("/tokens", {"seat": 1}).ok()
        game.act(0, "deal").ok()
        rest = [message for message in stream if message.kind != "comment"]

    assert [(message.kind, message.data["code"]) for message in rest] == [
        ("problem", "unauthorized")
    ]
    assert stream.events[-1]["seq"] == before


@pytest.mark.parametrize("verb", ["revoke", "rotate"])
def test_an_ended_app_key_ends_its_stream_on_every_node(api, server, other_node, verb):
    key = output_of("keys", "create", f"to {verb}", env=server.env).strip()
    game = Game(api, api.post("/v1/games", {"seats": [{}, {}]}, key).ok())
    with Stream(game, key, url=other_node.url) as stream:
        stream.view()
        output_of("keys", verb, f"to {verb}", env=server.env)

        assert list(stream)[-1].data["code"] == "unauthorized"


def test_the_stream_of_a_player_who_left_shows_nothing_of_the_next_player(api):
    game = api.create(3)
    with Stream(game, 2) as stream:
        game.act(2, "leave").ok()
        code = game.post("/seats", {}).ok()["join_code"]
        assert game.post("/seats", {"join_code": code}, None).ok()["seat"] == 2
        game.act("host", "deal").ok()
        view = [message.data for message in stream if message.kind == "view"][-1]

    assert (view["you"], view["hand"], view["seats"][2]["state"]) == (None, 0, "empty")
    assert not any("value" in secret for event in stream.events for secret in event["secrets"])


def test_a_ticket_opens_the_stream_and_nothing_else(api):
    game, other = api.create(), api.create()
    ticket = game.post("/tickets", None, 1).ok()["ticket"]

    with Stream(game, None, f"?ticket={ticket}") as stream:
        assert stream.view()["you"] == 1
    assert game.tokens[1] not in ticket
    assert other.get(f"/events?ticket={ticket}", None).status == 401
    assert game.get(f"/events?ticket={ticket.replace('p2', 'p1')}", None).status == 401
    assert game.get(f"?ticket={ticket}", None).status == 401
    assert game.get("", ticket).status == 401
    assert game.get(f"/events?ticket={game.tokens[1]}", None).status == 401
    game.post("/tokens", {"seat": 1}).ok()
    assert game.get(f"/events?ticket={ticket}", None).status == 401


def test_a_ticket_expires(api):
    game = api.create()
    holder = Tokens(Keyring(SECRET)).read(game.tokens[0])
    tickets = Tickets(Keyring(SECRET), lambda: time.time_ns() // 1_000_000)
    fresh, old = (tickets.issue(game.id, holder, life).ticket for life in (60, -1))

    assert game.get(f"/events?ticket={fresh}", None).status == 200
    assert "expired" in game.get(f"/events?ticket={old}", None).json["detail"]


def test_a_long_poll_answers_with_a_move_made_on_another_node(api, other_api):
    game = api.create()
    seq = game.view()["seq"]
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(Game(other_api, game.created).get, f"/events?after={seq}&wait=50", 1)
        assert game.get(f"/events?after={seq}&wait=1", 1).ok() == {"events": [], "next": None}
        assert not polled.done()
        game.act(0, "deal").ok()

        assert polled.result(20).ok()["events"] == game.events(1)[seq:]


def test_a_long_poll_whose_token_is_replaced_gets_no_events(api):
    game = api.create()
    after = f"/events?after={game.view()['seq']}"
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(game.get, f"{after}&wait=50", 1)
        game.get(f"{after}&wait=1").ok()
        game.post("/tokens", {"seat": 1}).ok()

        assert polled.result(20).problem == (401, "unauthorized")


def test_waiting_readers_hold_no_database_connection(api, server):
    game = api.create()
    with ExitStack() as stack:
        for _ in range(60):
            stack.enter_context(Stream(game, "spectator")).view()
        with psycopg.connect(server.env["SABACC_DATABASE_URL"]) as connection:
            [(connections,)] = connection.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            )

        assert connections < 30
        assert game.act(0, "deal").status == 200


def test_a_reader_who_stops_reading_holds_up_nobody(api, server):
    game = api.create(metadata={str(n): "x" * 500 for n in range(20)})
    with socket.socket() as stuck, Stream(game, 1) as stream:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", server.port))
        stuck.sendall(
            f"GET {game.path}/events HTTP/1.1\r\nHost: test\r\nAccept: text/event-stream\r\n"
            f"Authorization: Bearer {game.tokens[0]}\r\n\r\n".encode()
        )
        sent, actions = 0, cycle(["deal", "void_hand"])
        while sent < 5 << 20:  # more than the kernel will buffer
            seq = game.act("host", next(actions)).ok()["game"]["seq"]
            sent += len(json.dumps(stream.view(lambda view, seq=seq: view["seq"] == seq)))

    assert stream.events == game.events(1)
