"""What holds on every route: lenient input, errors, limits and CORS."""

import http.client
import json
import re
import socket
from urllib.parse import quote

import pytest

from sabacc_api.app import LARGEST_BODY
from sabacc_api.http.incoming import DEEPEST_NESTING
from tests.support.tables.known_hand import dealt, drawing

HANDS = '{"hands": [["coins:7", "star"], [10, 13]]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("kind", [None, "application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_body_is_json_whatever_its_label_or_byte_order_mark(api, encoding, kind):
    headers = {"Content-Type": kind} if kind else {}

    reply = api.request("POST", "/v1/verdicts", None, HANDS.encode(encoding), headers)

    assert reply.ok()["winners"] == [1]


def test_codes_types_and_ids_are_read_as_people_write_them(api):
    script = [{"cards": [" Sabers:ACE ", "COINS:7", "Evil One", "flasks:commander"]}]
    game = drawing(api, ruleset=" Standard ", reveal="AFTER_HAND", script=script)

    reply = game.act(1, {"type": " Protect ", "card": "SABERS:Ace"}).ok()

    south = reply["game"]["seats"][1]
    assert (south["field"], south["cards"]) == (["sabres:15"], ["evil-one"])
    assert game.view(0)["seats"][0]["cards"] == ["coins:7", "flasks:12"]
    assert (reply["game"]["ruleset"], reply["game"]["reveal"]) == ("standard", "after_hand")
    assert api.get(f"/v1/games/{game.id.upper()}/", api.key).ok()["id"] == game.id


def test_a_whole_number_may_be_written_as_a_float(api):
    reply = dealt(api).act(1, b'{"type": "raise", "to": 20.0}')

    assert b'"to":20.0' not in reply.raw
    assert reply.ok()["game"]["seats"][1]["bet"] == 20


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b" ",
        b"{",
        b"{'type': 'call'}",
        b'{"type": "call"} x',
        b"type=call",
        b'{"type": NaN}',
        b'{"type": "\xff"}',
        b'{"type": "\\ud800"}',
        b"\xff\xfe{",
        b"\0\0\0\0",
    ],
)
def test_what_is_not_json_is_malformed(api, body):
    assert api.post("/v1/verdicts", body).problem == (400, "malformed")


@pytest.mark.parametrize("body", [b"[]", b'"call"', b"null", b"7"])
def test_json_that_is_not_an_object_is_invalid(api, body):
    reply = api.post("/v1/verdicts", body)

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", "body")


@pytest.mark.parametrize("number", ["1e400", "-1e400", "1e300", "9" * 30, "9" * 5000])
def test_a_huge_number_is_refused(api, number):
    game = dealt(api)

    reply = game.act(1, b'{"type": "raise", "to": %b}' % number.encode(), key="once")

    assert reply.json["code"] in ("invalid", "malformed")
    assert game.view()["turn"] == 1


@pytest.mark.parametrize(
    ("body", "name"),
    [
        (b'{"type": "add_chips", "seat": 0, "chips": 1, "chips": 500}', "chips"),
        (b'{"type": "add_chips", "seat": 0, "chips": 1, "chi\\u0070s": 1}', "chips"),
        ('{"type": "pause", "type": "deal"}'.encode("utf-16"), "type"),
        (b'{"type": "deal", "x": [{"a": 1, "a": 2}]}', "a"),
    ],
)
def test_a_repeated_name_is_refused(api, body, name):
    game = api.create()
    before = game.view()

    reply = game.act("host", body)

    assert reply.problem == (422, "invalid")
    assert re.search(rf"the name .{name}. twice", reply.json["detail"])
    assert game.view() == before


def test_a_repeated_name_is_refused_in_a_query_too(api):
    reply = api.get("/v1/rulesets/standard?options=" + quote('{"big_blind":2,"big_blind":4}'))

    assert (reply.json["field"], "twice" in reply.json["detail"]) == ("options", True)


def test_a_name_may_come_again_in_another_object_or_in_text(api):
    api.create([{"name": '"name": 1'}, {"name": "name"}], metadata={"name": "name:"})


def test_an_error_is_a_problem_even_for_a_browser_or_a_wrong_route(api):
    missing = api.get("/v1/game", headers={"Accept": "text/html"})
    wrong = api.request("DELETE", "/v1/games", api.key)

    assert missing.json == {
        "type": "about:blank",
        "title": "Not Found",
        "status": 404,
        "code": "not_found",
        "detail": "There is no such route. See /docs.",
    }
    assert missing.problem == api.get("/v1//rulesets").problem == (404, "not_found")
    assert wrong.problem == (405, "method_not_allowed")
    assert wrong.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_a_browser_on_any_origin_may_call(api):
    origin = {"Origin": "https://example.org"}
    asking = {"Access-Control-Request-Method": "POST", **origin}

    preflight = api.request("OPTIONS", f"{api.create().path}/actions", headers=asking)

    assert preflight.status == 200
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]
    for header in ("Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"):
        assert header in preflight.headers["Access-Control-Allow-Headers"]
    for reply in (
        preflight,
        *(api.get(path, None, origin) for path in ("/v1/keys", "/v1/games", "/x")),
    ):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert reply.headers["Access-Control-Expose-Headers"] == "*"
        assert not {"Set-Cookie", "Access-Control-Allow-Credentials"} & set(reply.headers)


