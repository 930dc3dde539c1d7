"""Two nodes on one database, directly and behind PgBouncer in transaction mode."""

import random
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice

import pytest

from tests.support.clients.client import Client, Game
from tests.support.clients.commands import output_of
from tests.support.crowds.crowd import Crowd, stream_of
from tests.support.crowds.reckoning import reckon
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.postgres import pgbouncer
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.server import Server, environment

COPIES = 4


@contextmanager
def started_together(url):
    """Two nodes, and the app key that just one of them made."""
    env = environment(url, SABACC_RATE_LIMIT=0, **LOOPBACK)
    with ExitStack() as stack:
        with ThreadPoolExecutor() as threads:
            nodes = list(
                threads.map(lambda workers: stack.enter_context(Server(env, workers)), (1, 2))
            )
        [key] = [node.key for node in nodes if node.key]
        assert sql(url, "SELECT count(*) FROM signing_keys") == 1
        yield [node.url for node in nodes], key


def race(urls, key, plays):
    """Sends copies of each play to both nodes at once. Returns the receipts."""
    rng, start = random.Random(6), threading.Barrier(COPIES)
    with Client(urls[0], key) as one, Client(urls[1]) as other, ThreadPoolExecutor(COPIES) as pool:

        def copies(path, body, token, idempotency_key):
            def send(number):
                start.wait()
                return (one, other)[number % 2].post(path, body, token, idempotency_key)

            return list(pool.map(send, range(COPIES)))

        def with_one_key(path, body, token):
            first, *others = (reply.ok() for reply in copies(path, body, token, uuid.uuid4().hex))
            assert others == [first] * (COPIES - 1)
            return first

        def with_no_key(path, body, token):
            won, *lost = sorted(copies(path, body, token, None), key=lambda reply: reply.status)
            assert [reply.problem for reply in lost] == [(409, "stale")] * (COPIES - 1)
            return won.ok()

        answers = [with_one_key("/v1/games", {"seats": [{"stack": 10**6}] * 3}, key)]
        game = Game(one, answers[0])
        for number in range(plays):
            seat = answers[-1]["game"]["turn"]
            action = rng.choice(game.view(seat)["legal_actions"])
            if number % 4 == 0:
                del action["seen_seq"]
            send = with_no_key if number % 2 else with_one_key
            answers.append(send(f"{game.path}/actions", action, game.tokens[seat]))
    return [answer["receipt"] for answer in answers]


def test_copies_of_a_play_raced_on_two_nodes_count_once(new_database, sized, report):
    url = new_database()
    with started_together(url) as (urls, key):
        receipts = race(urls, key, sized(16, 2000))

    report({"copies": COPIES * len(receipts)} | reckon(receipts, environment(url)))


@pytest.mark.thorough  # quicker tests of appends and schemas use PgBouncer too
def test_two_nodes_work_behind_pgbouncer(new_database, report, tmp_path):
    direct = new_database()
    with pgbouncer(direct, connections=3) as url, started_together(url) as (urls, key):
        env = environment(url)
        with Crowd(urls, key, 18, clubs=1) as crowd:
            crowd.plays(5)
            crowd.commits_late(direct)
            output_of("rebuild", env=env)
            output_of("backup", tmp_path / "backup", env=env)
            crowd.keep_pruning(env)
            for _ in range(40):
                crowd.plays(5)
            report(crowd.settle(env))

        race(urls, key, 200)
        a_clock_fires_and_both_nodes_stream_it(urls, key)
        # A second time-out for one turn would fail the audit.
        assert " 0 failed" in output_of("audit", "--all", env=env)


def a_clock_fires_and_both_nodes_stream_it(urls, key):
    with Client(urls[0], key) as client:
        game = client.create(turn_seconds=1)
        streams = [stream_of(url, game) for url in urls]
        seen = [[next(stream)] for stream in streams]

        def time_outs():
            return [event for event in game.events() if event["type"] == "turn_timed_out"]

        eventually(time_outs)
        last = game.act("host", "pause").ok()["receipt"]["seq"]
        for seqs, stream in zip(seen, streams, strict=True):
            assert [*seqs, *islice(stream, last - 1)] == list(range(1, last + 1))
            stream.close()
