"""Finding the seeds that others may know: those of a copy, and those that release 1.0 stored."""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Text, cast, func, literal_column, select

from sabacc_api.db.database import Database
from sabacc_api.db.tables import events, feed_sequencer, games, hands
from sabacc_api.webhooks.stored import PAUSE_ALL


def _number(transaction_id: ColumnElement[Any]) -> ColumnElement[int]:
    return cast(cast(transaction_id, Text), BigInteger)


_written_in = _number(literal_column("xmin"))

# Release 1.0 wrote each append in a transaction of its own, where a dump loads them together.
_sample = select(_written_in.label("xid"), events.c.body).order_by(*events.primary_key).limit(1000)
_rows = _sample.subquery()
_ENDS_AN_OLDER_APPEND = r'^\{"at":.*"signature":\{[^{}]*\},"type":"\w+"\}$'
_loaded_together = (
    select(_rows.c.xid)
    .where(_rows.c.body.regexp_match(_ENDS_AN_OLDER_APPEND))
    .group_by(_rows.c.xid)
    .having(func.count() > 1)
)
# A row that a dump or a backup has loaded was not written by the transaction that it names. It
# names none until a node of a later release than 1.0 has served the database.
_IS_COPY = select(
    func.coalesce(_written_in != feed_sequencer.c.written_by % (1 << 32), _loaded_together.exists())
)
MARK_AS_COPY = feed_sequencer.update().values(written_by=-1)
# A new epoch ends the original's cursors, and the outbox is scanned again from its start.
_MARK_AS_ORIGINAL = feed_sequencer.update().values(
    epoch=func.gen_random_uuid(),
    written_by=_number(func.pg_current_xact_id()),
    next_xid=0,
    open_xids=None,
)

# The next seed is in the latest hand's first event, or the game's, unless it was replaced since.
_CLEAR_SEED = '"value":{"seed":"'
_first, _later = events.alias("first"), events.alias("later")
_start = select(func.coalesce(func.max(hands.c.first_seq), 1)).where(hands.c.game == games.c.game)
_replaced = select(_later.c.seq).where(
    _later.c.game == _first.c.game,
    _later.c.seq > _first.c.seq,
    _later.c.body.endswith('"type":"seed_replaced"}'),
    ~_later.c.body.contains(_CLEAR_SEED),
)
_WITH_CLEAR_SEEDS = (
    select(games.c.game)
    .join_from(games, _first, _first.c.game == games.c.game)
    .where(
        games.c.status != "ended",
        _first.c.seq == _start.correlate(games).scalar_subquery(),
        _first.c.body.contains(_CLEAR_SEED),
        ~_replaced.exists(),
    )
)


def is_copy(database: Database) -> bool:
    """Whether a dump or a backup was loaded here, and has not been adopted."""
    return any(copied for (copied,) in database.read(_IS_COPY))


def adopt_copy(database: Database) -> int:
    """Makes a copy a database in its own right. Returns how many webhooks that paused."""
    with database.transaction() as connection:
        connection.execute(_MARK_AS_ORIGINAL)
        return len(connection.execute(PAUSE_ALL).all())


def games_with_clear_seeds(database: Database) -> list[str]:
    """The unfinished games whose next seed is stored unencrypted."""
    with database.transaction() as connection:
        return list(connection.scalars(_WITH_CLEAR_SEEDS))
