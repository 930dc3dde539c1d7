"""What was issued after a copy was made is worth nothing once that copy is restored."""

from contextlib import contextmanager

import psycopg
import pytest

from sabacc.model.types import replace
from sabacc_api.access.tokens import Tokens
from sabacc_api.log.keyring import Keyring
from sabacc_api.recovery.backups import TABLES
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.server import SECRET

REFUSED = (401, "unauthorized")


@pytest.fixture
def undone(server):
    """Puts a game's rows back afterwards. Like a disk's snapshot, this leaves no trace."""

    @contextmanager
    def undo(game):
        tables = [name for name, table in TABLES.items() if "game" in table.c]
        tables = [name for name in tables if not name.startswith(("feed", "webhook", "counted"))]
        with psycopg.connect(server.env["SABACC_DATABASE_URL"], autocommit=True) as connection:
            connection.execute("SET session_replication_role = replica")
            rows = f"WHERE game = '{game.id}'"
            for name in tables:
                connection.execute(f"CREATE TEMP TABLE old_{name} AS SELECT * FROM {name} {rows}")
            yield
            with connection.transaction():
                for name in tables:
                    connection.execute(f"DELETE FROM {name} {rows}")
                    connection.execute(f"INSERT INTO {name} SELECT * FROM old_{name}")

    return undo


def issue_one_of_each(game):
    given = game.post("/seats", {"name": "Given"}).ok()["seat_token"]
    code = game.post("/seats", {"open": True}).ok()["join_code"]
    claimed = game.post("/seats", {"join_code": code}, None).ok()["seat_token"]
    bodies = {"seat": 0}, {"spectator": True}
    replaced = [game.post("/tokens", body).ok()["token"] for body in bodies]
    unused = game.post("/seats", {"open": True}).ok()["join_code"]
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()
    share = game.post("/hands/1/shares", {}, 1).ok()["token"]
    return [given, claimed, *replaced, share], [code, unused]


def as_of_release_1_1(token):
    caller = Tokens(Keyring(SECRET)).read(token)
    shared = caller.shared and replace(caller.shared, seq=0, head="")
    return Tokens(Keyring(SECRET)).issue(replace(caller, nonce="", shared=shared))


def test_nothing_issued_after_a_restore_was_issued_before_it(api, undone):
    game = api.create()
    with undone(game):
        old_tokens, old_codes = issue_one_of_each(game)
    old_tokens += [as_of_release_1_1(token) for token in old_tokens]
    assert game.get("", as_of_release_1_1(old_tokens[0])).problem == REFUSED

    tokens, codes = issue_one_of_each(game)

    assert not {*tokens, *codes} & {*old_tokens, *old_codes}
    for token in old_tokens:
        assert game.get("/hands/1", token).problem == REFUSED
    for token in (*tokens, 1):
        game.get("/hands/1", token).ok()
    game.act(tokens[0], "sit_out", key="once").ok()
    assert game.act(old_tokens[0], "sit_out", key="once").problem == REFUSED
    assert game.post("/seats", {"join_code": old_codes[1]}, None).problem == REFUSED
    listed = game.get("/tokens").ok()
    assert (listed["seat_tokens"][2], listed["join_codes"][4]) == (tokens[0], codes[1])


def test_a_worker_forgets_its_nonces_after_an_outage(api, server, undone):
    game = api.create()
    with undone(game):
        old = game.post("/seats", {"name": "Before"}).ok()["seat_token"]
        game.view(old)
    new = game.post("/seats", {"name": "After"}).ok()["seat_token"]

    sql(server.env["SABACC_DATABASE_URL"], "DELETE FROM pulse")  # as a failover does

    eventually(lambda: game.get("", old).status == 401)
    assert game.view(new)["you"] == 2
