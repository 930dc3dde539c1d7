"""`sabacc rebuild`."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sabacc.commands.host import Disclose, Pause, VoidHand
from sabacc.play.command import Deal
from sabacc_api.store import projections
from sabacc_api.store.rebuilding import rebuild_game
from tests.support.club import club, tables_of
from tests.support.commands import output_of
from tests.support.embedded import sql
from tests.support.server import environment

NOT_DERIVED = {
    "events",
    "app_keys",
    "cut_tokens",
    "signing_keys",
    "idempotency_keys",
    "alembic_version",
}
FEED = {"feed_outbox", "feed_items", "feeds", "feed_sequencer", "webhooks", "webhook_queue"}
TOTALS = {"account_totals", "counted"}


def test_every_derived_table_comes_back_whether_emptied_or_wrong(new_database):
    url = new_database()
    with club(url) as playing:
        playing.fill()
    right = tables_of(url)
    assert right.keys() - NOT_DERIVED - FEED - TOTALS == {
        table.name for table in projections.TABLES
    }
    assert [name for name, rows in right.items() if not rows] == ["uncounted"]

    for harm in (
        [f"TRUNCATE {table}" for table in projections.TABLES],
        [f"UPDATE {table} SET game = gen_random_uuid()" for table in projections.TABLES],
        [
            "UPDATE games SET status = 'paused', host = game",
            "UPDATE hands SET first_seq = 999, disclosed_seq = 1",
            "UPDATE disputes SET status = 'open', seqs = '{1}'",
            "UPDATE deadlines SET due_at = now()",
            "UPDATE summaries SET on_turn = 'p9'",
            "UPDATE seat_accounts SET digest = 'x'",
            "UPDATE players SET net = 5",
            "UPDATE player_hands SET digest = NULL",
            "UPDATE counted SET hands = 7",
            "UPDATE account_totals SET net = 9",
        ],
    ):
        sql(url, "; ".join(harm))
        assert tables_of(url) != right

        said = output_of("rebuild", env=environment(url))

        assert said == "Rebuilt the derived tables of 6 games.\n"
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
            rebuild_game(playing.service.log, game)
            assert sql(url, gaps) == 0
        play.result()

    assert sql(url, "SELECT count(last_seq) FROM hands") == 20


@pytest.mark.parametrize("lost", [False, True])
@pytest.mark.parametrize("command", [VoidHand(), Disclose(1), Pause()], ids=str)
def test_a_command_that_waits_for_a_rebuild_changes_the_new_rows(new_database, command, lost):
    url = new_database()

    def until_waiting(backends):
        waiting = """
            SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND wait_event = 'transactionid'"""
        give_up = time.monotonic() + 30
        while sql(url, waiting) < backends:
            assert time.monotonic() < give_up

    with club(url) as playing, ThreadPoolExecutor() as threads, psycopg.connect(url) as obstacle:
        game = playing.create(turn_seconds=600)
        for earlier in (Deal(), VoidHand(), Deal()):
            playing.send(game, earlier)
        if lost:
            sql(url, "TRUNCATE hands, deadlines")
        obstacle.execute("SELECT FROM games FOR UPDATE")
        rebuilt = threads.submit(rebuild_game, playing.service.log, game)
        until_waiting(1)
        sent = threads.submit(playing.send, game, command)
        until_waiting(2)
        obstacle.rollback()
        rebuilt.result(), sent.result()
        playing.service.account_totals.catch_up()
        after_the_race = tables_of(url)

        rebuild_game(playing.service.log, game)
        playing.service.account_totals.catch_up()

    assert after_the_race == tables_of(url)
