"""Finding the turns for which the server must act."""

from datetime import datetime, timedelta

from sqlalchemy import any_, bindparam, func, or_, select

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.pulse import Uptime
from sabacc_api.db.tables import TIMESTAMP, deadlines

AMPLE_TIME = timedelta(minutes=5)  # a turn with this long to run after an outage is not restarted
CLAIM_LASTS = timedelta(seconds=2)
DAMAGED_GAMES_WAIT = timedelta(minutes=10)

_since, _until = bindparam("since", type_=TIMESTAMP), bindparam("until", type_=TIMESTAMP)
# Events' times are in whole milliseconds.
_set_before_outage = deadlines.c.set_at < func.date_trunc("milliseconds", _since)
_claimable = (
    select(deadlines.c.game)
    .where(
        deadlines.c.due_at <= func.greatest(_until, _since + AMPLE_TIME),
        or_(deadlines.c.due_at <= _until, _set_before_outage),
        or_(deadlines.c.claimed_until.is_(None), deadlines.c.claimed_until < func.now()),
    )
    .order_by(deadlines.c.due_at)
    .limit(bindparam("limit"))
    .with_for_update(skip_locked=True)
    .correlate(None)
)
# The claim only saves other workers the effort: the log's key lets one append in regardless.
_CLAIM = (
    deadlines.update()
    .where(deadlines.c.game == any_(func.array(_claimable.scalar_subquery())))
    .values(claimed_until=func.now() + CLAIM_LASTS)
    .returning(
        *deadlines.c["game", "turn_seq", "due_at"],
        deadlines.c.interrupted | _set_before_outage & (deadlines.c.due_at <= _since + AMPLE_TIME),
    )
)
_MARK_INTERRUPTED = (
    deadlines.update()
    .where(deadlines.c.game == bindparam("of_game"), deadlines.c.due_at == bindparam("was_due"))
    .values(interrupted=True)
)
_PUT_OFF = (
    deadlines.update()
    .where(deadlines.c.game == bindparam("of_game"))
    .values(interrupted=True, claimed_until=func.now() + DAMAGED_GAMES_WAIT)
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

    def claim(self, uptime: Uptime, limit: int) -> list[Due]:
        """Takes no deadline after `uptime.until` as passed, since an outage may have come first."""
        span = {"since": uptime.since, "until": uptime.until}
        return [Due(*row) for row in self.database.run(_CLAIM, {**span, "limit": limit})]

    def mark_interrupted(self, due: Due) -> None:
        """Records that the game's log took no append, so its player could not have moved."""
        self.database.run(_MARK_INTERRUPTED, {"of_game": due.game, "was_due": due.due_at})

    def put_off(self, due: Due) -> None:
        """Leaves a damaged game alone for a while. Once it is mended, its clock starts afresh."""
        self.database.run(_PUT_OFF, {"of_game": due.game})
