"""An append that has written its rows, and commits only after others that began later."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from tests.support.servers.embedded import eventually, sql

_TRIGGER = """
CREATE OR REPLACE FUNCTION hold_back() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(13); RETURN NULL; END';
CREATE OR REPLACE TRIGGER hold_back AFTER INSERT ON events
FOR EACH ROW WHEN (NEW.game = '{game}') EXECUTE FUNCTION hold_back()
"""
_HELD_BACK = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@contextmanager
def late_commit(url, game, append=lambda: None):
    """Holds back the game's next append until the block ends. `append` may make that append."""
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(url) as holder:
            sql(url, _TRIGGER.format(game=game))
            holder.execute("SELECT pg_advisory_xact_lock(13)")
            appending = threads.submit(append)
            eventually(lambda: sql(url, f"{_HELD_BACK} AND objid = 13"))
            yield
        appending.result()
