"""Remaking the derived tables from the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from api.store import derived
from api.store.database import Database
from api.store.log import Log
from domain.record.codec import replay
from domain.record.entries import Entry
from domain.state import BLANK

_ALWAYS = "WITH appended AS (SELECT)"
_CLAIM_NEXT = """
INSERT INTO events (game, seq, body)
SELECT %(game)s::uuid, max(seq) + 1, '' FROM events WHERE game = %(game)s::uuid
ON CONFLICT DO NOTHING RETURNING seq - 1
"""


def rebuild_game(log: Log, game: str) -> None:
    """Safe while the server runs: only this game's commands wait."""
    with _held_still(log.database, game) as head, log.database.transaction() as connection:
        for table in derived.TABLES:
            connection.exec_driver_sql(f"DELETE FROM {table} WHERE game = %s::uuid", (game,))
        state = BLANK
        for append in _appends(log.between(game, 1, head)):
            before, state = state, replay(append, state)
            if changes := derived.changes(before, state, append):
                sql, params = derived.with_changes(_ALWAYS, changes)
                connection.exec_driver_sql(sql, {**params, "game": game})


def drop_strays(database: Database) -> None:
    """Deletes the rows of games that have no events."""
    for table in derived.TABLES:
        stray = f"NOT EXISTS (SELECT FROM events WHERE game = {table}.game)"
        database.run(f"DELETE FROM {table} WHERE {stray}", {})


@contextmanager
def _held_still(database: Database, game: str) -> Iterator[int]:
    """Yields the game's last seq. Appends wait on the next one, claimed but never committed."""
    with database.transaction() as connection:
        head = None
        while head is None:
            head = connection.exec_driver_sql(_CLAIM_NEXT, {"game": game}).scalar()
        yield head
        connection.rollback()


def _appends(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    append = []
    for entry in entries:
        append.append(entry)
        if "signature" in entry:
            yield append
            append = []
