"""Holding the server between two of a tournament's steps, so that a kill can land there."""

from contextlib import closing, contextmanager

import psycopg

from tests.support.servers.embedded import sql

_LOCKS = 22  # the first of an advisory lock's two keys. The second is the step's number.
# The row by which each kind of step is known.
STEPS = {
    "opening a table": ("INSERT ON events", """NEW.seq = 1 AND NEW.body LIKE '%"tournament":{%'"""),
    "closing a table": ("INSERT ON events", """NEW.body LIKE '%"type":"table_closed"%'"""),
    "starting a round": (
        "INSERT ON events",
        """NEW.body LIKE '%"type":"round_started"%' AND NEW.body LIKE '%"by":"clock"%'""",
    ),
    "counting the points": ("UPDATE ON tournaments", "NEW.counted AND NOT OLD.counted"),
}
_FUNCTION = f"""
CREATE FUNCTION hold_step() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({_LOCKS}, TG_ARGV[0]::int); RETURN NULL; END'
"""
_HELD = f"""
SELECT objid, application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND classid = {_LOCKS} AND objsubid = 2 AND NOT granted
"""


class HeldSteps:
    """One step in three slips through, so that a round's later tables are caught as well."""

    def __init__(self, url):
        self._url = url
        sql(url, _FUNCTION)
        for number, (change, condition) in enumerate(STEPS.values()):
            when = f"FOR EACH ROW WHEN ({condition} AND random() < 0.67)"
            run = f"EXECUTE FUNCTION hold_step({number})"
            sql(url, f"CREATE TRIGGER hold_step_{number} AFTER {change} {when} {run}")

    @contextmanager
    def holding(self, steps):
        """Yields a function that lists the steps now held, each with its node's `PGAPPNAME`.

        A held step is uncommitted. It is lost if PostgreSQL is killed. If its worker is, it may
        yet commit, and nobody is left to take the next.
        """
        names = list(STEPS)
        with closing(psycopg.connect(self._url, autocommit=True)) as holder:
            for step in steps:
                holder.execute(f"SELECT pg_advisory_lock({_LOCKS}, {names.index(step)})")
            yield lambda: [(names[number], node) for number, node in holder.execute(_HELD)]
