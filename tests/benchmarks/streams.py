"""10,000 open streams on one node: python -m tests.benchmarks.streams"""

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
from tests.support.clients.client import Client
from tests.support.servers.server import Server, environment

STREAMS = 10_000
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
def node(url, idle_tables=0):
    """The kernel may give most connections to one worker, so each has room for them all."""
    with Server(environment(url, **UNLIMITED, SABACC_MAX_STREAMS=STREAMS), WORKERS) as server:
        with Client(server.url, server.key) as api:
            tables = load.Table.many(api, TABLES + idle_tables)
        sprint(server, tables[:TABLES], 3)
        yield server, tables


def rates(plain, followed, seconds):
    """Actions a second without the streams and with them. Two like nodes take turns."""
    turns = [[sprint(*node, seconds)[0] for node in (plain, followed)] for _ in range(7)]
    alone, busy = map(median, zip(*turns, strict=True))
    return busy, f"{busy:,.0f} a second against {alone:,.0f}, {busy / alone:.0%}", busy / alone


def at_other_tables(database, seconds):
    with node(database("plain")) as plain, node(database("idle"), STREAMS // 4) as (server, tables):
        played, idle, before = tables[:TABLES], tables[TABLES:], sum(megabytes(server))
        with following(server.port, idle) as heard:
            each = (sum(megabytes(server)) - before) * 1024 / STREAMS
            _, figure, _ = rates(plain, (server, played), seconds)
            timed = [Timed(table) for table in idle]
            while not all(table.moves for table in timed):  # to show that every stream still works
                sprint(server, sorted(timed, key=lambda table: len(table.moves)), seconds)
            time.sleep(2)
    live = sum(t.view.seq in heard[t.game.id, seat] for t in idle for seat in range(4))
    print(f"{STREAMS:,} streams at other tables")
    report("  memory for each", f"{each:.1f} KB", 30, each < 30)
    report("  actions", figure)
    report("  streams that then got their table's last move", f"{live:,}", "all", live == STREAMS)


def at_the_tables_in_play(database, seconds):
    with (
        node(database("alone")) as plain,
        node(database("followed")) as (server, tables),
        following(server.port, tables) as heard,
    ):
        busy, figure, ratio = rates(plain, (server, tables), seconds)
        timed = [Timed(table) for table in tables]
        own = load.run(load.paced(server.port, timed, busy / 2, 5 * seconds))
    print(f"{4 * TABLES} streams at the tables in play")
    report("  actions", figure, "80%", ratio >= 0.8)
    delays = [delay for table in timed for delay in table.delays(heard)]
    reach, act = median(delays) * 1000, median(own) * 1000
    figure = f"{reach:.1f} ms against {act:.1f} ms"
    report("  a move reaches the other seats, median", figure, "3 times", reach <= 3 * act)
    reach, act = percentile(delays, 99) * 1000, percentile(own, 99) * 1000
    figure = f"{reach:.1f} ms against {act:.1f} ms"
    report("  the same, 99th percentile", figure, "100 ms more", reach <= act + 100)


def main(seconds):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (STREAMS + 1000, most))
    with postgres() as database:
        at_other_tables(database, seconds)
        at_the_tables_in_play(database, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    main(**vars(parser.parse_args()))
