"""Damage stays in its own game, is named, and is mended by `sabacc rebuild`."""

import time
from contextlib import ExitStack

import pytest

from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.standings import Standings
from sabacc_api.damage import Damaged
from sabacc_api.feed.service import Feed, Wanted
from sabacc_api.games.lobby import Lobby
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Readers
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.rebuilding import rebuild_game
from sabacc_api.settings import Settings
from sabacc_api.startup import connected, prepared
from sabacc_api.wiring import GAME_STREAM
from tests.support.clients.client import Client
from tests.support.clients.commands import command, output_of
from tests.support.clients.streams import Stream
from tests.support.records.frozen import expected, loaded
from tests.support.servers.database_edits import edit_events
from tests.support.servers.embedded import sql
from tests.support.servers.server import SECRET, environment


@pytest.fixture(scope="module")
def members(local_node):
    local_node.whole, local_node.harmed = local_node.create(), local_node.create()
    for game in (local_node.whole, local_node.harmed):
        local_node.play_hand(game)
    local_node.parts[Feed].catch_up()
    return local_node


def lists_of(members):
    parts, host = members.parts, members.host.scope
    return (
        {row.id: row for row in parts[Lobby].games(host, 10).games},
        parts[Feed].page(host, None, 1000, Wanted(text=True, tournaments=True)).items,
        parts[Standings].leaderboard(host, 10).accounts,
    )


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("summaries", "summary = '{'"),
        ("seat_accounts", "ciphertext = 'AAAA'"),
        ("feed_items", "outcome = '[]'"),
    ],
)
def test_one_bad_row_hides_no_other_game_and_a_rebuild_mends_it(
    local_url, members, caplog, table, change
):
    games, items, accounts = before = lists_of(members)
    sql(local_url, f"UPDATE {table} SET {change} WHERE game = '{members.harmed}'")

    now_games, now_items, now_accounts = lists_of(members)

    assert now_games[members.whole] == games[members.whole]
    assert now_games[members.harmed].damaged == (table != "feed_items")
    assert [(i.cursor, i.last_seq, i.turn) for i in now_items] == [
        (i.cursor, i.last_seq, i.turn) for i in items
    ]
    assert now_accounts == accounts
    assert f"Game {members.harmed} is damaged: its rows in `{table}`" in caplog.text
    audit = command("audit", "--all", env=environment(local_url))
    assert audit.exit_code == 1
    assert audit.stdout.startswith(f"Game {members.harmed} failed (derived rows)")
    assert table in audit.stdout
    output_of("rebuild", env=environment(local_url))
    assert lists_of(members) == before


def test_a_damaged_game_of_release_1_0_is_named_and_gives_no_results(new_database, caplog):
    url, facts = new_database(), expected("1.0.0")
    loaded("1.0.0", url)
    game = facts["games"]["unfinished"]
    harm = f"UPDATE events SET body = '{{' WHERE game = '{game}' AND seq = 1"

    with ExitStack() as node:
        with edit_events(url, game, harm):
            parts = node.enter_context(prepared(Settings(url, facts["secret"])))
        assert game in caplog.text
        reader = parts[Readers].of(game, parts[Tokens].read(facts["app_key"]))
        with pytest.raises(Damaged, match=f"{game}.*`players`"):
            parts[GameResults].of(reader)

        rebuild_game(parts[EventLog], GAME_STREAM, game)

        held = {row.seat: row.chips_out for row in parts[GameResults].of(reader).players}
        assert held == dict(enumerate(facts["exports"]["unfinished"]["stacks"]))


def test_a_request_to_a_damaged_game_is_told_which_game_and_event(api, server):
    game = api.create()
    seq = game.act("host", "deal").ok()["events"][-1]["seq"]
    row = f"INSERT INTO events VALUES ('{game.id}', {seq + 1}, '{{}}')"

    with edit_events(server.env["SABACC_DATABASE_URL"], game.id, row), Client(server.url) as client:
        reply = client.get(game.path, game.tokens["spectator"])

    assert reply.problem == (500, "internal")
    assert reply.json["detail"].startswith(f"Game {game.id} is damaged: event {seq + 1} ")


@pytest.mark.parametrize("path", ["/hands/1", "/hands/1/audit"])
def test_a_request_for_a_hand_that_has_lost_its_row_is_told_so(api, server, path):
    game = api.create()
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()
    sql(server.env["SABACC_DATABASE_URL"], "DELETE FROM hands WHERE game = %s", game.id)

    with Client(server.url) as client:
        reply = client.get(game.path + path, game.tokens["host"])
    with connected(Settings(server.env["SABACC_DATABASE_URL"], SECRET)) as parts:
        rebuild_game(parts[EventLog], GAME_STREAM, game.id)

    assert reply.json["detail"].startswith(f"Game {game.id} is damaged: its rows in `hands` ")
    game.get(path).ok()


def test_a_damaged_games_clock_is_logged_by_name_and_put_off(api, server):
    url, game = server.env["SABACC_DATABASE_URL"], api.create(turn_seconds=600)
    seq = game.act("host", "deal").ok()["events"][-1]["seq"]
    put_off = "SELECT claimed_until > now() + interval '5 min' FROM deadlines WHERE game = %s"

    with edit_events(url, game.id, f"INSERT INTO events VALUES ('{game.id}', {seq + 1}, '{{}}')"):
        sql(url, "UPDATE deadlines SET due_at = now() WHERE game = %s", game.id)
        give_up = time.monotonic() + 30
        while not sql(url, put_off, game.id):
            assert time.monotonic() < give_up
            time.sleep(0.05)

    assert f"Game {game.id} is damaged: event {seq + 1} " in server.log()
    game.act("host", "void_hand").ok()


def test_a_stream_ends_when_its_game_is_damaged(api, server):
    game = api.create()
    with Stream(game, "spectator") as stream:
        row = f"INSERT INTO events VALUES ('{game.id}', {stream.view()['seq'] + 1}, '{{}}')"

        with edit_events(server.env["SABACC_DATABASE_URL"], game.id, row):
            assert [message for message in stream if message.kind != "comment"] == []
