"""kill -9, while many clients play and retry."""

import os
import random
import signal
import time
from collections import Counter
from contextlib import ExitStack

from tests.support.crowd import Crowd
from tests.support.embedded import eventually
from tests.support.postgres import Postgres, children_of
from tests.support.receiver import LOOPBACK
from tests.support.server import Server, environment


def test_no_kill_loses_a_play_or_counts_one_twice(sized, report):
    rng, kills, workers = random.Random(6), Counter(), sized(1, 2)
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(on_disk=sized(False, True)))
        env = environment(postgres.url, SABACC_RATE_LIMIT=0, **LOOPBACK)
        server = stack.enter_context(Server(env, workers))
        crowd = stack.enter_context(Crowd([server.url], server.key, tables=sized(4, 18)))

        for turn in range(sized(3, 100)):
            crowd.plays(2)
            time.sleep(rng.uniform(0, 0.2))
            victim = ("workers", "servers", "databases")[turn % 3]
            if victim == "workers":
                eventually(lambda pid=server.process.pid: len(children_of(pid)) == workers)
                living = children_of(server.process.pid)
                for pid in rng.sample(living, rng.randint(1, workers)):
                    os.kill(pid, signal.SIGKILL)
            elif victim == "servers":
                server.kill()
                server = stack.enter_context(Server(env, workers, server.port))
            else:
                postgres.kill()
                postgres.start()
            kills[f"kills of {victim}"] += 1
        crowd.plays(5)

        assert crowd.retries > 0
        report(kills | Counter(crowd.settle(env)))
