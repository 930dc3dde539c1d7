"""Bots play a tournament to its end: python -m tests.benchmarks.tournament [--entrants 1000]

The terms are the defaults, but for a short break. A hand's cost is the server's processor time in
the first round, less what it uses when idle, and is set against that of a field a tenth as large.
Another host plays from the break before the second round, so it meets that round's opening.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from shutil import copyfileobj
from urllib.request import ProxyHandler, Request, build_opener

from tests.benchmarks import load
from tests.benchmarks.fairness import TARGET_MS, slowest_ms
from tests.benchmarks.rig import UNLIMITED, WORKERS, cpu_seconds, postgres, report, sql
from tests.support.clients.client import Client
from tests.support.servers.server import COMMAND, Server, environment, sabacc

MOST_SECONDS_TO_OPEN = 5
MOST_MEGABYTES = 300
MOST_TIMES_THE_COST = 1.3
BREAK_SECONDS = 2
IDLE_SECONDS = 3
LONGEST_RUN_SECONDS = 3600

_HANDS = """SELECT count(*) FROM hands JOIN tournament_tables USING (game)
            WHERE tournament = %s AND last_seq IS NOT NULL"""


class Run:
    """It is followed in the database, so that the server does no work for the watcher."""

    def __init__(self, server, api, url, entrants):
        self.server, self.url = server, url
        api.close()
        bots = [{"bot": "easy"}] * entrants
        self.tournament = api.tournament(bots, break_seconds=BREAK_SECONDS)
        self.began = time.monotonic()

    def first_round_ms_a_hand(self, idle_rate):
        self.began, before = time.monotonic(), cpu_seconds(self.server)
        self.tournament.act("host", "start_round").ok()
        self.wait_until("status <> 'playing'")
        idle = idle_rate * (time.monotonic() - self.began)
        return 1000 * (cpu_seconds(self.server) - before - idle) / self.hands()

    def wait_until(self, condition):
        query = f"SELECT true FROM tournaments WHERE game = %s AND {condition}"
        while not sql(self.url, query, self.tournament.id):
            assert time.monotonic() < self.began + LONGEST_RUN_SECONDS, self.tournament.view()
            time.sleep(0.25)
        self.tournament.client.close()  # the server has dropped its idle connection

    def hands(self):
        return sql(self.url, _HANDS, self.tournament.id)[0][0]

    def seconds_to_open(self):
        """For each round, from its start to the creation of its last table."""
        rounds = {}
        for event in self.tournament.events():
            if event["type"] == "table_drawn":
                rounds.setdefault(event["at"], []).append(event["data"]["game"])
        query = "SELECT max(created_at) - %s::timestamptz FROM games WHERE game = ANY (%s::uuid[])"
        return [sql(self.url, query, *each)[0][0].total_seconds() for each in rounds.items()]

    def verify(self):
        """The exit status of `sabacc verify` on its export, its peak memory and the file's size."""
        api, path = self.tournament.client, f"{self.tournament.path}/export"
        asked = Request(api.url + path, headers={"Authorization": f"Bearer {api.key}"})
        with tempfile.TemporaryDirectory() as folder:
            export, keys = Path(folder, "export.jsonl"), Path(folder, "keys.json")
            keys.write_bytes(api.get("/v1/keys").raw)
            with build_opener(ProxyHandler({})).open(asked) as reply, export.open("wb") as file:
                copyfileobj(reply, file)
            command = [*COMMAND, "verify", export, "--key", keys]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                _, status, usage = os.wait4(process.pid, 0)
            megabytes = usage.ru_maxrss / 1024, export.stat().st_size / 2**20
        return os.waitstatus_to_exitcode(status), *megabytes


def idle_cpu_rate(server):
    before = cpu_seconds(server)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(server) - before) / IDLE_SECONDS


def warm_up(api):
    """So that the pools' start is no part of the smaller field's cost."""
    tournament = api.tournament([{"bot": "easy"}] * 24, rounds=[{"ends": {"hands": 1}}])
    tournament.act("host", "start_round").ok()
    tournament.until(120, status="ended")


def measure(server, url, api, other, entrants, seconds):
    """Yields each measure, its figure, its target and whether that is met."""
    tables = load.Table.many(other, 2 * load.CONNECTIONS)
    warm_up(api)
    quiet, idle_rate = slowest_ms(server, tables, seconds / 2), idle_cpu_rate(server)
    small = Run(server, api, url, fewer := max(12, entrants // 10))
    less = small.first_round_ms_a_hand(idle_rate)
    small.tournament.act("host", "end")  # unless it has ended by itself
    small.wait_until("status = 'ended'")

    run = Run(server, api, url, entrants)
    more = run.first_round_ms_a_hand(idle_rate)
    figure = f"{more:.1f} ms against {less:.1f} ms, {more / less:.2f} times"
    measured = f"A hand's cost with {entrants:,} entrants, and with {fewer:,}"
    yield measured, figure, MOST_TIMES_THE_COST, more <= MOST_TIMES_THE_COST * less

    grown = slowest_ms(server, tables, seconds) - quiet
    figure = f"{grown:.0f} ms more than {quiet:.0f}"
    yield "Another host's 99th percentile", figure, f"< {TARGET_MS}", grown < TARGET_MS

    run.wait_until("status = 'ended'")
    took, opening = time.monotonic() - run.began, run.seconds_to_open()
    placed = sum(bool(row["place"]) for row in run.tournament.view()["standings"])
    figure = f"{placed:,}, after {len(opening)} rounds, {run.hands():,} hands and {took:.0f} s"
    yield "Entrants with a place", figure, "all", placed == entrants
    slowest, target = max(opening), f"{MOST_SECONDS_TO_OPEN} s"
    measured = "The longest that a round's tables took to open"
    yield measured, f"{slowest:.1f} s", target, slowest <= MOST_SECONDS_TO_OPEN

    status, peak, size = run.verify()
    figure = f"exit status {status}, in {peak:.0f} MB"
    met = status == 0 and peak < MOST_MEGABYTES
    yield f"Verifying its export of {size:.0f} MB", figure, f"< {MOST_MEGABYTES} MB", met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=20, help="of the other host's play")
    args, missed = parser.parse_args(), False
    with postgres() as database:
        env = environment(url := database("tournament"), **UNLIMITED)
        with Server(env, workers=WORKERS) as server, Client(server.url, server.key) as api:
            key = sabacc("keys", "create", "other", env=env).stdout.strip()
            with Client(server.url, key) as other:
                for *line, met in measure(server, url, api, other, args.entrants, args.seconds):
                    report(*line, met)
                    missed |= not met
    raise SystemExit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
