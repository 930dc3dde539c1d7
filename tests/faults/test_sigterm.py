"""SIGTERM finishes the requests in hand, and closes streams."""

from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.support.clients.client import Client
from tests.support.crowds.crowd import stream_of
from tests.support.crowds.reckoning import reckon
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.server import Server, environment

WAITING = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


def test_a_play_in_hand_is_answered_and_waiting_readers_are_let_go(new_database):
    url = new_database()
    with (
        Server(environment(url, SABACC_DATABASE_TIMEOUT=60)) as server,
        Client(server.url, server.key) as client,
        ThreadPoolExecutor() as threads,
        psycopg.connect(url) as obstacle,
    ):
        game = client.create()
        poll = threads.submit(game.get, f"/events?after={game.view()['seq']}&wait=60")
        stream = stream_of(server.url, game)
        assert next(stream) == 1
        obstacle.execute("LOCK TABLE events IN EXCLUSIVE MODE")
        play = threads.submit(game.act, "host", "deal")
        eventually(lambda: sql(url, WAITING))

        server.process.terminate()

        assert list(stream) == list(range(2, game.created["game"]["seq"] + 1))
        assert poll.result().ok()["events"] == []
        assert not play.done()
        obstacle.rollback()
        receipts = [game.created["receipt"], play.result().ok()["receipt"]]
        assert server.process.wait(60) == 0
        reckon(receipts, server.env)
