"""A node's workers, in the test's own process."""

from contextlib import closing, contextmanager

import psycopg

from sabacc_api.db.database import Database
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.servers.server import SECRET


class Worker:
    """It counts its reads, and notes each entry that its streams would be given."""

    def __init__(self, url, shared):
        self.parts = wire(Settings(url, SECRET), shared)
        self.games, self.reads, self.heard = self.parts[Games], 0, []
        for listeners in (self.games.on_load, self.games.on_append):
            listeners.append(lambda appended: self.heard.extend(appended.entries))
        read = self.parts[EventLog].latest

        def counted(*arguments):
            self.reads += 1
            return read(*arguments)

        self.parts[EventLog].latest = counted

    @classmethod
    @contextmanager
    def pair(cls, node):
        """Two that share their memory, on the database of another node."""
        url, shared = node.parts[Settings].database_url, SharedCache()
        with closing(cls(url, shared)) as first, closing(cls(url, shared)) as second:
            yield first, second

    def follow(self, game):
        state = self.games.state(game)
        self.reads, self.heard = 0, []
        return state

    def play(self, game, command, by, seen_seq):
        intent = Intent(command, by, seen_seq)
        return self.games.submit(game, lambda _: intent, None, seen_seq).state

    def close(self):
        self.parts[Database].close()


def lose_events_after(node, game, seq):
    """As restoring an older backup does."""
    with psycopg.connect(node.parts[Settings].database_url) as connection:
        connection.execute("SET session_replication_role = replica")
        connection.execute("DELETE FROM events WHERE game = %s AND seq > %s", [game, seq])
        for table in ("feed_outbox", "feed_items"):
            statement = f"DELETE FROM {table} WHERE game = %s AND first_seq > %s"
            connection.execute(statement, [game, seq])
