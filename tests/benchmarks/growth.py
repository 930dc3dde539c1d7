"""Long games, a large database, and memory: python -m tests.benchmarks.growth"""

import argparse
import random
import time
from http.client import HTTPConnection
from statistics import median

import psycopg

from sabacc.model.canonical import canonical
from sabacc_api.auth.tokens import Caller, Tokens
from tests.benchmarks import load
from tests.benchmarks.actions import TABLES
from tests.benchmarks.rig import UNLIMITED, WORKERS, megabytes, postgres, report, sql
from tests.support import table as in_memory
from tests.support.client import Client, Game
from tests.support.server import SECRET, Server, environment, sabacc

SAMPLES = 600
SIZE = "SELECT pg_total_relation_size(%s::regclass)"
COPIES = """
INSERT INTO events SELECT md5(game::text || copy)::uuid, seq, body
FROM (SELECT * FROM events LIMIT 100000) AS some_events, generate_series(1, %s) AS copy
"""


class LongGame:
    """Played in memory and loaded in bulk, which is several times quicker than over HTTP."""

    def __init__(self, server):
        self.server, self.random = server, random.Random(0)
        host = Tokens(SECRET).read(server.key).scope
        self.table = in_memory.Table(host=host, seats=[{"stack": 10**9}] * 4)
        self.stored = 0

    def grow_to(self, hands):
        table, url = self.table, self.server.env["SABACC_DATABASE_URL"]
        with psycopg.connect(url) as link, link.cursor().copy("COPY events FROM STDIN") as copy:
            while table.state.finished_hands < hands:
                hand = table.state.hand
                owed = hand and hand.to_match - hand.seats[table.state.turn].bet
                table.play(load.next_play(table.state.phase, owed, self.random))
                for entry in table.entries:
                    if entry["seq"] > self.stored:
                        copy.write_row((entry["game"], entry["seq"], canonical(entry).decode()))
                self.stored = table.state.seq
                del table.entries[:-1], table.events[:]
        sabacc("rebuild", env=self.server.env).check_returncode()

    def through(self, api):
        seats = [Tokens(SECRET).issue(Caller(f"p{n + 1}", in_memory.GAME)) for n in range(4)]
        created = {"game": {"id": in_memory.GAME}, "seat_tokens": seats, "spectator_token": None}
        return Game(api, created)


class Probe:
    """Times requests about a game's latest hands, one at a time."""

    def __init__(self, server, game):
        self.server, self.game, self.table = server, game, load.Table(game)
        self.random = random.Random(0)
        self.times = {}

    async def sample(self, link):
        async def timed(name, request):
            began = time.perf_counter()
            body = await link.ask(request)
            self.times.setdefault(name, []).append(time.perf_counter() - began)
            return body

        def get(path):
            headers = f"Host: bench\r\nAuthorization: Bearer {self.game.tokens[0]}\r\n"
            return f"GET {self.game.path}{path} HTTP/1.1\r\n{headers}\r\n".encode()

        self.table.answered(await timed("an action", self.table.request()), 0)
        view = self.table.view
        await timed("a view", get(""))
        await timed("a replay to a step", get(f"?at={view.seq - self.random.randrange(100)}"))
        await timed("a hand's history", get(f"/hands/{view.hand - self.random.randint(1, 3)}"))


def at_hand_5(api):
    [table] = load.Table.many(api, 1)
    while table.game.view()["hand"] < 5:
        view = table.game.view()
        owed = max(seat["bet"] for seat in view["seats"]) - view["seats"][view["turn"]]["bet"]
        play = {"type": "call"} if owed else load.next_play(view["phase"], 0, table.random)
        table.game.act(view["turn"], play).ok()
    return table.game


