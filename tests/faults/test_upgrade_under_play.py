"""A database that the last release is serving to a crowd, upgraded to this one."""

import random
import time
from contextlib import ExitStack

import pytest

from tests.support.client import Client, Game
from tests.support.commands import output_of
from tests.support.crowd import Crowd
from tests.support.embedded import sql
from tests.support.receiver import LOOPBACK
from tests.support.reckoning import appends_in
from tests.support.release import released_server
from tests.support.server import Server, environment


def what_a_node_writes(url):
    """The log's length, the last beat of the pulse, and the last claim on a deadline."""
    asked = ("count(*) FROM events", "max(beat_at) FROM pulse", "max(claimed_until) FROM deadlines")
    return [sql(url, f"SELECT {each}") for each in asked]


@pytest.mark.parametrize("old_node", [pytest.param("killed", marks=pytest.mark.thorough), "left"])
def test_play_goes_on_across_an_upgrade(old_node, new_database, sized, report, tmp_path):
    url = new_database()
    env = environment(url, SABACC_RATE_LIMIT=0, **LOOPBACK)
    with ExitStack() as stack:
        old = stack.enter_context(released_server(tmp_path, env))
        at_old = stack.enter_context(Client(old.url, old.key))
        crowd = Crowd([old.url], old.key, tables=sized(4, 18), plain=True)
        stack.enter_context(crowd)
        crowd.plays(sized(5, 60))
        live = crowd.side_game()
        dealt = live.act("host", "deal", key="once").ok()
        turn = dealt["game"]["turn"]
        cards = live.view(turn)["seats"][turn]["cards"]

        if old_node == "killed":
            old.kill()
        else:
            output_of("migrate", env=env)
            written = what_a_node_writes(url)
            assert Game(at_old, live.created).act(turn, "fold").problem == (503, "unavailable")
            time.sleep(sized(0.5, 3))  # for its pulse, its bots and its clocks to try
            assert what_a_node_writes(url) == written
            assert "Stop this node" in old.log()
        crowd.until(lambda: crowd.retries)
        of_old_release = appends_in(env)
        new = stack.enter_context(Server(env))
        at_new = stack.enter_context(Client(new.url, old.key))
        crowd.urls[:] = [new.url]
        crowd.use_everything(env, of_old_release)

        again = Game(at_new, live.created).act("host", "deal", key="once").ok()
        assert (again["receipt"], again["events"]) == (dealt["receipt"], dealt["events"])
        assert live.view(turn)["seats"][turn]["cards"] == cards
        assert live.play_hands(1, random.Random(6))["last_hand"]["hand"] == 1
        crowd.plays(sized(5, 60))
        old.stop()  # a stream that it holds stands still until then
        if sized(False, True):
            crowd.until(lambda: all(crowd.ingredients().values()))

        report({"appends of the old release": len(of_old_release)} | crowd.settle(env))
        assert "Unexpected" not in new.log()
