"""`sabacc rebuild`."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sabacc.commands.host import Disclose, Pause, VoidHand
from sabacc.play.command import Deal
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.rebuilding import rebuild_game, wrong_tables
from sabacc_api.tournaments.projections import TOURNAMENT_STREAM
from sabacc_api.wiring import GAME_STREAM
from tests.support.clients.commands import command, output_of
from tests.support.crowds.club import club, tables_of
from tests.support.servers.embedded import sql
from tests.support.servers.server import environment

DERIVED = [*GAME_STREAM.tables, *TOURNAMENT_STREAM.tables]
NOT_DERIVED = {
    "deleted_games",
    "erased_links",
    "retired_secrets",
    "people",
    "kept_games",
    "kept_scores",
    "events",
    "app_keys",
    "staff",
    "signing_keys",
    "token_nonces",
    "idempotency_keys",
    "alembic_version",
}
FEED = {"feed_outbox", "feed_items", "feeds", "feed_sequencer", "webhooks", "webhook_queue"}
TOTALS = {"account_totals", "counted", "follower_positions"}


def test_every_derived_table_comes_back_whether_emptied_or_wrong(new_database):
    url = new_database()
    with club(url) as playing:
        playing.fill()
    right = tables_of(url)
    assert right.keys() - NOT_DERIVED - FEED - TOTALS == {table.name for table in DERIVED}
    assert all(right.values())

    for harm in (
        [f"TRUNCATE {table}" for table in DERIVED],
        [f"UPDATE {table} SET game = gen_random_uuid()" for table in DERIVED],
        [
            "UPDATE games SET status = 'paused', host = game",
            "UPDATE hands SET first_seq = 999, disclosed_seq = 1",
            "UPDATE disputes SET status = 'open', seqs = '{1}'",
            "UPDATE deadlines SET due_at = now()",
            "UPDATE summaries SET on_turn = 'p9'",
            "UPDATE seat_accounts SET digest = 'x'",
            "UPDATE tournaments SET status = 'ended', due_at = now()",
            "UPDATE tournament_entrants SET digest = 'x'",
            "UPDATE tournament_tables SET so_far = ''",
            "UPDATE players SET net = 5",
            "UPDATE scores SET stats = '{}', net = 3",
            "UPDATE game_standings SET ended_at = now()",
            "UPDATE counted SET hands = 7",
            "UPDATE account_totals SET net = 9",
        ],
    ):
        sql(url, "; ".join(harm))
        assert tables_of(url) != right
        assert command("audit", "--all", env=environment(url)).exit_code == 1

        said = output_of("rebuild", env=environment(url))

        assert said == "Rebuilt the derived tables of 6 games and 1 tournament.\n"
        assert tables_of(url) == right


def test_a_rebuild_during_play_drops_no_row(new_database):
    url = new_database()
    with club(url) as playing, ThreadPoolExecutor() as threads:
        game = playing.create()

        def deal_and_void():
            for _ in range(20):
                playing.send(game, Deal())
                playing.send(game, VoidHand())

        play = threads.submit(deal_and_void)
        gaps = "SELECT coalesce(max(hand), 0) - count(*) FROM hands"
        while not play.done():
            rebuild_game(playing.parts[EventLog], GAME_STREAM, game)
            assert sql(url, gaps) == 0
        play.result()

    assert sql(url, "SELECT count(last_seq) FROM hands") == 20


def test_an_audit_names_the_game_and_table_of_each_wrong_row(new_database):
    url = new_database()
    with club(url) as playing:
        game = playing.fill()["ended"]
    env = environment(url)

    for harm, said in (
        (
            f"UPDATE summaries SET summary = '{{' WHERE game = '{game}'",
            f"Game {game} failed (derived rows) Its rows in summaries do not match its log.",
        ),
        ("UPDATE account_totals SET net = net + 1", "The accounts' totals do not match"),
        ("UPDATE counted SET hands = 7", "The accounts' totals do not match"),
        (
            "INSERT INTO hands (game, hand, first_seq) VALUES (gen_random_uuid(), 1, 1)",
            "The table hands has rows of a game with no events.",
        ),
    ):
        sql(url, harm)
        done = command("audit", "--all", env=env)
        assert (done.exit_code, done.stdout[: len(said)]) == (1, said)
        output_of("rebuild", env=env)

    assert output_of("audit", "--all", env=env).endswith(" 0 failed.\n")


def test_a_read_only_database_has_its_log_audited_and_says_what_was_not(new_database):
    url = new_database()
    with club(url) as playing:
        playing.create()
    name = sql(url, "SELECT current_database()")
    sql(url, f'ALTER DATABASE "{name}" SET default_transaction_read_only = on')

    done = command("audit", "--all", env=environment(url))

    assert (done.exit_code, done.stdout) == (0, "1 game: 1 verified, 0 failed.\n")
    assert "derived rows were not checked" in done.stderr


def test_a_rebuild_writes_no_row_that_is_right_and_keeps_an_interrupted_clock(new_database):
    url = new_database()
    with club(url) as playing, psycopg.connect(url) as locks:
        game = playing.create(turn_seconds=600)
        playing.send(game, Deal())
        sql(url, "UPDATE deadlines SET interrupted = true; UPDATE players SET net = 5")
        for table in ("events", "games", "summaries", "hands", "deadlines"):
            locks.execute(f"SELECT FROM {table} FOR UPDATE")

        rebuild_game(playing.parts[EventLog], GAME_STREAM, game)

        assert wrong_tables(playing.parts[EventLog], GAME_STREAM, game) == []
    assert sql(url, "SELECT interrupted FROM deadlines")


@pytest.mark.parametrize("command", [VoidHand(), Disclose(1), Pause()], ids=str)
def test_a_command_goes_in_while_a_rebuild_is_stuck_and_its_rows_end_up_right(
    new_database, command
):
    url = new_database()
    waiting = """
        SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event = 'transactionid'"""

    with club(url) as playing, ThreadPoolExecutor() as threads, psycopg.connect(url) as obstacle:
        game = playing.create(turn_seconds=600)
        for earlier in (Deal(), VoidHand(), Deal()):
            playing.send(game, earlier)
        sql(url, "TRUNCATE deadlines, hands")
        sql(url, "INSERT INTO hands (game, hand, first_seq) SELECT game, 0, 1 FROM games")
        obstacle.execute("SELECT FROM hands WHERE hand = 0 FOR UPDATE")
        rebuilt = threads.submit(rebuild_game, playing.parts[EventLog], GAME_STREAM, game)
        give_up = time.monotonic() + 30
        while not sql(url, waiting):
            assert time.monotonic() < give_up

        playing.send(game, command)

        obstacle.rollback()
        rebuilt.result()
        assert wrong_tables(playing.parts[EventLog], GAME_STREAM, game) == []
        assert sql(url, "SELECT count(*) FROM hands") == 2
