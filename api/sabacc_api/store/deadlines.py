"""Finding the turns for which the server must act."""

from datetime import datetime, timedelta

from sqlalchemy import any_, bindparam, case, func, or_, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.store.database import Database
from sabacc_api.store.tables import TIMESTAMP, deadlines, pulse

# Every worker beats several times a second, so a longer silence means that nobody could play.
OUTAGE = timedelta(seconds=1.5)
BETWEEN_BEATS = timedelta(seconds=0.2)
# A turn with this long still to run after an outage is not restarted.
AMPLE_TIME = timedelta(minutes=5)
CLAIM_LASTS = timedelta(seconds=2)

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
    func.coalesce(
        select(_beat.c.up_since).scalar_subquery(),
        select(pulse.c.up_since).where(~_silent).scalar_subquery(),
        func.now(),
    )
)

_now, _up_since = bindparam("now", type_=TIMESTAMP), bindparam("up_since", type_=TIMESTAMP)
_was = deadlines.alias("was")
_claimable = (
    select(deadlines.c.game)
    .where(
        deadlines.c.due_at <= func.greatest(_now, _up_since + AMPLE_TIME),
        or_(deadlines.c.due_at <= _now, deadlines.c.set_at < _up_since),
        or_(deadlines.c.claimed_until.is_(None), deadlines.c.claimed_until < func.now()),
    )
    .order_by(deadlines.c.due_at)
    .limit(bindparam("limit"))
    .with_for_update(skip_locked=True)
    .correlate(None)
)
# The claim only saves other workers the effort: the log's key lets one append in regardless.
# If an earlier claim came to nothing, as on a full disk, the player could not have moved either.
_CLAIM = (
    deadlines.update()
    .where(deadlines.c.game == any_(func.array(_claimable.scalar_subquery())))
    .values(claimed_until=func.now() + CLAIM_LASTS)
    .returning(
        *deadlines.c["game", "turn_seq", "due_at"],
        (deadlines.c.set_at < _up_since) & (deadlines.c.due_at <= _up_since + AMPLE_TIME)
        | select(_was.c.game)
        .where(_was.c.game == deadlines.c.game, _was.c.claimed_until.is_not(None))
        .correlate(deadlines)
        .exists(),
    )
)


class Due(Value, frozen=True):
    """A turn whose time has come, or that an outage `interrupted`."""

    game: str
    turn_seq: int
    due_at: datetime
    interrupted: bool


class Deadlines:
    def __init__(self, database: Database) -> None:
        self.database = database

    def beat(self) -> datetime:
        """Notes that the service is up, and says since when."""
        up_since: datetime = self.database.run(_BEAT, {})[0][0]
        return up_since

    def claim(self, now: datetime, up_since: datetime, limit: int) -> list[Due]:
        rows = self.database.run(_CLAIM, {"now": now, "up_since": up_since, "limit": limit})
        return [Due(*row) for row in rows]
