"""Remaking the derived tables from the log."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from sabacc.model.state import BLANK, State
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc_api.store import projections
from sabacc_api.store.database import Database
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.projections import Change

_ALWAYS = "WITH appended AS (SELECT)"
_NO_END = 2**62
_CLAIM_NEXT = """
INSERT INTO events (game, seq, body)
SELECT %(game)s::uuid, max(seq) + 1, '' FROM events WHERE game = %(game)s::uuid
ON CONFLICT DO NOTHING RETURNING seq
"""
_SINCE = "SELECT body FROM events WHERE game = %(game)s::uuid AND seq > %(after)s ORDER BY seq"
_APPENDING = """
SELECT virtualtransaction FROM pg_locks
WHERE relation = 'events'::regclass AND mode = 'RowExclusiveLock'
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


def rebuild_game(log: EventLog, game: str) -> None:
    """Safe while the server runs: only this game's commands wait, and not for its replay."""
    replayed = _Replay()
    replayed.add(log.between(game, 1, _NO_END))
    # Both connections come first. Once appends wait, they may have taken all of a pooler's.
    with log.database.transaction() as connection:
        connection.exec_driver_sql("SELECT")
        with _held_still(log.database, game):
            since = connection.exec_driver_sql(_SINCE, {"game": game, "after": replayed.state.seq})
            replayed.add(map(msgspec.json.decode, since.scalars()))
            for table in projections.TABLES:
                connection.exec_driver_sql(f"DELETE FROM {table} WHERE game = %s::uuid", (game,))
            for change in replayed.changes():
                sql, params = projections.with_changes(_ALWAYS, [change])
                connection.exec_driver_sql(sql, {**params, "game": game})
            connection.commit()
    _mend_next_append(log, game, replayed.state)


def drop_strays(database: Database) -> None:
    """Deletes the rows of games that have no events."""
    for table in projections.TABLES:
        stray = f"NOT EXISTS (SELECT FROM events WHERE game = {table}.game)"
        database.run(f"DELETE FROM {table} WHERE {stray}", {})


class _Replay:
    """What a game's appends did to the derived tables."""

    def __init__(self) -> None:
        self.state = BLANK
        self._lasting: list[Change] = []
        self._deadline: list[Change] = []  # every turn replaces it, so only the last counts

    def add(self, entries: Iterable[Entry]) -> None:
        for append in _appends(entries):
            before, self.state = self.state, replay(append, self.state)
            for change in projections.changes(before, self.state, append):
                if change.is_of_deadline:
                    self._deadline = [change]
                else:
                    self._lasting.append(change)

    def changes(self) -> list[Change]:
        return self._lasting + self._deadline


@contextmanager
def _held_still(database: Database, game: str) -> Iterator[None]:
    """Appends wait on the game's next seq, which is claimed but never committed."""
    with database.transaction() as connection:
        while not connection.exec_driver_sql(_CLAIM_NEXT, {"game": game}).scalar():
            pass
        yield
        connection.rollback()


def _mend_next_append(log: EventLog, game: str, before: State) -> None:
    """An append that began before the new rows were committed cannot see them. Only one can."""
    under_way = set(log.database.read(_APPENDING))
    while under_way:
        time.sleep(0.001)
        under_way &= set(log.database.read(_APPENDING))
    if append := next(_appends(log.between(game, before.seq + 1, _NO_END)), None):
        for change in projections.missable_changes(before, replay(append, before), append):
            sql, params = projections.with_changes(_ALWAYS, [change])
            log.database.run(sql, {**params, "game": game})


def _appends(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    append = []
    for entry in entries:
        append.append(entry)
        if "signature" in entry:
            yield append
            append = []
