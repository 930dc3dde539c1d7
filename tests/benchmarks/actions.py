"""Actions against the floor, and their latency: python -m tests.benchmarks.actions"""

import argparse
import sys
from statistics import median

from tests.benchmarks import load
from tests.benchmarks.rig import UNLIMITED, WORKERS, cpu_seconds, percentile, postgres, report, sql
from tests.support.clients.client import Client
from tests.support.servers.server import Server, environment

FLOOR = [sys.executable, "-m", "tests.benchmarks.floor"]
TABLES = 200
OF_THE_FLOOR = {"rate": 0.9, "CPU": 0.58}
TIMES_THE_FLOORS_TAIL = 3


class Row:
    def request(self):
        return load.post("/rows", {"type": "raise", "to": 20})

    def answered(self, body, sent_at):
        pass


def sprint(server, tables, seconds):
    """Requests a second, and the workers' CPU seconds for each."""
    before = cpu_seconds(server)
    answered = load.run(load.flat_out(server.port, tables, seconds))
    return answered / seconds, (cpu_seconds(server) - before) / answered


def half_load(name, server, tables, seconds):
    """Reports the latency, and gives its 99th percentile."""
    times = []
    for _ in range(3):  # the machine's speed drifts, so full load is found afresh
        rate, _ = sprint(server, tables, seconds)
        times += load.run(load.paced(server.port, tables, rate / 2, 2 * seconds))
    middle, tail = median(times) * 1000, percentile(times, 99) * 1000
    report(name, f"median {middle:.1f} ms, 99th {tail:.1f} ms")
    return tail


def main(rounds, seconds):
    with postgres() as database:
        url = database("actions")
        sql(url, "CREATE TABLE floor (id bigserial PRIMARY KEY, body text NOT NULL)")
        with (
            Server(environment(url, **UNLIMITED), WORKERS) as service,
            Server(environment(url), WORKERS, command=FLOOR) as floor,
            Client(service.url, service.key) as api,
        ):
            seeing, blind = load.Table.many(api, TABLES), load.Table.many(api, TABLES)
            for table in blind:
                table.seen_seq = False
            runs = {
                "the floor": (floor, [Row()] * TABLES),
                "actions": (service, seeing),
                "actions without seen_seq": (service, blind),
                "signed actions": (service, load.SignedTable.many(api, TABLES)),
            }
            # They take turns, so that a slow spell of the machine falls on all. The first warms up.
            taken = [[sprint(*run, seconds) for run in runs.values()] for _ in range(rounds + 1)][
                1:
            ]
            figures = [[median(f) for f in zip(*t, strict=True)] for t in zip(*taken, strict=True)]
            least_rate, least_cpu = figures[0]
            for name, (rate, cpu) in zip(runs, figures, strict=True):
                report(name, f"{rate:,.0f} a second, {cpu * 1e6:,.0f} µs of CPU each")
                if name != "the floor":
                    for by, ratio in (("rate", rate / least_rate), ("CPU", least_cpu / cpu)):
                        target = OF_THE_FLOOR[by] if name == "actions" else None
                        met = target and ratio >= target
                        report(f"  against the floor, by {by}", f"{ratio:.2f}", target, met)
            _, unsigned, _, signed = (cpu for _, cpu in figures)
            ratio = signed / unsigned
            report(
                "a signed action's CPU, against an unsigned one",
                f"{ratio:.2f}",
                1.25,
                ratio <= 1.25,
            )

            least = half_load("the floor's latency at half load", *runs["the floor"], seconds)
            ratio = half_load("an action's latency at half load", *runs["actions"], seconds) / least
            target = TIMES_THE_FLOORS_TAIL
            report(
                "  its 99th percentile, times the floor's", f"{ratio:.1f}", target, ratio <= target
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=3)
    main(**vars(parser.parse_args()))
