"""The feed's promises, in the states that a database can get into."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from sabacc.commands.host import Pause, Resume
from sabacc.play.command import Deal
from sabacc_api.db.database import Database
from sabacc_api.feed.service import Feed, Wanted
from sabacc_api.games.service import Games
from sabacc_api.problems import Problem
from sabacc_api.recovery.backups import Backup, back_up
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.support.crowds.club import club
from tests.support.servers.embedded import sql
from tests.support.servers.late_commits import late_commit
from tests.support.servers.postgres import Postgres
from tests.support.servers.server import SECRET


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def playing(url):
    with club(url) as made:
        yield made


def page(parts, host, after=None, limit=1000):
    parts[Feed].catch_up()
    return parts[Feed].page(host.scope, after, limit, Wanted())


def read(playing, after=None):
    return page(playing.parts, playing.host, after)


def games_in(found):
    return [item.game for item in found.items]


@contextmanager
def expired():
    with pytest.raises(Problem) as refused:
        yield
    assert refused.value.details.code == "cursor_expired"


def test_an_append_that_commits_late_holds_up_nobody_and_is_not_missed(playing, url):
    slow, quick = playing.create(), playing.create()
    start = read(playing).cursor

    with late_commit(url, slow, lambda: playing.send(slow, Deal())):
        playing.send(quick, Deal())
        meanwhile = read(playing, start)
        playing.send(quick, Pause())
        still = read(playing, meanwhile.cursor)
    playing.send(slow, Pause())

    assert games_in(meanwhile) == games_in(still) == [quick]
    assert [(item.game, item.status) for item in read(playing, still.cursor).items] == [
        (slow, "active"),
        (slow, "paused"),
    ]


def test_a_long_transaction_elsewhere_delays_no_item(playing, url):
    with psycopg.connect(url) as elsewhere:
        elsewhere.execute("CREATE TABLE unrelated ()")
        game = playing.create()

        assert games_in(read(playing)) == [game]


def test_no_append_waits_for_a_worker_that_is_numbering(playing, url):
    with psycopg.connect(url) as numbering:
        numbering.execute("LOCK feed_sequencer, feeds, feed_items")
        game = playing.create()

    assert games_in(read(playing)) == [game]


def test_workers_that_number_at_once_give_each_item_one_place(playing, url, sized):
    games, rounds = [playing.create() for _ in range(3)], sized(15, 500)
    total = len(games) * (1 + 2 * rounds)

    def play(game):
        for command in [Pause(), Resume()] * rounds:
            playing.send(game, command)

    def follow():
        with connected(Settings(url, SECRET)) as parts:
            items = []
            while len(items) < total and not any(p.done() and p.exception() for p in players):
                items += page(parts, playing.host, items[-1].cursor if items else None).items
            return items

    with ThreadPoolExecutor(6) as threads:
        players = [threads.submit(play, game) for game in games]
        first, *others = [each.result(60) for each in [threads.submit(follow) for _ in range(3)]]

    assert others == [first, first]
    for game in games:
        seqs = [n for i in first if i.game == game for n in range(i.first_seq, i.last_seq + 1)]
        assert seqs == list(range(1, playing.parts[Games].state(game).seq + 1))


def test_more_than_a_batch_is_numbered_in_order(playing, url):
    playing.create()
    copies = "SELECT game, first_seq + n, host, at, events, outcome FROM feed_outbox"
    columns = "game, first_seq, host, at, events, outcome"
    sql(url, f"INSERT INTO feed_outbox ({columns}) {copies}, generate_series(6000, 1, -1) AS n")

    read(playing)

    assert sql(url, "SELECT count(*) FROM feed_items WHERE position = first_seq") == 6001


def test_items_last_seven_days_and_a_cursor_until_it_would_miss_one(playing, url):
    start, games = read(playing).cursor, [playing.create() for _ in range(3)]
    read(playing)
    ages = "(ARRAY['9 days', '9 days', '7 days'])[position]::interval"
    sql(url, f"UPDATE feed_items SET numbered_at = numbered_at - {ages}")
    cursors = [item.cursor for item in read(playing).items]

    assert playing.parts[Feed].items.forget_old() == 2

    assert games_in(read(playing)) == games_in(read(playing, cursors[1])) == games[2:]
    for too_old in (start, cursors[0]):
        with expired():
            read(playing, too_old)


def test_a_restore_expires_every_cursor_and_loses_no_item(playing):
    start, numbered = read(playing).cursor, playing.create()
    before, unnumbered, file = read(playing).cursor, playing.create(), io.BytesIO()
    back_up(playing.parts[Database], file, SECRET, progress=lambda *_: None)
    after = read(playing).cursor

    # A new cluster's transaction ids are behind those in the backup.
    with Postgres() as other, connected(Settings(other.url, SECRET)) as parts:
        Backup(file).restore(parts[Database], lambda *_: None)
        original, playing.parts = playing.parts, parts
        later = playing.create()

        assert games_in(read(playing)) == [numbered, unnumbered, later]
        for cursor in (start, before, after):
            with expired():
                read(playing, cursor)
    assert page(original, playing.host, before).cursor == after


def test_a_cursor_outlasts_vacuum_and_a_failover_but_not_the_loss_of_its_item():
    with Postgres() as primary, club(primary.url) as playing:
        playing.create()
        kept = read(playing).cursor
        sql(primary.url, "VACUUM (FULL, FREEZE) feed_sequencer")
        with Postgres(standby_of=primary) as standby:
            standby.promote()
            playing.create()
            lost = read(playing, kept).cursor
            with connected(Settings(standby.url, SECRET)) as playing.parts:
                instead = playing.create()

                assert games_in(read(playing, kept)) == [instead]
                with expired():
                    read(playing, lost)