def compare(title, small, large, target):
    async def take_turns():
        links = [await load.connect(probe.server.port) for probe in (small, large)]
        for _ in range(SAMPLES):
            await small.sample(links[0])
            await large.sample(links[1])
        for link in links:
            link.transport.close()

    load.run(take_turns())
    print(title)
    for name in small.times:
        less, more = (median(probe.times[name]) * 1000 for probe in (small, large))
        figure = f"{more:.2f} ms against {less:.2f} ms, {more / less:.2f} times"
        report(f"  {name}", figure, target, more <= target * less)


def long_game(database, hands):
    env = environment(database("long_game"), **UNLIMITED)
    with Server(env) as server, Client(server.url, server.key) as api:
        grown = LongGame(server)
        grown.grow_to(hands)
        young, old = Probe(server, at_hand_5(api)), Probe(server, grown.through(api))
        compare(f"from hand {hands:,} against from hand 5", young, old, 1.2)

    env = environment(database("export"), **UNLIMITED)
    with Server(env) as server, Client(server.url, server.key) as api:
        grown = LongGame(server)
        grown.grow_to(2 * hands)
        game = grown.through(api)
        game.get("/export?hand=1").ok()
        [before], link = megabytes(server), HTTPConnection("127.0.0.1", server.port)
        link.request("GET", f"{game.path}/export", headers={"Authorization": f"Bearer {api.key}"})
        export = link.getresponse()
        size = sum(map(len, iter(lambda: export.read(1 << 20), b"")))
        [peak] = megabytes(server, "VmHWM")
        figure = f"{before:.0f} MB before, {peak:.0f} MB at most"
        report(f"a worker exporting {2 * hands:,} hands ({size >> 20} MB)", figure, 150, peak < 150)


def large_database(database, actions, events):
    urls = database("small"), database("large")
    with Server(environment(urls[1], **UNLIMITED), WORKERS) as server:
        with Client(server.url, server.key) as api:
            tables = load.Table.many(api, TABLES)
        done, readings = 0, []
        for tenth in range(1, 11):
            while done < actions * tenth / 10:
                done += load.run(load.flat_out(server.port, tables, 2))
            readings.append(max(megabytes(server)))
        figure = " ".join(f"{reading:.0f}" for reading in readings) + " MB"
        flat = max(readings) < min(150, 1.05 * readings[0])
        report(f"a worker, at each tenth of {done:,} actions", figure, "150, flat", flat)

    [(hands, stored)] = sql(urls[1], "SELECT (SELECT count(*) FROM hands), count(*) FROM events")
    size = sum(sql(urls[1], SIZE, table)[0][0] for table in ("events", "hands"))
    keys = sql(urls[1], SIZE, "idempotency_keys")[0][0]
    shape = f"a hand of {done / hands:.0f} actions and {stored / hands:.0f} events"
    report(
        shape, f"{size / hands / 1024:.0f} KB, and {keys / hands / 1024:.1f} KB of keys for a day"
    )
    if stored < events:
        sql(urls[1], COPIES, -((stored - events) // min(stored, 100_000)))

    with (
        Server(environment(urls[0], **UNLIMITED)) as small,
        Server(environment(urls[1], **UNLIMITED)) as large,
        Client(small.url, small.key) as small_api,
        Client(large.url, server.key) as large_api,
    ):
        tables = load.Table.many(small_api, TABLES)
        while sum(table.view.seq for table in tables) < events / 100:
            load.run(load.flat_out(small.port, tables, 0.5))
        sql(urls[1], "CHECKPOINT")
        few, many = (sql(url, "SELECT count(*) FROM events")[0][0] for url in urls)
        probes = Probe(small, at_hand_5(small_api)), Probe(large, at_hand_5(large_api))
        compare(f"with {many:,} events stored against {few:,}", *probes, 1.3)


def main(hands, actions, events):
    with postgres() as database:
        long_game(database, hands)
        large_database(database, actions, events)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5000)
    parser.add_argument("--actions", type=int, default=1_000_000)
    parser.add_argument("--events", type=int, default=5_000_000)
    main(**vars(parser.parse_args()))
