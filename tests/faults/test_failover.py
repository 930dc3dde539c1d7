"""The primary dies, and its synchronous standby takes over."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.crowds.club import club
from tests.support.crowds.crowd import Crowd
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.postgres import Postgres
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.server import Server, environment

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@contextmanager
def replicated(workers=1, **settings):
    """A primary, its standby, and a node whose URL names both."""
    with Postgres() as primary, Postgres(standby_of=primary) as standby:
        primary.wait_for_standby()
        hosts = f"host={primary.sockets},{standby.sockets}&port=5432"
        url = f"postgresql://sabacc@/sabacc?{hosts}&target_session_attrs=read-write"
        env = environment(url, SABACC_RATE_LIMIT=0, **LOOPBACK, **settings)
        with Server(env, workers) as server:
            yield primary, standby, server


def await_background_writes(primary):
    """So that the next commit to wait for the standby is the test's own."""
    pending = """
        SELECT EXISTS (TABLE feed_outbox) OR EXISTS (
            SELECT FROM feeds CROSS JOIN unnest(ARRAY['account totals', 'tournaments']) AS follower
            LEFT JOIN follower_positions USING (host, follower)
            WHERE coalesce(position, 0) < last_position)
    """
    eventually(lambda: not sql(primary.url, pending))


def test_no_acknowledged_play_is_lost(sized, report, tmp_path):
    with (
        replicated(workers=2) as (primary, standby, server),
        Crowd([server.url], server.key, sized(4, 18), clubs=sized(0, 1)) as crowd,
    ):
        if sized(False, True):
            crowd.keep_pruning(server.env)
        for _ in range(sized(1, 10)):
            crowd.plays(5)
        crowd.commits_late(primary.url)
        assert "Saved" in output_of("backup", tmp_path / "backup", env=environment(standby.url))
        primary.kill()
        crowd.until(lambda: crowd.retries)
        standby.promote()
        for _ in range(sized(1, 10)):
            crowd.plays(5)

        report(crowd.settle(server.env))


@pytest.mark.thorough
def test_a_node_gives_up_on_a_primary_that_hangs(report):
    with (
        replicated() as (primary, standby, server),
        Crowd([server.url], server.key, tables=4, clubs=1) as crowd,
    ):
        crowd.plays(5)
        with primary.frozen():
            standby.promote()
            crowd.plays(5)

            report(crowd.settle(environment(standby.url)))


@pytest.mark.thorough
def test_a_play_that_the_standby_lacks_is_not_acknowledged_even_to_a_retry():
    with replicated() as (primary, standby, server), Client(server.url, server.key) as client:
        game = client.create()
        await_background_writes(primary)
        standby.kill()

        for _ in range(2):
            assert game.act("host", "deal", key="once").problem == (503, "unavailable")
        assert game.view()["hand"] == 0

        primary.kill()
        standby.start()
        standby.promote()
        eventually(lambda: game.act("host", "deal", key="once").status == 200)
        assert game.view()["hand"] == 1


def test_while_the_standby_is_down_writes_are_refused_and_reads_go_on():
    hasty = {"SABACC_DATABASE_TIMEOUT": 1, "SABACC_POOL_SIZE": 2}
    with replicated(**hasty) as (primary, standby, server), Client(server.url, server.key) as api:
        first, *others = [api.create() for _ in range(9)]
        await_background_writes(primary)
        standby.kill()

        assert first.act("host", "deal", key="once").problem == (503, "unavailable")
        with ThreadPoolExecutor(2) as threads:
            replies = list(threads.map(lambda game: game.act("host", "deal"), others))

        assert {reply.problem for reply in replies} == {(503, "unavailable")}
        assert sql(primary.url, f"SELECT count(*) {WAITING}") == 1
        assert api.get("/readyz").problem == (503, "unavailable")
        assert first.view()["hand"] == 0

        # This makes the commit visible, though the standby still lacks it.
        sql(primary.url, f"SELECT pg_terminate_backend(pid, 30000) {WAITING}")
        assert first.view()["hand"] == 1
        assert first.act("host", "deal", key="once").problem == (503, "unavailable")

        standby.start()
        eventually(lambda: first.act("host", "deal", key="once").status == 200)
        eventually(lambda: api.get("/readyz").status == 200)
        assert first.view()["hand"] == 1


def test_a_play_whose_wait_for_the_standby_is_terminated_gets_no_receipt():
    with (
        replicated(SABACC_DATABASE_TIMEOUT=2) as (primary, standby, server),
        Client(server.url, server.key) as api,
        ThreadPoolExecutor() as threads,
    ):
        game = api.create()
        await_background_writes(primary)
        standby.kill()

        play = threads.submit(game.act, "host", "deal")
        eventually(lambda: sql(primary.url, f"SELECT count(pg_terminate_backend(pid)) {WAITING}"))

        assert play.result().problem == (503, "unavailable")


def test_a_node_on_a_hot_standby_serves_reads_and_logs_no_fault():
    with Postgres() as primary:
        with club(primary.url) as playing:
            path, key = f"/v1/games/{playing.create()}", playing.key
        with (
            Postgres(standby_of=primary) as standby,
            Server(environment(standby.url)) as server,
            Client(server.url) as api,
        ):
            assert api.get(path, key).ok()["hand"] == 0
            assert api.post(f"{path}/actions", {"type": "deal"}, key).problem[0] == 503
            assert api.get("/readyz").status == 503
            eventually(lambda: server.log().count("The database is unavailable") >= 3)

            standby.promote()
            eventually(lambda: "The database is back" in server.log())

            assert api.post(f"{path}/actions", {"type": "deal"}, key).status == 200
            assert "Unexpected" not in server.log()
