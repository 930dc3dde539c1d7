"""No one caller can use up a worker."""

import http.client
import select
import socket
import time
from contextlib import ExitStack

import pytest

from sabacc_api.http.request_limits import LARGEST_UPLOAD
from tests.support.clients.client import Client
from tests.support.clients.commands import error_of
from tests.support.clients.streams import Stream
from tests.support.servers.server import Server, environment

RATE = 5


@pytest.fixture(scope="module")
def strict(new_database):
    settings = {"SABACC_RATE_LIMIT": RATE, "SABACC_MAX_STREAMS": 4, "SABACC_PROXIES": 1}
    env = environment(new_database(), SABACC_HEARTBEAT_SECONDS=1, **settings)
    with Server(env) as node, Client(node.url, node.key) as client:
        yield client


@pytest.fixture(scope="module")
def node(server):
    with Server({**server.env, "SABACC_MAX_STREAMS": "4"}) as running:
        yield running


def until_refused(ask):
    replies = (ask(n) for n in range(2000))
    return next((n, reply) for n, reply in enumerate(replies) if reply.status == 429)


def test_a_token_past_its_rate_waits_while_others_go_on(strict):
    game = strict.create()

    answered, refused = until_refused(lambda _: game.get("", 0))

    assert answered >= 2 * RATE
    assert refused.problem == (429, "rate_limited")
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    assert game.get("", 1).status == 200
    time.sleep(int(refused.headers["Retry-After"]))
    assert game.get("", 0).status == 200


def test_made_up_tokens_count_against_their_address(strict):
    def forwarded_for(client, n=0):
        return {"X-Forwarded-For": f"made-up-{n}, {client}"}

    until_refused(lambda n: strict.get("/v1/games", f"token{n}", forwarded_for("127.0.0.2", n)))

    assert strict.get("/healthz", headers=forwarded_for("127.0.0.2")).status == 200
    assert strict.get("/v1/rulesets", headers=forwarded_for("127.0.0.3")).status == 200


def test_streams_are_limited_for_a_caller_and_in_all_and_closing_frees_a_place(strict):
    game = strict.create(3)

    with ExitStack() as stack:
        opened = [stack.enter_context(Stream(game, seat)) for seat in (0, 0, 0, 1, 1, 2)]
        assert [stream.response.status for stream in opened] == [200, 200, 429, 200, 200, 429]
        assert game.get("/events?after=2&wait=1", 2).problem == (429, "rate_limited")

    for _ in range(60):
        with Stream(game, 0) as stream:
            if stream.response.status == 200:
                return
        time.sleep(0.3)
    pytest.fail("The closed streams still hold their places.")


def test_a_host_with_every_stream_gives_one_up_when_another_host_needs_it(node, new_host):
    first, second = new_host(), new_host()
    greedy, other = first.create(), second.create()

    with ExitStack() as stack:
        held = [stack.enter_context(Stream(greedy, seat, url=node.url)) for seat in (0, 0, 1, 1)]
        assert all(stream.view() for stream in held)
        wanted = [stack.enter_context(Stream(other, seat, url=node.url)) for seat in (0, 0, 1)]

        assert [stream.response.status for stream in wanted] == [200, 200, 429]
        for evicted in held[1::2]:
            [last] = (message for message in evicted if message.kind == "problem")
            assert last.data["code"] == "rate_limited"
        seq = greedy.act(0, "deal").ok()["game"]["seq"]
        assert all(kept.view(lambda view: view["seq"] == seq) for kept in held[::2])


def test_one_hosts_stalled_uploads_give_way_to_another_hosts(node, new_host):
    greedy, other = new_host().create(), new_host().create()
    padded = other.get("/export").raw + b" " * 5_000_000

    with ExitStack() as stack:
        links = []
        for token in greedy.tokens[0], greedy.tokens[1]:
            links.append(stack.enter_context(socket.create_connection(("127.0.0.1", node.port))))
            head = f"POST /v1/audits HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\n"
            links[-1].sendall(f"{head}Content-Length: {LARGEST_UPLOAD}\r\n\r\n".encode())
            links[-1].sendall(b" " * (LARGEST_UPLOAD - 100_000))

        for _ in range(100):  # until the server has taken in what the kernel buffered
            assert fresh_upload(node, padded, other.tokens[0]).status == 200
            if refused := select.select(links, [], [], 0.05)[0]:
                break
        assert refused[0].recv(100).startswith(b"HTTP/1.1 429")


def test_stalled_uploads_hold_up_no_table_and_no_other_caller(api, server):
    game = api.create()
    head = (
        f"POST /v1/audits HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {game.tokens[0]}\r\n"
        f"Content-Length: {LARGEST_UPLOAD}\r\n\r\n"
    ).encode()

    with ExitStack() as stack:
        links = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            for _ in range(30)
        ]
        for link in links:
            link.sendall(head + b"{")
        links[0].sendall(b" " * (LARGEST_UPLOAD - 100_000))
        game.act(0, "deal").ok()
        padded = game.get("/export", 1).raw + b" " * 500_000

        assert api.post("/v1/audits", padded, game.tokens[1]).status == 200

        def refusal():
            """If a fresh upload overlaps the stalled one's last bytes, either may be refused."""
            reply = fresh_upload(server, padded, game.tokens[0])
            if select.select(links[:1], [], [], 0)[0]:
                stalled = http.client.HTTPResponse(links[0])
                stalled.begin()
                return stalled.read()
            return reply.raw if reply.status == 429 else None

        assert b"bytes of request bodies" in next(filter(None, (refusal() for _ in range(200))))


def fresh_upload(server, body, token):
    with Client(server.url) as client:
        return client.post("/v1/audits", body, token)


def test_an_overlong_request_line_is_a_problem_in_json(server):
    with Client(server.url) as client:
        assert client.get("/v1/games?" + "x" * 5000).problem == (413, "too_large")


@pytest.mark.parametrize("setting", ["SABACC_RATE_LIMIT", "SABACC_LOG_LEVEL"])
def test_a_wrong_setting_is_one_line(server, setting):
    error = error_of("migrate", env={**server.env, setting: "lots"})

    assert error.startswith(f"{setting} must be")
