"""Names that stay out of the clear record, and erasing a person."""

import json
import re
from contextlib import closing, suppress
from random import Random

import psycopg
import pytest

from sabacc.audit import audit_export, read_export, read_keys
from sabacc.audit.retelling import retell
from sabacc_api.db.database import Database
from sabacc_api.db.tables import metadata
from sabacc_api.log.cipher import Cipher, Undecipherable
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.people import People
from sabacc_api.log.rebuilding import rebuild_game, wrong_tables
from sabacc_api.settings import Settings
from sabacc_api.wiring import GAME_STREAM, wire
from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.records.frozen import expected, loaded
from tests.support.servers.server import SECRET, Server

NAME, ACCOUNT = "Zorii Bliss", "chat:zorii"
ZORII, BO = {"name": NAME, "account": ACCOUNT}, {"name": "Bo-Katan", "account": "chat:bo"}
TEXT = {"Accept": "text/plain"}
CLAIM_KEY = "3f9d0c1e-7b52-4a86-9e14-c5d8a2b760f3"


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def parts(server):
    wired = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    with closing(wired[Database]):
        yield wired


def played(host, seats=(ZORII, BO), *, end=True):
    game = host.create(list(seats), reveal="after_hand")
    game.act("host", "deal").ok()
    game.play_hands(1, Random(3))
    if end:
        game.act("host", "end_game").ok()
    return game


def erase(host, account=ACCOUNT):
    return host.delete(f"/v1/accounts/{account}", host.key)


def names_at(game):
    return [seat["name"] for seat in game.view()["seats"]]


def found_by_name(host, name=NAME):
    rows = host.get(f"/v1/games?name={name.replace(' ', '+')}", host.key).ok()["games"]
    return [row["id"] for row in rows]


def readings(client, game):
    """Every kind of reply that names a seat."""
    paths = ("", "?include=text", "?at=3", "/results", "/hands", "/hands/1", "/hands/1/audit")
    paths += ("/events?include=text", "/export", "/export?hand=1", "/hands/1/review?as=0")
    replies = {path: client.get(game.path + path, client.key) for path in paths}
    replies |= {f"text {p}": client.get(game.path + p, client.key, TEXT) for p in ("", "/hands/1")}
    for path in ("/v1/games", "/v1/feed?include=text", "/v1/accounts"):
        replies[path] = client.get(path, client.key)
    assert {reply.status for reply in replies.values()} == {200}
    return {path: reply.text for path, reply in replies.items()}


def report_on(host, game):
    keys = read_keys(host.get("/v1/keys").raw)
    return audit_export(read_export(game.get("/export").raw), keys)


def dump_of(url):
    with psycopg.connect(url) as link:
        tables = [link.execute(f"SELECT t::text FROM {name} t") for name in metadata.tables]
        return "\n".join(row for rows in tables for (row,) in rows)


def found_with_the_secret(parts, host_id, game):
    """All that the secret can open in a dump, and the dump itself."""
    dump = dump_of(parts[Settings].database_url)
    texts = set(re.findall(r"(?:k\.)?[A-Za-z0-9+/]{100,}=*", dump))
    opened = [repr(person) for person in parts[People].open(host_id, texts).values()]
    opened += map(repr, parts[EventLog].between(game.id, 1, game.view()["seq"]))
    for text in texts:
        for purpose in ("accounts", "links", "people"):
            with suppress(Undecipherable):
                cipher = Cipher(parts[Keyring], purpose)
                opened.append(repr(cipher.decrypt_bytes(text.removeprefix("k."), host_id)))
    return "\n".join([dump, *opened])


