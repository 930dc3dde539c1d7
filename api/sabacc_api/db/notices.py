"""Hints between workers, by LISTEN and NOTIFY. They name games and events, and no secret."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import msgspec
import psycopg
from sqlalchemy import Text, bindparam, func, select

from sabacc.model.types import Value
from sabacc_api.db.database import Database, is_pooled
from sabacc_api.problems import Unavailable

GAMES_PER_NOTICE = 60  # in each of its two maps: a payload must stay under 8,000 bytes
HASH_DIGITS = 16
SECONDS_BETWEEN_PINGS = 10

_NOTIFY = select(func.pg_notify("sabacc", bindparam("payload", type_=Text)))


class Notice(Value, frozen=True):
    """The games that the sender follows (`wanted`) or has appended to (`moved`).

    Each map gives the last seq that the sender knows of. `moved` also gives the start of its hash,
    if the sender has only just committed it.
    A `newcomer` has just begun to listen, and asks the others to say again what they follow.
    """

    sender: str
    wanted: dict[str, int] = msgspec.field(default_factory=dict)
    moved: dict[str, tuple[int, str]] = msgspec.field(default_factory=dict)
    newcomer: bool = False


class Notices:
    def __init__(self, database: Database) -> None:
        self.database = database

    def send(self, notice: Notice) -> None:
        """Sends in a transaction of its own, since NOTIFY takes a database-wide lock at commit."""
        payload = msgspec.json.encode(notice).decode()
        self.database.run(_NOTIFY, {"payload": payload})

    @contextmanager
    def listening(self) -> Iterator[Iterator[Notice] | None]:
        """Yields every notice from now on, or None behind a pooler or on a standby."""
        try:
            with self.database.deadline():
                connection = self.database.connect()
            with closing(connection):
                if not (is_pooled(connection) or _is_standby(connection)):
                    self._execute(connection, "LISTEN sabacc")
                    yield self._receive(connection)
                    return
        except psycopg.Error:
            raise Unavailable("the listening connection broke") from None
        yield None

    def _receive(self, connection: psycopg.Connection[Any]) -> Iterator[Notice]:
        while True:
            for notification in connection.notifies(timeout=SECONDS_BETWEEN_PINGS):
                with suppress(msgspec.MsgspecError):  # from a later release, or another program
                    yield msgspec.json.decode(notification.payload, type=Notice)
            self._execute(connection, "SELECT")  # silence may mean a dead connection

    def _execute(self, connection: psycopg.Connection[Any], sql: str) -> None:
        with self.database.deadline():
            connection.execute(sql.encode())


def _is_standby(connection: psycopg.Connection[Any]) -> bool:
    return connection.info.parameter_status("in_hot_standby") == "on"
