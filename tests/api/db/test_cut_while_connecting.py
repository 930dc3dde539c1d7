"""A worker's first connection runs several statements of its own, and can break at any of them."""

import os
import socket
from contextlib import closing, suppress
from itertools import count

import psycopg
import pytest
from sqlalchemy import literal, select

from sabacc_api.db.database import Database
from sabacc_api.problems import Unavailable
from sabacc_api.settings import Settings
from tests.support.servers.server import SECRET


def in_a_transaction(database):
    with database.transaction() as connection:
        return connection.execute(select(literal(1))).all()


USES = {
    "text": lambda database: database.run("SELECT 1", {}),
    "expression": lambda database: database.run(select(literal(1)), {}),
    "transaction": in_a_transaction,
}


@pytest.fixture(scope="module")
def settings(new_database):
    return Settings(new_database(), SECRET)


@pytest.fixture
def cuts(monkeypatch):
    """Each number put in the list lets so many exchanges pass, and then cuts the connection."""
    planned, wait = [], psycopg.Connection.wait

    def cutting(connection, *arguments, **options):
        if planned and not connection.closed:
            planned[0] -= 1
            if planned[0] < 0:
                planned.clear()
                with socket.socket(fileno=os.dup(connection.fileno())) as link:
                    link.shutdown(socket.SHUT_RDWR)
        return wait(connection, *arguments, **options)

    monkeypatch.setattr(psycopg.Connection, "wait", cutting)
    return planned


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("stuck", [False, True])
def test_a_cut_anywhere_is_an_outage_that_passes(settings, cuts, use, stuck):
    for exchanges in count():
        with closing(Database(settings)) as database:
            database.commits_may_be_stuck = stuck
            cuts.append(exchanges)
            with suppress(Unavailable):
                USES[use](database)
            if cuts:
                cuts.clear()
                break
            with suppress(Unavailable):  # a cut after the last statement shows only now
                USES[use](database)
            assert [tuple(row) for row in USES[use](database)] == [(1,)]
    assert exchanges > 5
