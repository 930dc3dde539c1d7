"""What counts as an outage, after which turns start afresh, and what does not."""

import os
import signal
import sys
import time

import psycopg
import pytest

from tests.support.clients.client import Client
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.postgres import children_of
from tests.support.servers.server import Server, environment

BUSY_AT_A_SIGNAL = """
import os, signal, time
from sabacc_api.cli import main

def hold_the_event_loop(*_):
    until = time.monotonic() + 2.5
    while time.monotonic() < until:
        pass

os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGURG, hold_the_event_loop))
main()
"""


@pytest.fixture(scope="module")
def url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def node(url):
    with Server(environment(url), command=[sys.executable, "-c", BUSY_AT_A_SIGNAL]) as server:
        yield server


@pytest.fixture
def game(node):
    """Its first turn has two seconds to run."""
    with Client(node.url, node.key) as client:
        game = client.create(3, turn_seconds=2)
        game.act(0, "deal").ok()
        yield game


def signal_worker(node, number):
    [worker] = children_of(node.process.pid)
    os.kill(worker, number)


def what_the_clock_did(game):
    def acts():
        return [event["type"] for event in game.events() if event["by"] == "clock"]

    eventually(acts)
    return acts()[0]


def test_a_busy_worker_is_no_outage(node, game):
    signal_worker(node, signal.SIGURG)

    assert what_the_clock_did(game) == "turn_timed_out"
    assert "unavailable" not in node.log()


def test_a_worker_that_was_slow_to_act_on_its_claim_is_no_outage(url, game):
    sql(url, "UPDATE deadlines SET claimed_until = now() WHERE game = %s", game.id)

    assert what_the_clock_did(game) == "turn_timed_out"


def test_a_worker_that_was_suspended_is_an_outage(node, game):
    signal_worker(node, signal.SIGSTOP)
    time.sleep(2.1)
    signal_worker(node, signal.SIGCONT)

    assert what_the_clock_did(game) == "clock_restarted"


def test_maintenance_that_holds_a_table_is_an_outage(url, game):
    with psycopg.connect(url) as maintenance:
        maintenance.execute("LOCK TABLE hands")
        time.sleep(2.1)

    assert what_the_clock_did(game) == "clock_restarted"
