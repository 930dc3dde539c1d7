"""A database that an earlier release is serving to a crowd, upgraded to this one."""

import random
from contextlib import ExitStack

import pytest

from tests.support.clients.client import Client, Game
from tests.support.clients.commands import error_of
from tests.support.crowds.crowd import Crowd
from tests.support.crowds.reckoning import appends_in
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.release import RELEASES, released_server
from tests.support.servers.server import Server, environment
from tests.support.tables.sampling import sampled


@pytest.mark.parametrize("release", sampled(RELEASES, ["1.1"]))
def test_play_goes_on_across_an_upgrade(new_database, sized, report, tmp_path, release):
    """From 1.1 on, the feed's cursor and the webhook also go on across it."""
    plain = release == "1.0"
    url = new_database()
    env = environment(url, SABACC_RATE_LIMIT=0, **LOOPBACK)
    with ExitStack() as stack:
        old = stack.enter_context(released_server(release, tmp_path, env))
        crowd = Crowd([old.url], old.key, tables=sized(4, 18), plain=plain)
        stack.enter_context(crowd)
        crowd.plays(sized(5, 60))
        live = crowd.side_game()
        dealt = live.act("host", "deal", key="once").ok()
        turn = dealt["game"]["turn"]
        cards = live.view(turn)["seats"][turn]["cards"]

        assert "A node is serving" in error_of("migrate", env=env)
        crowd.plays(1)
        old.kill()
        crowd.until(lambda: crowd.retries)
        of_old_release = appends_in(env)
        new = stack.enter_context(Server(env))
        at_new = stack.enter_context(Client(new.url, old.key))
        crowd.urls[:] = [new.url]
        if plain:
            crowd.use_everything(env, of_old_release)

        again = Game(at_new, live.created).act("host", "deal", key="once").ok()
        assert (again["receipt"], again["events"]) == (dealt["receipt"], dealt["events"])
        assert live.view(turn)["seats"][turn]["cards"] == cards
        assert live.play_hands(1, random.Random(6))["last_hand"]["hand"] == 1
        crowd.plays(sized(5, 60))
        if sized(False, True):
            crowd.until(lambda: all(crowd.ingredients().values()))

        report({"appends of the old release": len(of_old_release)} | crowd.settle(env))
        assert "Unexpected" not in new.log()
