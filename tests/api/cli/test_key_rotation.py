"""`sabacc keys rotate`, against a running server."""

import http.client
import time
import uuid
from urllib.parse import urlsplit

import pytest

from tests.support.clients.client import Game
from tests.support.clients.commands import command, error_of, output_of
from tests.support.clients.contract import CheckedClient
from tests.support.tables.known_hand import SOUTH, dealt, folded

UNAUTHORIZED = (401, "unauthorized")
NEW_GAME = {"seats": [{}, {}]}


@pytest.fixture
def name():
    return f"club {uuid.uuid4().hex}"


@pytest.fixture
def keys(server):
    return lambda *arguments: output_of("keys", *arguments, env=server.env).strip()


@pytest.fixture
def club(server, keys, name):
    with CheckedClient(server.url, keys("create", name)) as client:
        yield client


def ids_of(keys, name):
    rows = (line.split("\t") for line in keys("list", "--ids").splitlines())
    return [row[3] for row in rows if row[0] == name]


def test_a_new_key_runs_the_same_games_and_every_earlier_one_ends(club, keys, name):
    game = folded(club)
    game.post("/disputes", {"hand": 1, "reason": "Why?"}, 1).ok()
    ticket = game.post("/tickets", None).ok()["ticket"]
    before = game.events()

    second, third = (keys("rotate", name, "--no-tokens") for _ in range(2))

    assert game.get().problem == game.get("", second).problem == UNAUTHORIZED
    assert "replaced" in club.post("/v1/games", NEW_GAME, club.key).json["detail"]
    assert game.get(f"/events?ticket={ticket}", None).problem == UNAUTHORIZED
    assert game.events(third) == before
    assert [row["id"] for row in club.get("/v1/games", third).ok()["games"]] == [game.id]
    game.post("/disputes/1/ruling", {"outcome": "dismissed"}, third).ok()
    game.get(f"/events?ticket={game.post('/tickets', None, third).ok()['ticket']}", None).ok()
    game.act(1, "deal").ok()


def test_a_retry_with_the_new_key_makes_no_second_game(club, keys, name):
    first = club.post("/v1/games", NEW_GAME, club.key, "once").ok()

    assert club.post("/v1/games", NEW_GAME, keys("rotate", name), "once").ok() == first


def test_a_request_whose_body_is_held_back_does_not_outlast_its_key(club, keys, name):
    game, body = club.create(), b'{"seat": 0}'
    connection = http.client.HTTPConnection(urlsplit(club.url).netloc, timeout=30)
    headers = {"Authorization": f"Bearer {club.key}", "Content-Length": str(len(body))}
    connection.request("POST", f"{game.path}/tokens", body[:1], headers)
    time.sleep(0.2)

    keys("rotate", name)
    connection.send(body[1:])

    assert connection.getresponse().status == 401
    connection.close()


def test_revoking_says_what_it_strands_and_the_id_brings_it_back(club, keys, name, server):
    game = folded(club)
    game.post("/disputes", {"hand": 1, "reason": "Why?"}, 1).ok()
    club.create().act("host", "end_game").ok()

    said = keys("revoke", name)
    successor = keys("create", name)
    old, new = ids_of(keys, name)

    assert "2 games with no host: 1 unfinished, with 1 open dispute." in said
    assert f"keys rotate {old}" in said
    assert game.get("", successor).problem == (404, "not_found")
    assert f"{old} (revoked), {new} (active)" in error_of("keys", "rotate", name, env=server.env)

    game.post("/disputes/1/ruling", {"outcome": "dismissed"}, keys("rotate", old)).ok()

    assert game.get().problem == UNAUTHORIZED
    assert club.get("/v1/games", successor).ok()["games"] == []
    assert "2 keys are named" in error_of("keys", "revoke", name, env=server.env)
    assert keys("revoke", new) == f"The key {name!r} is revoked."
    assert "already a key" in error_of("keys", "create", name, env=server.env)


def test_an_unknown_name_is_refused(server):
    assert error_of("keys", "rotate", "typo", env=server.env) == "There is no key named 'typo'."


def test_by_default_all_that_the_old_key_could_read_ends(club, name, server, api):
    seats = [{}, {}, {"open": True}, {"open": True}, {"open": True}, {"bot": "easy"}]
    game, ended, anothers = dealt(club, seats=seats[:5]), club.create(), api.create(seats)
    ended.act("host", "end_game").ok()
    codes = game.created["join_codes"]
    claimed = game.post("/seats", {"join_code": codes[2]}, None).ok()["seat_token"]
    game.post("/seats", {"join_code": codes[3]}, None).ok()
    codes[3] = game.post("/tokens", {"seat": 3}).ok()["join_code"]

    done = command("keys", "rotate", name, env=server.env)

    assert "Replaced 6 tokens in 2 games" in done.stderr
    for table in (game, ended):
        assert {table.get("", who).problem for who in (0, 1, "spectator")} == {UNAUTHORIZED}
    game.tokens["host"] = done.stdout.strip()
    new = game.get("/tokens").ok()
    for seat in (3, 4):
        assert game.post("/seats", {"join_code": codes[seat]}, None).problem == UNAUTHORIZED
        joined = game.post("/seats", {"join_code": new["join_codes"][seat]}, None).ok()
        assert joined["seat"] == seat
    assert game.view(new["seat_tokens"][1])["seats"][1]["cards"] == SOUTH
    assert (game.view(claimed)["you"], game.view(new["spectator_token"])["you"]) == (2, None)
    assert anothers.view(0)["seq"] == anothers.created["game"]["seq"]
    anothers.post("/seats", {"join_code": anothers.created["join_codes"][2]}, None).ok()


def test_join_codes_outlast_a_rotation_without_tokens(club, keys, name):
    key = keys("rotate", name)
    game = Game(club, club.post("/v1/games", {"seats": [{}, {"open": True}]}, key).ok())

    keys("rotate", name, "--no-tokens")

    game.post("/seats", {"join_code": game.created["join_codes"][1]}, None).ok()


def test_the_old_key_cannot_keep_its_tokens_by_using_up_the_replacements(club, keys, name):
    game = club.create()
    while (reply := game.post("/tokens", {"seat": 0})).status == 200:
        game.tokens[0] = reply.json["token"]
    assert reply.problem == (409, "conflict")

    keys("rotate", name)

    assert game.get("", 0).problem == UNAUTHORIZED
