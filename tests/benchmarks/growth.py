"""Long games, a large database, bytes and memory: python -m tests.benchmarks.growth [PART ...]"""

import argparse
import random
from http.client import HTTPConnection

import psycopg

from sabacc.model.state import BETWEEN_HANDS
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.db.database import Database
from sabacc_api.db.tables import metadata
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.people import People
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.benchmarks import load
from tests.benchmarks.actions import TABLES
from tests.benchmarks.probe import Probe, compare
from tests.benchmarks.rig import UNLIMITED, WORKERS, megabytes, postgres, report, sql
from tests.support.clients.client import Client, Game
from tests.support.servers.embedded import eventually
from tests.support.servers.server import SECRET, Server, environment, sabacc
from tests.support.tables import table as in_memory

STACK = 10**9
KB_TO_A_HAND = 53
OF_A_HAND = ("events", "hands", "scores")
COPIED = (*OF_A_HAND, "games", "summaries", "players", "seat_accounts", "feed_items")
COPIED += ("game_standings", "counted")


def accounts(table):
    return [f"{table}:{seat}" for seat in range(4)]


def long_game(server, api, hands):
    """Played in memory and loaded in bulk, which is several times quicker than over HTTP."""
    url, rng = server.env["SABACC_DATABASE_URL"], random.Random(0)
    parts = wire(Settings(url, SECRET))
    host, to_body = parts[Tokens].read(server.key).scope, parts[EventLog].codec.to_body
    ciphertexts = [parts[People].seal(host, account) for account in accounts("old")]
    parts[Database].close()
    table = in_memory.Table(host=host, seats=[{"stack": STACK}] * 4, ciphertexts=ciphertexts)
    stored = 0
    with psycopg.connect(url) as link, link.cursor().copy("COPY events FROM STDIN") as copy:
        while table.state.finished_hands < hands:
            hand = table.state.hand
            owed = hand and hand.to_match - hand.seats[table.state.turn].bet
            table.play(load.next_play(table.state.phase, owed, rng))
            for entry in table.entries:
                if entry["seq"] > stored:
                    copy.write_row((entry["game"], entry["seq"], to_body(entry)))
            stored = table.state.seq
            del table.entries[:-1], table.events[:]
    sabacc("rebuild", env=server.env).check_returncode()
    seats = [parts[Tokens].issue(Caller(f"p{n + 1}", in_memory.GAME)) for n in range(4)]
    return Game(api, {"game": {"id": table.id}, "seat_tokens": seats, "spectator_token": None})


def at_hand_5(server, api):
    game = api.create([{"stack": STACK, "account": account} for account in accounts("young")])
    rng = random.Random(0)
    while (view := game.view())["hand"] < 5:
        owed = max(seat["bet"] for seat in view["seats"]) - view["seats"][view["turn"]]["bet"]
        play = {"type": "call"} if owed else load.next_play(view["phase"], 0, rng)
        game.act(view["turn"], play).ok()
    return Probe(server, game, accounts("young")[0])


def play_hands(server, tables, hands):
    """The tables take turns, as in service, until each has ended so many. Returns the actions."""

    async def play():
        link, playing, actions = await load.connect(server.port), tables, 0
        while playing:
            for table in playing:
                table.answered(await link.ask(table.request()), 0)
            actions += len(playing)
            playing = [t for t in playing if (t.view.hand, t.view.phase) != (hands, BETWEEN_HANDS)]
        link.transport.close()
        return actions

    return load.run(play())


def count(url, table):
    return sql(url, f"SELECT count(*) FROM {table}")[0][0]


def await_feed(url):
    eventually(lambda: not count(url, "feed_outbox"))


def ratios_of_a_long_game(database, sizes):
    env = environment(database("long_game"), **UNLIMITED)
    with Server(env) as server, Client(server.url, server.key) as api:
        game = long_game(server, api, sizes.hands)
        probes = at_hand_5(server, api), Probe(server, game, accounts("old")[0])
        compare(f"from hand {sizes.hands:,} against from hand 5", *probes, 1.2, sizes.samples)


