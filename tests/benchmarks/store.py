"""The store beside the `eventsourcing` library's: python -m tests.benchmarks.store"""

import random
import time
from statistics import median
from uuid import UUID, uuid4

import msgspec
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict

from sabacc.model.canonical import canonical
from sabacc_api.log.event_log import EventLog
from sabacc_api.settings import Settings
from sabacc_api.startup import prepared
from tests.benchmarks.rig import postgres, report
from tests.support.servers.server import SECRET
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import Table

GAMES = 200


def one_hand(seed):
    """A new game's appends, under an id of its own."""
    table = play_hands(Table(seed, seats=[{}] * 4), random.Random(seed), 1)
    game, appends = str(uuid4()), [[]]
    for entry in table.entries:
        appends[-1].append({**entry, "game": game})
        if "signature" in entry:
            appends.append([])
    return game, appends[:-1]


def theirs(url):
    at = conninfo_to_dict(url)
    datastore = PostgresDatastore(at["dbname"], at["host"], at["port"], at["user"], "")
    recorder = PostgresAggregateRecorder(datastore, events_table_name="stored_events")
    recorder.create_table()

    def append(entries):
        stored = [StoredEvent(UUID(e["game"]), e["seq"], e["type"], canonical(e)) for e in entries]
        recorder.insert_events(stored)

    def load(game):
        return [msgspec.json.decode(event.state) for event in recorder.select_events(UUID(game))]

    return datastore, append, load


def timed(times, call, *arguments):
    began = time.perf_counter()
    answer = call(*arguments)
    times.append(time.perf_counter() - began)
    return answer


def main():
    with postgres() as database, prepared(Settings(url := database("store"), SECRET)) as parts:
        datastore, append, load = theirs(url)
        appending, loading = ([], []), ([], [])
        for game, appends in map(one_hand, range(GAMES)):
            for entries in appends:
                assert timed(appending[0], parts[EventLog].append, entries, [], None)
                timed(appending[1], append, entries)
            assert timed(loading[0], parts[EventLog].latest, game)[0] == timed(
                loading[1], load, game
            )
        datastore.close()
    for name, times in (("an append", appending), ("loading and decoding a hand", loading)):
        ours, library = (median(each) * 1e6 for each in times)
        report(name, f"{ours:,.0f} µs, and {library:,.0f} µs with eventsourcing")


if __name__ == "__main__":
    main()
