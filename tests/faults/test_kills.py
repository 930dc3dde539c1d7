"""kill -9, while many clients play and retry on two nodes whose clocks disagree."""

import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from tests.support.clients.client import Client
from tests.support.crowds.crowd import Crowd
from tests.support.crowds.held_steps import STEPS, HeldSteps
from tests.support.servers.embedded import eventually
from tests.support.servers.node_clock import DAY, NodeClock, lead_of
from tests.support.servers.postgres import Postgres, children_of
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.server import Server, environment

KILLS = int(os.environ.get("KILLS", "1000"))
# A whole server takes the longest to start again.
VICTIMS = ("workers", "databases", "servers", "workers", *("workers", "databases") * 2)
RECEIPTS_BEFORE_A_KILL = 20  # from the victim, since the last kill
# A request that needs a new process of the pool can take longer than the gap between two kills.
LONGEST_WAIT_BEFORE_A_KILL = 20  # seconds


class Node:
    """With one worker, a kill cuts off all that it is doing. With two, the other carries on."""

    def __init__(self, database_url, clock, workers):
        self.env = environment(database_url, SABACC_RATE_LIMIT=0, **LOOPBACK, **clock.settings)
        self.env["PGAPPNAME"] = self.name = f"node of {workers}"
        self._command, self._workers = clock.command, workers
        self.server = Server(self.env, workers, command=self._command)
        self.url = self.server.url

    def kill_workers(self, every):
        workers = set(sorted(children_of(self.server.process.pid))[: None if every else 1])
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: workers.isdisjoint(children_of(self.server.process.pid)))

    def start_again(self):
        with self.server as killed:
            assert "Unexpected" not in killed.log()
        self.server = Server(self.env, self._workers, port=killed.port, command=self._command)

    def await_worker(self):
        with Client(self.url) as client:
            client.get("/healthz").ok()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.__exit__()


class Killer:
    """Kills what is busy, and goes on to the other node while the victim starts again."""

    def __init__(self, postgres, nodes, crowd, steps, threads):
        self.kills = Counter()
        self._postgres, self._nodes, self._crowd, self._threads = postgres, nodes, crowd, threads
        self._rng, self._steps = random.Random(6), steps
        self._starting = self._threads.submit(lambda: None)
        self._recoveries = dict.fromkeys(nodes, self._starting)

    def kill(self, victim, steps=(), insist=False):
        """If a node comes to one of these `steps` of a tournament meanwhile, it is killed there."""
        self._crowd.until(lambda: self._crowd.longest_wait() < LONGEST_WAIT_BEFORE_A_KILL)
        if victim != "workers":
            self._starting.result()  # a server that finds no database exits
        if not steps:
            self._kill(victim, self._busy_node())
            return
        with self._steps.holding(steps) as held:
            node = self._busy_node()

            def caught():
                up = {each.name: each for each in self._nodes if self._recoveries[each].done()}
                return [(step, up[name]) for step, name in held() if name in up]

            found = caught()
            if insist and not found:
                self._crowd.until(lambda: found.extend(caught()) or found, seconds=240)
            if found:
                step, node = found[0]
                self.kills[f"kills while {step}"] += 1
            self._kill(victim, node, in_a_step=bool(found))

    def _kill(self, victim, node, in_a_step=False):
        if victim == "databases":
            self._postgres.kill()
            self._postgres.start()
        else:
            # PostgreSQL cannot tell which of a node's workers is taking the step.
            node.kill_workers(every=in_a_step) if victim == "workers" else node.server.kill()
            self._crowd.urls.remove(node.url)
            if victim == "servers":
                self._starting = self._threads.submit(node.start_again)
            starting = self._starting if victim == "servers" else None
            self._recoveries[node] = self._threads.submit(self._bring_back, node, starting)
        self.kills[f"kills of {victim}"] += 1

    def await_recovery(self):
        for recovery in self._recoveries.values():
            recovery.result()

    def _busy_node(self):
        before = {node: self._crowd.answered_by(node.url) for node in self._nodes}

        def busy():
            for recovery in self._recoveries.values():
                if recovery.done():
                    recovery.result()
            return [
                node
                for node, count in before.items()
                if self._crowd.answered_by(node.url) >= count + RECEIPTS_BEFORE_A_KILL
                and self._recoveries[node].done()
            ]

        self._crowd.until(busy)
        time.sleep(self._rng.uniform(0, 0.05))
        return self._rng.choice(busy())

    def _bring_back(self, node, starting):
        if starting:
            starting.result()
        node.await_worker()
        self._crowd.urls.append(node.url)


def test_no_kill_loses_a_play_or_counts_one_twice(sized, report, tmp_path):
    leads = (-60, DAY)
    clocks = [NodeClock(tmp_path / str(lead), lead) for lead in leads]
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(on_disk=sized(False, True)))
        with ThreadPoolExecutor() as threads:
            started = partial(Node, postgres.url)
            nodes = [stack.enter_context(node) for node in threads.map(started, clocks, (1, 2))]
        urls, [key] = [node.url for node in nodes], {node.server.key for node in nodes} - {None}
        steps = HeldSteps(postgres.url)
        crowd = stack.enter_context(Crowd(urls, key, sized(4, 18), sized(1, 2)))
        killer = Killer(postgres, nodes, crowd, steps, stack.enter_context(ThreadPoolExecutor()))
        if sized(False, True):
            crowd.keep_pruning(environment(postgres.url))

        began = time.monotonic()
        for turn in range(sized(3, KILLS)):
            aimed = turn % 3 == 1  # which comes to each victim in turn
            victim = VICTIMS[turn % len(VICTIMS)]
            killer.kill(victim, STEPS if aimed else (), insist=turn == 1)
        for step in sized((), STEPS):
            if not killer.kills[f"kills while {step}"]:
                killer.kill("workers", [step], insist=True)
        killed = time.monotonic()
        killer.await_recovery()
        if sized(True, False):  # a few kills are over too soon
            crowd.until(lambda: all(crowd.ingredients().values()))
        ingredients = crowd.ingredients()
        crowd.plays(2)
        counts = crowd.settle(environment(postgres.url))

        seconds = {"s of kills": int(killed - began), "s after": int(time.monotonic() - killed)}
        report({**killer.kills, **ingredients, **counts, **seconds})
        assert all(ingredients.values()), ingredients
        assert counts["retries"] > 0
        assert sized(any, all)(killer.kills[f"kills while {step}"] for step in STEPS)
        assert sized(True, False) or counts["pruned under play"] > 0
        assert all(counts[name] for name in ("tournaments pruned", "games pruned", "people erased"))
        assert counts["hands of accounts"] > 0
        for node, lead in zip(nodes, leads, strict=True):
            assert abs(lead_of(node) - lead) < 10
            assert "Unexpected" not in node.server.log()