def test_no_cache_may_keep_a_view(api):
    assert dealt(api).get("", 1).headers["Cache-Control"] == "no-store"


def test_the_server_says_that_it_is_healthy_and_ready(api):
    assert [api.get(path).ok()["status"] for path in ("/healthz", "/readyz")] == ["ok", "ready"]


def sent_as_it_is(server, headers, body=b""):
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        connection.sendall(
            b"POST /v1/verdicts HTTP/1.1\r\nHost: x\r\n%b\r\n\r\n%b" % (headers, body)
        )
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            return response.status, json.load(response).get("code")


@pytest.mark.parametrize(("excess", "answer"), [(0, (200, None)), (1, (413, "too_large"))])
def test_a_body_may_be_as_large_as_the_limit_and_no_larger(server, excess, answer):
    body = HANDS.encode().ljust(LARGEST_BODY + excess)
    length = b"Content-Length: %d" % len(body)
    chunks = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)

    assert sent_as_it_is(server, length, b"" if excess else body) == answer
    assert sent_as_it_is(server, b"Transfer-Encoding: chunked", chunks) == answer


def test_broken_chunks_are_malformed(server):
    assert sent_as_it_is(server, b"Transfer-Encoding: chunked", b"zz\r\n") == (400, "malformed")


@pytest.mark.parametrize(
    ("depth", "field"),
    [(DEEPEST_NESTING, "options.big_blind"), (DEEPEST_NESTING + 1, "body"), (400_000, "body")],
)
def test_nesting_is_limited(api, depth, field):
    lists = b"[" * (depth - 2) + b"]" * (depth - 2)
    body = b'{"seats": [{}, {}], "options": {"big_blind": %b}}' % lists

    reply = api.post("/v1/games", body, api.key, key="deep")

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)


@pytest.mark.parametrize(
    ("field", "most", "settings"),
    [
        ("seats.0.name", 64, lambda n: {"seats": [{"name": "🃏" * n}, {}]}),
        ("metadata", 20, lambda n: {"metadata": {str(key): "" for key in range(n)}}),
        ("metadata", 64, lambda n: {"metadata": {"k" * n: ""}}),
        ("metadata.k", 500, lambda n: {"metadata": {"k": "v" * n}}),
        ("script", 200, lambda n: {"script": [{}] * n}),
        ("script.0.dice", 500, lambda n: {"script": [{"dice": [1] * n}]}),
        ("script.0.picks", 500, lambda n: {"script": [{"picks": [0] * n}]}),
        ("seats.0.stack", 10**12, lambda n: {"seats": [{"stack": n}, {}]}),
    ],
)
def test_a_game_may_go_up_to_each_limit_and_no_further(api, field, most, settings):
    api.create(**settings(most))

    reply = api.post("/v1/games", {"seats": [{}, {}], **settings(most + 1)}, api.key)

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)
    assert str(most) in reply.json["detail"]


def test_of_thousands_of_faults_only_the_first_is_told(api):
    script = [{"cards": [f"card {n}" for n in range(100)]}] * 200

    reply = api.post("/v1/games", {"seats": [{}, {}], "script": script}, api.key)

    assert (reply.json["field"], len(reply.raw) < 500) == ("script.0.cards", True)


def test_an_error_does_not_echo_a_long_name(api):
    long = "x" * 1999

    for body in ({long: 1}, {"ruleset": long}, {"options": {long: 1}}, {"reveal": long}):
        reply = api.post("/v1/games", {"seats": [{}, {}], **body}, api.key)
        assert (reply.status, len(reply.raw) < 1000) == (422, True)


@pytest.mark.parametrize("path", ["/v1/games", "{game}/events", "{game}/hands"])
def test_a_page_holds_1_to_1000(api, path):
    path = path.format(game=api.create().path)

    replies = [api.get(f"{path}?limit={n}", api.key) for n in (0, 1, 1000, 1001, "9" * 30, "ten")]

    assert [reply.json.get("field") for reply in replies] == ["limit", None, None, *["limit"] * 3]


def test_an_idempotency_key_has_1_to_255_characters(api):
    game = api.create()

    def sent(size):
        key = {"Idempotency-Key": "k" * size}
        return api.request("POST", f"{game.path}/actions", game.tokens[0], {"type": "deal"}, key)

    assert [sent(n).json.get("field") for n in (0, 256, 255)] == [*["Idempotency-Key"] * 2, None]
