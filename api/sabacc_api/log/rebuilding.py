"""Checking the derived tables against the log, and mending them, while games go on.

A game's log is replayed into the same tables under a scratch id, in a transaction that is never
committed. No append waits for that. Only the rows that differ from the scratch ones are written.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, Table, column, func, select, table

from sabacc.record.entries import appends_in
from sabacc_api.damage import Damaged
from sabacc_api.db.changes import Change, with_changes
from sabacc_api.db.database import Database
from sabacc_api.db.tables import events, game_standings, games
from sabacc_api.log import derived_rows
from sabacc_api.log.derived_rows import Rows
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.people import HOLD_OFF_ERASING
from sabacc_api.log.projection import Projection, StreamAppend, StreamType
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import Unavailable

MOST_ROUNDS = 100  # of mending one game, each of which an append may undo

_AS_IF_APPENDED = "WITH appended AS (SELECT)"

_UNINDEXED = select(games.c.game).where(
    ~select(game_standings).filter_by(game=games.c.game).exists()
)

_locks = table("pg_locks", *map(column, ("virtualtransaction", "relation", "mode", "database")))
_databases = table("pg_database", column("oid"), column("datname"))
_APPENDS_UNDER_WAY = (
    select(_locks.c.virtualtransaction)
    .join_from(_locks, _databases, _locks.c.database == _databases.c.oid)
    .where(
        _databases.c.datname == func.current_database(),
        _locks.c.relation == func.to_regclass(events.name),
        _locks.c.mode == "RowExclusiveLock",
    )
)


def wrong_tables(log: EventLog, stream: StreamType[Any], game: str) -> list[str]:
    """The names of the tables in which the game's rows do not match its log."""
    with _scratch_copy(log, game, stream) as scratch:
        stored, right = scratch.compare()
    return [each.table.name for each in _differing(stream.projections, stored, right)]


def rebuild_game(
    log: EventLog, stream: StreamType[Any], game: str, only: Sequence[Projection] = ()
) -> None:
    """Mends the game's rows, and checks again, since an append may have used a wrong one."""
    database, only = log.database, only or stream.projections
    with _scratch_copy(log, game, stream) as scratch:
        for _ in range(MOST_ROUNDS):
            stored, right = scratch.compare()
            if not (wrong := _differing(only, stored, right)):
                return
            # A game counts as indexed once it has its standings, so those are written last.
            for each in sorted(wrong, key=lambda each: each.table is game_standings):
                had, needs = stored[each.table], right[each.table]
                derived_rows.delete(database, game, each, had - needs)
                derived_rows.add(database, game, each, needs - had)
            _await_appends_under_way(database)
    raise Unavailable(f"the derived rows of game {game} keep changing")


def rebuild_games(
    log: EventLog, stream: StreamType[Any], ids: Iterable[str], only: Sequence[Projection] = ()
) -> list[str]:
    """Returns the games whose logs are too damaged to rebuild from, but no deleted ones."""
    damaged = []
    for game in ids:
        try:
            rebuild_game(log, stream, game, only)
        except DAMAGE:
            if not log.is_gone(game):
                damaged.append(game)
    return damaged


def unindexed_games(database: Database) -> list[str]:
    """The games that an earlier release stored, and that lack the projections added since."""
    with database.transaction() as connection:
        return list(connection.scalars(_UNINDEXED))


def tables_with_strays(database: Database, stream: StreamType[Any]) -> list[str]:
    """The names of the tables that have rows of a game with no events."""
    return [
        derived.name
        for derived in stream.tables
        if database.read(select(derived.c.game).where(_is_stray(derived)).limit(1))
    ]


def drop_strays(database: Database, stream: StreamType[Any]) -> None:
    for derived in stream.tables:
        database.run(derived.delete().where(_is_stray(derived)), {})


def _is_stray(derived: Table) -> ColumnElement[bool]:
    return ~select(events.c.game).where(events.c.game == derived.c.game).exists()


class _ScratchCopy:
    """The rows that a game should have."""

    def __init__(
        self, log: EventLog, game: str, stream: StreamType[Any], connection: Connection
    ) -> None:
        self._log, self._game, self._connection = log, game, connection
        self._id, self._stream, self._state, self._seq = str(uuid4()), stream, stream.blank, 0

    def compare(self) -> tuple[Rows, Rows]:
        """The rows that the game has now, and those that it should have at the same seq."""
        tables = self._stream.projections
        last_seq, stored = derived_rows.read(self._connection, self._game, tables)
        for change in self._changes_up_to(last_seq or 1):
            sql, parameters = with_changes(_AS_IF_APPENDED, [change])
            self._connection.exec_driver_sql(sql, {**parameters, "game": self._id})
        return stored, derived_rows.read(self._connection, self._id, tables)[1]

    def _changes_up_to(self, seq: int) -> list[Change]:
        stream = self._stream
        by_table: dict[Table, list[Change]] = {each.table: [] for each in stream.projections}
        for entries in appends_in(self._log.between(self._game, self._seq + 1, seq)):
            after = stream.replay(entries, self._state)
            append = StreamAppend(self._state, after, entries, stream.events, self._log.people)
            self._state, self._seq = after, entries[-1]["seq"]
            for projection in stream.following(entries):
                changes, kept = list(projection.changes(append)), by_table[projection.table]
                if changes and projection.last_change_only:
                    kept.clear()
                kept += changes
        if self._seq != seq:
            raise Damaged.event(self._game, self._seq + 1)
        return [change for changes in by_table.values() for change in changes]


@contextmanager
def _scratch_copy(log: EventLog, game: str, stream: StreamType[Any]) -> Iterator[_ScratchCopy]:
    with log.database.transaction() as connection:
        connection.execute(HOLD_OFF_ERASING)
        yield _ScratchCopy(log, game, stream, connection)
        connection.rollback()


def _differing(among: Sequence[Projection], stored: Rows, right: Rows) -> list[Projection]:
    return [each for each in among if stored[each.table] != right[each.table]]


def _await_appends_under_way(database: Database) -> None:
    """One that began before a row was mended cannot see that row, and so may fail to change it."""
    under_way = set(database.read(_APPENDS_UNDER_WAY))
    while under_way:
        time.sleep(0.001)
        under_way &= set(database.read(_APPENDS_UNDER_WAY))
