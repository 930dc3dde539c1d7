"""Changing the log as only someone with the database's password could."""

from contextlib import contextmanager

import psycopg


@contextmanager
def edit_events(url, game, statement):
    """Runs a statement with the triggers off, and afterwards puts the game's events back."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET session_replication_role = replica")
        connection.execute(
            f"CREATE TEMP TABLE honest AS SELECT * FROM events WHERE game = '{game}'"
        )
        assert connection.execute(statement).rowcount
        try:
            yield
        finally:
            with connection.transaction():
                connection.execute("DELETE FROM events WHERE game = %s", [game])
                connection.execute("INSERT INTO events SELECT * FROM honest")
