"""2,000 open streams on one node: python -m tests.benchmarks.streams"""

import argparse
import asyncio
import multiprocessing
import re
import resource
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks import load
from tests.benchmarks.actions import TABLES, sprint
from tests.benchmarks.rig import UNLIMITED, WORKERS, megabytes, percentile, postgres, report
from tests.support.client import Client
from tests.support.server import Server, environment

STREAMS = 2000
_view_seqs = re.compile(rb'"scripted":false,"seq":(\d+)').findall


class Listener(asyncio.Protocol):
    def __init__(self, table, seat):
        self.game, self.seat, self.after = table.game, seat, table.view.seq
        self.heard = {}
        self.opened = asyncio.Event()

    def connection_made(self, transport):
        transport.write(
            f"GET {self.game.path}/events?after={self.after} HTTP/1.1\r\nHost: bench\r\n"
            f"Accept: text/event-stream\r\nAuthorization: Bearer {self.game.tokens[self.seat]}\r\n"
            "\r\n".encode()
        )

    def data_received(self, data):
        for seq in _view_seqs(data):
            self.heard[int(seq)] = time.perf_counter()
            self.opened.set()


async def listen(port, tables, pipe):
    listeners = [Listener(table, seat) for table in tables for seat in range(4)]
    for listener in listeners:
        await load.connect(port, lambda listener=listener: listener)
        await listener.opened.wait()
    pipe.send("open")
    await asyncio.to_thread(pipe.recv)
    pipe.send({(each.game.id, each.seat): each.heard for each in listeners})


@contextmanager
def following(port, tables):
    """Every seat of these tables, from another process. Afterwards: when each view arrived."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(
        target=lambda: asyncio.run(listen(port, tables, theirs)), daemon=True
    )
    process.start()
    theirs.close()
    heard = {}
    ours.recv()
    yield heard
    time.sleep(0.5)
    ours.send("close")
    heard.update(ours.recv())
    process.join()


class Timed:
    """A table that notes when each move was sent."""

    def __init__(self, table):
        self.table, self.request, self.moves = table, table.request, []

    def answered(self, body, sent_at):
        mover = self.table.view.turn
        self.table.answered(body, sent_at)
        self.moves.append((mover, self.table.view.seq, sent_at))

    def delays(self, heard):
        for mover, seq, sent_at in self.moves:
            for seat in {0, 1, 2, 3} - {mover}:
                views = heard[self.table.game.id, seat]
                yield (views.get(seq) or min(at for n, at in views.items() if n > seq)) - sent_at


@contextmanager
def node(url):
    with Server(environment(url, **UNLIMITED), WORKERS) as server:
        with Client(server.url, server.key) as api:
            tables = load.Table.many(api, TABLES + STREAMS // 4)
        sprint(server, tables[:TABLES], 3)
        yield server, tables


def trial(database, played_too, seconds):
    """Two like nodes take turns, one of them with the streams."""
    with (
        node(database(f"plain_{played_too:d}")) as (plain, others),
        node(database(f"followed_{played_too:d}")) as (server, tables),
    ):
        played, before = tables[:TABLES], sum(megabytes(server))
        followed = tables[: STREAMS // 4] if played_too else tables[TABLES:]
        with following(server.port, followed) as heard:
            each = (sum(megabytes(server)) - before) * 1024 / STREAMS
            turns = (plain, others[:TABLES]), (server, played)
            rates = [[sprint(*turn, seconds)[0] for turn in turns] for _ in range(5)]
            alone, busy = map(median, zip(*rates, strict=True))
            timed = [Timed(table) for table in played]
            own = played_too and load.run(load.paced(server.port, timed, busy / 2, 5 * seconds))

    print(f"{STREAMS:,} streams, {4 * TABLES if played_too else 'none'} of them at tables in play")
    report("  memory for each", f"{each:.0f} KB", 50, each < 50)
    figure = f"{busy:,.0f} a second against {alone:,.0f}, {busy / alone:.0%}"
    report("  actions", figure, "80%", busy >= 0.8 * alone)
    if played_too:
        delays = [delay for table in timed for delay in table.delays(heard)]
        reach, act = median(delays) * 1000, median(own) * 1000
        figure = f"{reach:.1f} ms against {act:.1f} ms"
        report("  a move reaches the other seats, median", figure, "3 times", reach <= 3 * act)
        reach, act = percentile(delays, 99) * 1000, percentile(own, 99) * 1000
        figure = f"{reach:.1f} ms against {act:.1f} ms"
        report("  the same, 99th percentile", figure, "100 ms more", reach <= act + 100)


def main(seconds):
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with postgres() as database:
        trial(database, False, seconds)
        trial(database, True, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    main(**vars(parser.parse_args()))
