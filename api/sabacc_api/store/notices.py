"""Hints between workers, by LISTEN and NOTIFY. They name games and seqs, and nothing secret."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import msgspec
import psycopg

from sabacc.model.types import Value
from sabacc_api.store.database import Database, Unavailable, is_pooled

GAMES_PER_NOTICE = 60  # in each of its two maps: a payload must stay under 8,000 bytes
SECONDS_BETWEEN_PINGS = 10


class Notice(Value, frozen=True):
    """Each map gives the last seq that the sender knows of. A `newcomer` knows of no wants."""

    sender: str
    wanted: dict[str, int] = msgspec.field(default_factory=dict)
    moved: dict[str, int] = msgspec.field(default_factory=dict)
    newcomer: bool = False


class Notices:
    def __init__(self, database: Database) -> None:
        self.database = database

    def send(self, notice: Notice) -> None:
        """In a transaction of its own: NOTIFY takes a database-wide lock at commit."""
        payload = msgspec.json.encode(notice).decode()
        self.database.run("SELECT pg_notify('sabacc', %(payload)s)", {"payload": payload})

    @contextmanager
    def listening(self) -> Iterator[Iterator[Notice] | None]:
        """Every notice from now on, or None where a pooler would lose them."""
        try:
            with self.database.deadline():
                connection = self.database.connect()
            with closing(connection):
                if not is_pooled(connection):
                    self._say(connection, "LISTEN sabacc")
                    yield self._heard(connection)
                    return
        except psycopg.Error:
            raise Unavailable("the listening connection broke") from None
        yield None

    def _heard(self, connection: psycopg.Connection[Any]) -> Iterator[Notice]:
        while True:
            for notification in connection.notifies(timeout=SECONDS_BETWEEN_PINGS):
                with suppress(msgspec.MsgspecError):  # from a later release, or another program
                    yield msgspec.json.decode(notification.payload, type=Notice)
            self._say(connection, "SELECT")  # a peer that has vanished is silent too

    def _say(self, connection: psycopg.Connection[Any], sql: str) -> None:
        with self.database.deadline():
            connection.execute(sql.encode())
