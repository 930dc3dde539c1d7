import re
import uuid

import psycopg
import pytest

from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.db.database import Database
from sabacc_api.log.keyring import Keyring
from sabacc_api.settings import Settings
from sabacc_api.startup import create_app_key
from sabacc_api.wiring import wire
from tests.support.clients.contract import specification
from tests.support.servers.server import SECRET
from tests.support.tables.known_hand import folded

GUARDED = [
    (method.upper(), re.sub(r"{(?!id})\w+}", "1", path))
    for path, methods in specification()["paths"].items()
    for method, operation in methods.items()
    if "security" in operation
]


def answers(api, game_id, token, routes=GUARDED):
    return {
        api.request(
            method, path.format(id=game_id), token, {} if method == "POST" else None
        ).problem
        for method, path in routes
    }


def test_no_guarded_route_opens_without_a_genuine_token(api):
    game = folded(api)
    seat = game.tokens[0]
    foreign = Tokens(Keyring("another server's secret")).issue(Tokens(Keyring(SECRET)).read(seat))
    promoted = seat.replace(".p1.", ".p2.")

    assert promoted != seat
    for token in (None, "x", "sabacc.", seat[:-1], seat + "0", promoted, foreign, "é.é"):
        assert answers(api, game.id, token) == {(401, "unauthorized")}


def test_a_game_that_is_not_the_tokens_is_as_absent_as_one_that_never_was(api, new_host):
    game, other = folded(api), api.create()
    routes = [route for route in GUARDED if "{id}" in route[1]]

    for token in (new_host().key, other.tokens[0], other.tokens["spectator"]):
        assert answers(api, game.id, token, routes) == {(404, "not_found")}
        assert api.get(game.path, token).raw == api.get(f"/v1/games/{uuid.uuid4()}", token).raw
    assert answers(api, "nonsense", api.key, routes) == {(404, "not_found")}


def test_a_revoked_app_key_opens_nothing(api, server):
    parts, name = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET)), uuid.uuid4().hex
    key = create_app_key(parts, name)
    created = api.post("/v1/games", {"seats": [{}, {}]}, key).ok()

    parts[AppKeys].revoke(name)
    parts[Database].close()

    assert answers(api, created["game"]["id"], key) == {(401, "unauthorized")}


@pytest.mark.parametrize("who", [0, "spectator"])
def test_only_an_app_key_creates_and_lists_games(api, who):
    token = api.create().tokens[who]

    assert api.post("/v1/games", {"seats": [{}, {}]}, token).problem == (403, "forbidden")
    assert api.get("/v1/games", token).problem == (403, "forbidden")


def test_a_token_says_what_it_is_for(api):
    game = api.create()

    said = [api.get("/v1/whoami", game.tokens[who]).ok() for who in ("host", 1, "spectator")]

    assert said == [
        {"role": "host", "game": None},
        {"role": "seat", "game": game.id},
        {"role": "spectator", "game": game.id},
    ]


def test_the_scheme_is_bearer_in_any_case(api):
    def asked(header):
        return api.get("/v1/whoami", headers={"Authorization": header})

    assert asked(f"bearer  {api.key} ").ok()["role"] == "host"
    assert asked(api.key).problem == asked(f"Basic {api.key}").problem == (401, "unauthorized")
    assert asked("Bearer").headers["WWW-Authenticate"] == "Bearer"


def test_no_token_or_join_code_is_stored(api, server):
    game = api.create([{}, {"open": True}])
    code = game.created["join_codes"][1]
    claimed = game.post("/seats", {"join_code": code}, None, "a key of sixteen").ok()["seat_token"]
    seals = [token.rpartition(".")[2] for token in (claimed, *filter(None, game.tokens.values()))]

    with psycopg.connect(server.env["SABACC_DATABASE_URL"]) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")

        def holding(patterns):
            like = [f"%{pattern}%" for pattern in patterns]
            sql = "SELECT FROM {} AS row WHERE row::text LIKE ANY (%s) LIMIT 1"
            return {t for t in names if connection.execute(sql.format(t), [like]).rowcount}

        names = [name for (name,) in tables]
        assert holding([game.id]) >= {"events", "games", "idempotency_keys"}
        assert holding([*seals, code]) == set()


def test_the_host_alone_gets_again_what_it_was_given_and_never_a_claimed_seats_token(api):
    game = api.create([{}, {"bot": "easy"}, {"open": True}, {"open": True}])
    given = {name: game.created[name] for name in ("seat_tokens", "spectator_token", "join_codes")}
    assert game.get("/tokens").ok() == given

    game.post("/seats", {"join_code": given["join_codes"][2]}, None).ok()
    token = game.post("/tokens", {"seat": 0}).ok()["token"]
    now = game.get("/tokens").ok()
    code = game.post("/tokens", {"seat": 2}).ok()["join_code"]
    game.act("host", "end_game").ok()

    assert now["seat_tokens"] == [token, None, None, None]
    assert now["join_codes"] == [None, None, None, given["join_codes"][3]]
    assert game.get("/tokens").ok()["join_codes"] == [None, None, code, None]
    assert {game.get("/tokens", who).problem for who in (token, "spectator")} == {
        (403, "forbidden")
    }
