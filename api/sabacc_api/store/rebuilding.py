"""Remaking the derived tables from the log."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection, Table, bindparam, column, func, literal, select, table
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.state import BLANK, State
from sabacc.record.codec import replay
from sabacc.record.entries import Entry, appends_in
from sabacc_api.cipher import Cipher
from sabacc_api.store import projections
from sabacc_api.store.changes import GAME, Change, with_changes
from sabacc_api.store.database import Database
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.projections.base import Append, Projection
from sabacc_api.store.row_codec import DAMAGE
from sabacc_api.store.tables import events, games, summaries

_AS_IF_APPENDED = "WITH appended AS (SELECT)"
_NO_END = 2**62

_next_row = select(GAME, func.max(events.c.seq) + 1, literal("")).where(events.c.game == GAME)
_RESERVE_NEXT_SEQ = (
    insert(events)
    .from_select(["game", "seq", "body"], _next_row)
    .on_conflict_do_nothing()
    .returning(events.c.seq)
)
_SINCE = (
    select(events.c.body)
    .where(events.c.game == GAME, events.c.seq > bindparam("after"))
    .order_by(events.c.seq)
)
_WITHOUT_SUMMARY = select(games.c.game).where(
    ~select(summaries.c.game).where(summaries.c.game == games.c.game).exists()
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


def rebuild_game(
    log: EventLog, game: str, only: Sequence[Projection] = projections.PROJECTIONS
) -> None:
    """Remakes one game's rows while the server runs. Its commands wait only for the writing."""
    database, replayed = log.database, _Replay(only, log.database.account_cipher)
    replayed.add(log.between(game, 1, _NO_END))
    if not replayed.state.seq:
        raise LookupError("The game has no events.")
    # Take both connections first: once appends wait, they may use up all of a pooler's.
    with database.transaction() as connection:
        connection.execute(select())
        with _appends_blocked(database, game):
            since = connection.scalars(_SINCE, {"game": game, "after": replayed.state.seq})
            replayed.add(map(database.codec.to_entry, since))
            for each in only:
                connection.execute(each.table.delete().where(each.table.c.game == game))
            for change in replayed.changes():
                _apply(connection, game, change)
            connection.commit()
    _repeat_missed_changes(log, game, replayed.state)


def rebuild_games(
    log: EventLog, ids: Iterable[str], only: Sequence[Projection] = projections.PROJECTIONS
) -> list[str]:
    """Returns the games whose logs are too damaged to rebuild from."""
    damaged = []
    for game in ids:
        try:
            rebuild_game(log, game, only)
        except DAMAGE:
            damaged.append(game)
    return damaged


def games_of_release_1_0(database: Database) -> list[str]:
    """The games that have no rows yet in the projections that came after that release."""
    with database.transaction() as connection:
        return list(connection.scalars(_WITHOUT_SUMMARY))


def drop_strays(database: Database) -> None:
    """Deletes the rows of games that have no events."""
    for derived in projections.TABLES:
        logged = select(events.c.game).where(events.c.game == derived.c.game).exists()
        database.run(derived.delete().where(~logged), {})


class _Replay:
    """What a game's appends did to the derived tables."""

    def __init__(self, only: Sequence[Projection], account_cipher: Cipher) -> None:
        self.state, self._account_cipher = BLANK, account_cipher
        self._changes: dict[Table, list[Change]] = {each.table: [] for each in only}

    def add(self, entries: Iterable[Entry]) -> None:
        for appended in appends_in(entries):
            append = Append(
                self.state, replay(appended, self.state), appended, self._account_cipher
            )
            self.state = append.after
            for projection in projections.following(appended):
                if projection.table not in self._changes:
                    continue
                changes, kept = list(projection.changes(append)), self._changes[projection.table]
                if changes and projection.last_change_only:
                    kept.clear()
                kept += changes

    def changes(self) -> list[Change]:
        return [change for changes in self._changes.values() for change in changes]


def _apply(connection: Connection, game: str, change: Change) -> None:
    sql, parameters = with_changes(_AS_IF_APPENDED, [change])
    connection.exec_driver_sql(sql, {**parameters, "game": game})


@contextmanager
def _appends_blocked(database: Database, game: str) -> Iterator[None]:
    """Makes the game's appends wait, by inserting its next seq and never committing that."""
    with database.transaction() as connection:
        while not connection.scalar(_RESERVE_NEXT_SEQ, {"game": game}):
            pass
        yield
        connection.rollback()


def _repeat_missed_changes(log: EventLog, game: str, before: State) -> None:
    """An append that began before the rebuilt rows were committed could not change them.

    Only the game's very next append can have begun so early.
    """
    under_way = set(log.database.read(_APPENDS_UNDER_WAY))
    while under_way:
        time.sleep(0.001)
        under_way &= set(log.database.read(_APPENDS_UNDER_WAY))
    if append := next(appends_in(log.between(game, before.seq + 1, _NO_END)), None):
        with log.database.transaction() as connection:
            after, cipher = replay(append, before), log.database.account_cipher
            for change in projections.changes(before, after, append, cipher):
                if change.write.repeat:
                    _apply(connection, game, change.write.repeat(**change.values))
