"""How soon an item reaches a waiting reader, at half load: python -m tests.benchmarks.feed"""

import argparse
import multiprocessing
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks import load
from tests.benchmarks.actions import TABLES, sprint
from tests.benchmarks.rig import UNLIMITED, WORKERS, percentile, postgres, report
from tests.benchmarks.streams import Timed
from tests.support.clients.client import Client
from tests.support.servers.server import Server, environment

TARGET_MS = 250


def follow(api, pipe):
    """Long-polls until it is told to stop and has read everything."""
    arrived, page = {}, api.get("/v1/feed?after=now", api.key).ok()
    pipe.send("waiting")
    while page["items"] or not pipe.poll():
        page = api.get(f"/v1/feed?after={page['cursor']}&wait=1&limit=1000", api.key).ok()
        now = time.perf_counter()
        arrived |= {(item["game"], item["last_seq"]): now for item in page["items"]}
    pipe.send(arrived)


@contextmanager
def reading(server):
    """A reader in another process. Afterwards: when each item arrived."""
    ours, theirs = multiprocessing.Pipe()
    arguments = Client(server.url, server.key), theirs
    process = multiprocessing.get_context("fork").Process(target=follow, args=arguments)
    process.start()
    theirs.close()
    arrived = {}
    ours.recv()
    try:
        yield arrived
    finally:
        ours.send("stop")
        arrived.update(ours.recv())
        process.join()


def main(seconds):
    with (
        postgres() as database,
        Server(environment(database("feed"), **UNLIMITED), WORKERS) as server,
    ):
        with Client(server.url, server.key) as api:
            tables = load.Table.many(api, TABLES)
        sprint(server, tables, seconds)
        rates, own, delays = [], [], []
        for _ in range(3):  # the machine's speed drifts, so full load is found afresh
            rates.append(sprint(server, tables, seconds)[0] / 2)
            timed = [Timed(table) for table in tables]
            with reading(server) as arrived:
                own += load.run(load.paced(server.port, timed, rates[-1], 2 * seconds))
            delays += [arrived[t.table.game.id, seq] - at for t in timed for _, seq, at in t.moves]

    print(f"{len(delays):,} plays at {median(rates):,.0f} a second, timed from when each is sent")
    for name, times, target in (("its reply", own, None), ("its item", delays, TARGET_MS)):
        middle, tail = median(times) * 1000, percentile(times, 99) * 1000
        report(f"  {name}", f"median {middle:.1f} ms, 99th {tail:.1f} ms", target, tail < TARGET_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    main(**vars(parser.parse_args()))
