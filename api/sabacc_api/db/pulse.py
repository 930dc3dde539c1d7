"""The shared record of whether players could play, from which outages are known."""

import time
from datetime import datetime, timedelta

from sqlalchemy import case, func, select, text
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.db.clock import DatabaseClock
from sabacc_api.db.database import Database
from sabacc_api.db.schema import require_own_schema
from sabacc_api.db.tables import WRITTEN_BY_APPENDS, pulse

BETWEEN_BEATS = timedelta(seconds=0.2)
OUTAGE = timedelta(seconds=1.5)  # a longer silence from every worker

# Waits, as a play would, while maintenance holds any table that an append writes.
_written = ", ".join(table.name for table in WRITTEN_BY_APPENDS)
_AWAIT_TABLES = text(f"DO 'BEGIN LOCK TABLE {_written} IN ROW EXCLUSIVE MODE; END'")

_silent = pulse.c.beat_at < func.now() - OUTAGE
_beat = (
    insert(pulse)
    .values(beat_at=func.now(), up_since=func.now())
    .on_conflict_do_update(
        index_elements=[pulse.c.single],
        set_={
            "beat_at": func.now(),
            "up_since": case((_silent, func.now()), else_=pulse.c.up_since),
        },
        where=pulse.c.beat_at < func.now() - BETWEEN_BEATS,
    )
    .returning(pulse.c.up_since)
    .cte("beat")
)
# A worker that loses the race to beat still reads the old row, and must see the silence in it.
_BEAT = select(
    func.now(),
    func.coalesce(
        select(_beat.c.up_since).scalar_subquery(),
        select(pulse.c.up_since).where(~_silent).scalar_subquery(),
        func.now(),
    ),
)


class Uptime(Value, frozen=True):
    """A span of PostgreSQL's time in which there was no outage."""

    since: datetime
    until: datetime


def beat(database: Database, clock: DatabaseClock) -> Uptime:
    """Records that a play could be stored now. Raises Unavailable if none could."""
    database.require_writable()
    require_own_schema(database)
    database.read(_AWAIT_TABLES)
    sent = time.monotonic()
    [(now, up_since)] = database.run(_BEAT, {})
    clock.correct(now, sent)
    return Uptime(up_since, now)