def test_a_name_with_an_account_is_shown_everywhere_but_in_the_events(host):
    game = played(host)

    assert [seat["name"] for seat in game.created["game"]["seats"]] == [NAME, BO["name"]]
    assert [path for path, text in readings(host, game).items() if NAME not in text] == []
    assert NAME not in json.dumps(game.events())
    assert found_by_name(host, NAME.upper()) == [game.id]
    report = report_on(host, game)
    assert (report.verdict, report.seats[0].name) == ("verified", NAME)
    assert any(NAME in line for line in retell(read_export(game.get("/export").raw)))
    rematch = host.post("/v1/games", {"like": game.id}, host.key).ok()
    assert rematch["game"]["seats"][0]["name"] == NAME
    assert NAME not in json.dumps(rematch["events"])


def test_a_rematch_records_no_name_whose_account_was_unlinked(host):
    game = played(host)
    game.act("host", {"type": "set_account", "player": "p1", "account": None}).ok()

    rematch = host.post("/v1/games", {"like": game.id}, host.key).ok()

    assert NAME not in json.dumps(rematch)


def test_a_name_at_a_tournaments_table_cannot_be_moved_out_of_its_entrants_reach(host):
    tournament = host.tournament([{"name": NAME, "account": ACCOUNT}, BO], cards="real")
    [table] = tournament.start([1, 2])

    for account in ("chat:other", None):
        relink = {"type": "set_account", "player": "p1", "account": account}
        assert table.act("host", relink).problem == (409, "conflict")


def test_a_later_seat_and_a_guests_own_name_stay_out_of_the_events_too(host):
    game = host.create([{}, {"open": True, "name": "Reserved", "account": ACCOUNT}])
    assert names_at(game) == ["Seat 0", "Reserved"]
    claim = {"join_code": game.created["join_codes"][1], "name": NAME}

    claimed = game.post("/seats", claim, None, key=CLAIM_KEY).ok()
    game.post("/seats", BO).ok()

    assert claimed["game"]["seats"][1]["name"] == NAME
    assert game.post("/seats", claim, None, key=CLAIM_KEY).ok() == claimed
    code = game.post("/tokens", {"seat": 1}).ok()["join_code"]
    game.post("/seats", {"join_code": code, "name": NAME}, None).ok()
    assert names_at(game) == ["Seat 0", NAME, BO["name"]]
    assert not re.search("Zorii|Reserved|Katan", json.dumps(game.events()))
    lines = [line["text"] for line in game.get("/events?include=text").ok()["history"]]
    assert f"{NAME} takes seat 1." in lines
    assert report_on(host, game).verdict == "verified"


def test_an_erasure_holds_on_every_node_at_once_and_through_a_rebuild(host, other_node, parts):
    game = played(host)
    with Client(other_node.url, host.key) as other:
        assert all(NAME in text for text in readings(other, game).values())

        assert erase(host).ok() == {"games": 1, "still_in": []}

        for client in (other, host):
            after = readings(client, game)
            assert [path for path, text in after.items() if "zorii" in text.lower()] == []
    assert wrong_tables(parts[EventLog], GAME_STREAM, game.id) == []
    assert names_at(game) == ["Seat 0", BO["name"]]
    assert found_by_name(host) == []
    assert [row["account"] for row in host.get("/v1/accounts", host.key).ok()["accounts"]] == [
        BO["account"]
    ]
    assert report_on(host, game).verdict == "verified"
    assert erase(host).ok() == {"games": 0, "still_in": []}


def test_a_dump_searched_with_the_secret_holds_nothing_of_an_erased_person(host, parts):
    name, account, host_id = "Unique Ulic", "chat:ulic", host.key.split(".")[3]
    game = played(host, [{"name": name, "account": account}, BO])
    host.get("/v1/accounts", host.key).ok()
    traces = name, account, parts[People].name_keys(host_id, name)[0].hex()
    traces += (parts[People].digest(host_id, account).hex(),)
    before = found_with_the_secret(parts, host_id, game)
    assert [trace for trace in traces if trace not in before] == []

    erase(host, account).ok()
    rebuild_game(parts[EventLog], GAME_STREAM, game.id)

    after = found_with_the_secret(parts, host_id, game)
    assert [trace for trace in traces if trace in after] == []


