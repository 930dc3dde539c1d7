"""The primary dies, and its synchronous standby takes over."""

from contextlib import contextmanager

import pytest

from tests.support.client import Client
from tests.support.commands import output_of
from tests.support.crowd import Crowd
from tests.support.embedded import eventually, sql
from tests.support.postgres import Postgres
from tests.support.server import Server, environment


@contextmanager
def replicated(**settings):
    """A primary, its standby, and a node whose URL names both."""
    with Postgres() as primary, Postgres(standby_of=primary) as standby:
        primary.set("synchronous_standby_names", "*")
        state = "SELECT max(sync_state) FROM pg_stat_replication"
        eventually(lambda: sql(primary.url, state) == "sync")
        hosts = f"host={primary.sockets},{standby.sockets}&port=5432"
        url = f"postgresql://sabacc@/sabacc?{hosts}&target_session_attrs=read-write"
        with Server(environment(url, SABACC_RATE_LIMIT=0, **settings)) as server:
            yield primary, standby, server


def promote(standby):
    assert sql(standby.url, "SELECT pg_promote()")


def test_no_acknowledged_play_is_lost(sized, report, tmp_path):
    with (
        replicated() as (primary, standby, server),
        Crowd([server.url], server.key, tables=sized(4, 18)) as crowd,
    ):
        for _ in range(sized(1, 10)):
            crowd.plays(5)
        assert "Saved" in output_of("backup", tmp_path / "backup", env=environment(standby.url))
        primary.kill()
        crowd.until(lambda: crowd.retries)
        promote(standby)
        for _ in range(sized(1, 10)):
            crowd.plays(5)

        report(crowd.settle(server.env))


@pytest.mark.thorough
def test_a_node_gives_up_on_a_primary_that_hangs(report):
    with (
        replicated() as (primary, standby, server),
        Crowd([server.url], server.key, tables=4) as crowd,
    ):
        crowd.plays(5)
        with primary.frozen():
            promote(standby)
            crowd.plays(5)

            report(crowd.settle(environment(standby.url)))


@pytest.mark.thorough
def test_a_play_that_the_standby_lacks_is_not_acknowledged_even_to_a_retry():
    with replicated() as (primary, standby, server), Client(server.url, server.key) as client:
        game = client.create()
        standby.kill()

        for _ in range(2):
            assert game.act("host", "deal", key="once").problem == (503, "unavailable")
        assert game.view()["hand"] == 0

        primary.kill()
        standby.start()
        promote(standby)
        eventually(lambda: game.act("host", "deal", key="once").status == 200)
        assert game.view()["hand"] == 1
