"""Nodes whose clocks are wrong, by libfaketime. Only PostgreSQL's clock counts."""

import sys
import time
from datetime import datetime
from glob import glob

import pytest

from tests.support.client import Client
from tests.support.embedded import eventually, sql
from tests.support.postgres import unavailable
from tests.support.server import Server, environment

DAY = 86400
LIBRARY = "faketime/libfaketimeMT.so.1"

# libfaketime 0.9.10 makes Python's own time.sleep fail, when it leaves the monotonic clock alone.
SERVE = """
import time
from select import select
time.sleep = lambda seconds: select([], [], [], seconds)
from sabacc_api.cli import main
main()
"""


@pytest.fixture(scope="module")
def node(new_database, tmp_path_factory):
    """A server, with `set_clock(seconds)` to put its time of day so far ahead."""
    libraries = [path for folder in ("lib/*", "lib*") for path in glob(f"/usr/{folder}/{LIBRARY}")]
    if not libraries:
        unavailable("libfaketime is not installed (on Debian: apt-get install faketime).")
    folder = tmp_path_factory.mktemp("faketime")

    def set_clock(seconds):
        (folder / "draft").write_text(f"{seconds:+}\n")
        (folder / "draft").replace(folder / "offset")

    set_clock(-60)
    faked = {
        "LD_PRELOAD": libraries[0],
        "FAKETIME_TIMESTAMP_FILE": folder / "offset",
        "FAKETIME_NO_CACHE": 1,
        "FAKETIME_DONT_FAKE_MONOTONIC": 1,
        # Or libfaketime spoils Python's timed wait for the GIL, and starves the pulse's thread.
        "FAKETIME_FORCE_MONOTONIC_FIX": 0,
    }
    env = environment(new_database(), **faked)
    with Server(env, command=[sys.executable, "-c", SERVE]) as server:
        # A turn that begins before the first beat counts as interrupted, whatever the clock.
        eventually(lambda: sql(env["SABACC_DATABASE_URL"], "SELECT count(*) FROM pulse"))
        server.set_clock = set_clock
        yield server


@pytest.fixture
def api(node):
    with Client(node.url, node.key) as client:
        yield client


def instant(text):
    return datetime.fromisoformat(text).timestamp()


def kinds(game):
    return [event["type"] for event in game.events()]


def lead_of(api):
    """How far ahead the node believes it is, by its Date header."""
    date = datetime.strptime(api.get("/healthz").headers["Date"] + "+0000", "%a, %d %b %Y %X GMT%z")
    return date.timestamp() - time.time()


def test_a_node_that_is_behind_times_turns_out_and_restarts_none(node, api):
    node.set_clock(-60)
    assert lead_of(api) < -55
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
    assert lead_of(api) > DAY - 5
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