def test_nobody_is_erased_from_a_table_in_play_until_they_have_left(host):
    game = played(host, [ZORII, BO, {}], end=False)

    assert erase(host).problem == (409, "conflict")
    assert names_at(game)[0] == NAME
    left = game.act(0, "leave", key="leave")
    assert erase(host).ok() == {"games": 1, "still_in": []}

    assert NAME not in "".join(readings(host, game).values())
    assert NAME not in game.act(0, "leave", key="leave").text + left.text
    game.act("host", "deal").ok()


def test_only_the_persons_own_host_erases_them(host, new_host):
    game = played(host)

    assert erase(new_host()).ok()["games"] == 0
    for token in (game.tokens[0], host.appoint("referee")):
        assert host.delete(f"/v1/accounts/{ACCOUNT}", token).problem == (403, "forbidden")
    assert erase(host, "no%20spaces").problem == (422, "invalid")
    assert names_at(game)[0] == NAME


def test_someone_who_comes_back_starts_afresh(host):
    old = played(host)
    erase(host).ok()

    new = played(host)

    assert (names_at(old)[0], names_at(new)[0]) == ("Seat 0", NAME)
    rows = host.get(f"/v1/games?account={ACCOUNT}", host.key).ok()["games"]
    assert [row["id"] for row in rows] == [new.id]


def link(game, account):
    game.act("host", {"type": "set_account", "player": "p1", "account": account}).ok()


def test_still_in_lists_the_games_that_hold_something_of_theirs_for_good(host, parts):
    named_first, mistyped = (
        played(host, [{"name": NAME}, BO]),
        played(host, [ZORII | {"account": "typo"}, BO]),
    )
    disputed, disputed_by_bo = played(host), played(host)
    for game in (named_first, mistyped):
        link(game, ACCOUNT)
    link(disputed_by_bo, ACCOUNT)
    disputed.post("/disputes", {"hand": 1, "reason": "Mine!"}, 0).ok()
    disputed_by_bo.post("/disputes", {"hand": 1, "reason": "No, mine."}, 1).ok()

    still_in = sorted(game.id for game in (named_first, mistyped, disputed))
    assert erase(host).ok() == {"games": 4, "still_in": still_in}
    assert names_at(mistyped)[0] == "Seat 0"
    assert wrong_tables(parts[EventLog], GAME_STREAM, mistyped.id) == []


def test_a_name_outlasts_a_change_of_account(host, parts):
    moved, unlinked = played(host, [ZORII | {"account": "typo"}, BO]), played(host)

    link(moved, "right")
    link(unlinked, None)
    erase(host, "typo").ok()

    assert names_at(moved)[0] == names_at(unlinked)[0] == NAME
    assert erase(host).ok()["games"] == 1
    assert names_at(unlinked)[0] == "Seat 0"
    for game in (moved, unlinked):
        assert wrong_tables(parts[EventLog], GAME_STREAM, game.id) == []


def test_a_link_that_release_1_1_recorded_stays_erased_through_a_rebuild(new_database):
    facts, env = expected("1.1.0"), loaded("1.1.0", new_database())
    with Server(env, arguments=["--no-reseed"]) as node, Client(node.url, facts["app_key"]) as host:

        def their_games():
            return host.get("/v1/games?account=chat:qira", host.key).ok()["games"]

        [row] = their_games()
        host.post(f"/v1/games/{row['id']}/actions", {"type": "void_hand"}, host.key)
        host.post(f"/v1/games/{row['id']}/actions", {"type": "end_game"}, host.key).ok()

        assert erase(host, "chat:qira").ok() == {"games": 1, "still_in": [row["id"]]}
        output_of("rebuild", env=env)

        assert their_games() == []
        for path in ("/v1/accounts", f"/v1/games/{row['id']}/results"):
            assert "chat:qira" not in host.get(path, host.key).text
        output_of("audit", "--all", env=env)
