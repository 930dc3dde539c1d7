"""Requests that outlast the database's timeout, as when maintenance holds a table."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.clients.client import Client
from tests.support.servers.server import Server, environment

POOL = 4
BACKENDS = """
SELECT count(*), count(*) FILTER (WHERE wait_event_type = 'Lock' AND query NOT LIKE 'DO %')
FROM pg_stat_activity
WHERE datname = current_database() AND backend_type = 'client backend'
"""


@pytest.fixture(scope="module")
def url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def hasty(url):
    env = environment(url, SABACC_DATABASE_TIMEOUT=1, SABACC_POOL_SIZE=POOL)
    with Server(env) as node, Client(node.url, node.key) as client:
        yield client


def eventually(url, wanted):
    """Whether the counts of backends, and of requests that wait for a lock, come to be `wanted`."""
    with psycopg.connect(url, autocommit=True) as connection:
        for _ in range(250):
            if wanted(*connection.execute(BACKENDS).fetchone()):
                return True
            time.sleep(0.02)
    return False


def test_requests_that_time_out_leave_no_connection_behind(hasty, url):
    game = hasty.create()

    def keep_busy(until):
        while not until.done():
            game.get("", 0)

    with psycopg.connect(url) as maintenance, ThreadPoolExecutor(9) as pool:
        maintenance.execute("LOCK TABLE games")
        listed = pool.submit(lambda: [hasty.get("/v1/games", hasty.key) for _ in range(4)])
        list(pool.map(keep_busy, [listed] * 8))

        assert {reply.problem for reply in listed.result()} == {(503, "unavailable")}
        # Beside the pool are the worker's listener and heartbeat, and this test's two.
        assert eventually(url, lambda backends, waiting: backends <= POOL + 4 and not waiting)


def test_an_export_whose_events_cannot_be_read_is_unavailable(hasty, url):
    game = hasty.create()

    with psycopg.connect(url) as keys, psycopg.connect(url) as events, ThreadPoolExecutor() as pool:
        keys.execute("LOCK TABLE signing_keys")  # holds the export once it has loaded the game
        export = pool.submit(game.get, "/export", 0)
        assert eventually(url, lambda _, waiting: waiting)
        events.execute("LOCK TABLE events")
        keys.rollback()

        assert export.result().problem == (503, "unavailable")
