"""Nodes whose clocks are wrong, by libfaketime. Only PostgreSQL's clock counts."""

import time
from datetime import datetime

import pytest

from tests.support.clients.client import Client
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.node_clock import DAY, NodeClock, lead_of
from tests.support.servers.server import Server, environment


@pytest.fixture(scope="module")
def node(new_database, tmp_path_factory):
    """A server, with `set_clock(seconds)` to put its time of day so far ahead."""
    clock = NodeClock(tmp_path_factory.mktemp("faketime") / "offset", -60)
    env = environment(new_database(), FAKETIME_NO_CACHE=1, **clock.settings)
    with Server(env, command=clock.command) as server:
        # A turn that begins before the first beat counts as interrupted, whatever the clock.
        eventually(lambda: sql(env["SABACC_DATABASE_URL"], "SELECT count(*) FROM pulse"))
        server.set_clock = clock.set
        yield server


@pytest.fixture
def api(node):
    with Client(node.url, node.key) as client:
        yield client


def instant(text):
    return datetime.fromisoformat(text).timestamp()


def kinds(game):
    return [event["type"] for event in game.events()]


def test_a_node_that_is_behind_times_turns_out_and_restarts_none(node, api):
    node.set_clock(-60)
    assert lead_of(node) < -55
    hasty, idle = api.create(3, turn_seconds=1), api.create(3, turn_seconds=120)
    began = time.time()
    for game in (idle, hasty):
        game.act(0, "deal").ok()

    eventually(lambda: {"turn_timed_out", "clock_restarted"} & set(kinds(hasty)))

    assert "clock_restarted" not in kinds(hasty) + kinds(idle)
    assert began + 119 < instant(idle.view()["deadline"]) <= time.time() + 120


def test_a_node_that_jumps_a_day_ahead_writes_the_true_time_and_times_nobody_out(node, api):
    waiting, playing = api.create(3, turn_seconds=600), api.create(3, turn_seconds=600)
    waiting.act(0, "deal").ok()
    view = playing.act(0, "deal").ok()["game"]

    node.set_clock(DAY)
    assert lead_of(node) > DAY - 5
    began = time.time()
    played = playing.act(0, {"type": "call", "seen_seq": view["seq"]}).ok()
    ticket = playing.post("/tickets", {}, 0).ok()
    hasty = api.create(3, turn_seconds=1)
    hasty.act(0, "deal").ok()
    eventually(lambda: "turn_timed_out" in kinds(hasty))  # so the clocks have been looked at

    assert began - 1 < instant(played["events"][0]["at"]) <= time.time()
    assert instant(played["game"]["deadline"]) <= time.time() + 600
    assert instant(ticket["expires_at"]) <= time.time() + 60
    assert "turn_timed_out" not in kinds(waiting)