def ratios_of_a_large_database(database, sizes):
    """The large one holds the games of the small one a hundred times over."""
    urls = database("small"), database("large")
    with Server(environment(urls[0], **UNLIMITED)) as small, Client(small.url, small.key) as api:
        tables = load.Table.many(api, TABLES)
        while sum(table.view.seq for table in tables) < sizes.events / 100:
            load.run(load.flat_out(small.port, tables, 0.5))
        await_feed(urls[0])
    maintenance = database("maintenance")
    sql(maintenance, "DROP DATABASE large")
    sql(maintenance, "CREATE DATABASE large TEMPLATE small")
    for table in COPIED:
        new_id = "host" if table == "feed_items" else "game"
        columns = [f'"{column.name}"' for column in metadata.tables[table].columns]
        values = [f"md5({new_id}::text || n)::uuid" if c == f'"{new_id}"' else c for c in columns]
        sql(
            urls[1],
            f"INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM {table}, generate_series(1, 99) AS n",
        )
    for url in urls:
        sql(url, "VACUUM ANALYZE")
    sql(urls[1], "CHECKPOINT")

    with (
        Server(environment(urls[0], **UNLIMITED)) as small,
        Server(environment(urls[1], **UNLIMITED)) as large,
        Client(small.url, api.key) as small_api,
        Client(large.url, api.key) as large_api,
    ):
        few, many = (count(url, "events") for url in urls)
        probes = at_hand_5(small, small_api), at_hand_5(large, large_api)
        compare(f"with {many:,} events stored against {few:,}", *probes, 1.3, sizes.samples)


def bytes_of_a_hand(database, sizes):
    """Indexes are included, and so are the events that create each game."""
    url = database("bytes")
    with Server(environment(url, **UNLIMITED)) as server, Client(server.url, server.key) as api:
        actions = play_hands(server, load.Table.many(api, sizes.tables), sizes.hands_each)
        await_feed(url)
    hands = count(url, "hands")

    def kilobytes(table):
        return sql(url, "SELECT pg_total_relation_size(%s::regclass)", table)[0][0] / hands / 1024

    events = count(url, "events")
    shape = f"a hand of {actions / hands:.1f} actions and {events / hands:.1f} events"
    total = sum(map(kilobytes, OF_A_HAND))
    report(f"{shape}, the feed apart", f"{total:.1f} KB", KB_TO_A_HAND, total <= KB_TO_A_HAND)
    for table in OF_A_HAND:
        report(f"  in {table}", f"{kilobytes(table):.2f} KB")
    report("its feed items, kept for eight days", f"{kilobytes('feed_items'):.1f} KB")
    report("its idempotency keys, kept for a day", f"{kilobytes('idempotency_keys'):.1f} KB")


def memory_of_an_export(database, sizes):
    env, hands = environment(database("export"), **UNLIMITED), 2 * sizes.hands
    with Server(env) as server, Client(server.url, server.key) as api:
        game = long_game(server, api, hands)
        game.get("/export?hand=1").ok()
        [before], link = megabytes(server), HTTPConnection("127.0.0.1", server.port)
        link.request("GET", f"{game.path}/export", headers={"Authorization": f"Bearer {api.key}"})
        export = link.getresponse()
        size = sum(map(len, iter(lambda: export.read(1 << 20), b"")))
        [peak] = megabytes(server, "VmHWM")
        figure = f"{before:.0f} MB before, {peak:.0f} MB at most"
        report(f"a worker exporting {hands:,} hands ({size >> 20} MB)", figure, 150, peak < 150)


def memory_under_play(database, sizes):
    with Server(environment(database("memory"), **UNLIMITED), WORKERS) as server:
        with Client(server.url, server.key) as api:
            tables = load.Table.many(api, TABLES)
        done, readings = 0, []
        for tenth in range(1, 11):
            while done < sizes.actions * tenth / 10:
                done += load.run(load.flat_out(server.port, tables, 2))
            readings.append(max(megabytes(server)))
        figure = " ".join(f"{reading:.0f}" for reading in readings) + " MB"
        flat = max(readings) < min(150, 1.05 * readings[0])
        report(f"a worker, at each tenth of {done:,} actions", figure, "150, flat", flat)


PARTS = {
    "long-game": ratios_of_a_long_game,
    "large-database": ratios_of_a_large_database,
    "bytes": bytes_of_a_hand,
    "export": memory_of_an_export,
    "memory": memory_under_play,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default"
    )
    parser.add_argument("--samples", type=int, default=600, help="of each route, for the ratios")
    parser.add_argument("--hands", type=int, default=5000, help="for long-game; export has twice")
    parser.add_argument("--events", type=int, default=5_000_000, help="for large-database")
    parser.add_argument("--tables", type=int, default=20, help="for bytes")
    parser.add_argument("--hands-each", type=int, default=100, help="for bytes")
    parser.add_argument("--actions", type=int, default=1_000_000, help="for memory")
    sizes = parser.parse_args()
    if unknown := set(sizes.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    for part in sizes.parts or PARTS:
        with postgres() as database:
            PARTS[part](database, sizes)
