"""A crash of a database that is set not to wait for its commits."""

import os
import signal

from tests.support.clients.client import Client
from tests.support.servers.embedded import sql
from tests.support.servers.postgres import Postgres
from tests.support.servers.server import Server, environment

WAL_WRITER = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'"


def test_a_play_with_a_receipt_outlasts_the_crash():
    with Postgres() as postgres:
        sql(postgres.url, "CREATE TABLE control (n int)")
        postgres.set("synchronous_commit", "off")
        with Server(environment(postgres.url)) as server, Client(server.url, server.key) as client:
            # Otherwise this process would write each commit within a second, waited for or not.
            os.kill(sql(postgres.url, WAL_WRITER), signal.SIGSTOP)
            game = client.create()
            dealt = game.act("host", "deal").ok()["game"]
            receipt = game.act(dealt["turn"], "fold").ok()["receipt"]
            server.kill()
            sql(postgres.url, "INSERT INTO control VALUES (1)")
            postgres.kill()
        postgres.start()

        assert sql(postgres.url, "SELECT count(*) FROM control") == 0  # so the crash was a real one
        assert sql(postgres.url, "SELECT max(seq) FROM events") == receipt["seq"]
