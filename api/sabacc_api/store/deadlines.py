"""Finding the turns for which the server must act."""

from datetime import datetime

from sabacc.model.types import Value
from sabacc_api.store.database import Database

# Every worker beats several times a second, so a longer silence means that nobody could play.
# A worker that loses the race to beat still reads the old row, and must see the silence in it.
_BEAT = """
WITH beat AS (
    INSERT INTO pulse AS last (beat_at, up_since) VALUES (now(), now())
    ON CONFLICT (single) DO UPDATE
    SET beat_at = now(),
        up_since = CASE WHEN last.beat_at < now() - interval '1.5 s' THEN now()
                        ELSE last.up_since END
    WHERE last.beat_at < now() - interval '0.2 s'
    RETURNING up_since)
SELECT coalesce((SELECT up_since FROM beat),
                (SELECT up_since FROM pulse WHERE beat_at >= now() - interval '1.5 s'), now())
"""

# A turn with minutes still to run after an outage has lost nothing that matters.
# The claim only saves other workers the effort: the log's key lets one append in regardless.
# If an earlier claim came to nothing, as on a full disk, the player could not have moved either.
_CLAIM = """
UPDATE deadlines SET claimed_until = now() + interval '2 s'
WHERE game = ANY (ARRAY(
    SELECT game FROM deadlines
    WHERE due_at <= greatest(%(now)s, %(up_since)s + interval '5 min')
      AND (due_at <= %(now)s OR set_at < %(up_since)s)
      AND (claimed_until IS NULL OR claimed_until < now())
    ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED))
RETURNING game::text, turn_seq, due_at,
          set_at < %(up_since)s AND due_at <= %(up_since)s + interval '5 min'
          OR EXISTS (SELECT FROM deadlines AS was
                     WHERE was.game = deadlines.game AND was.claimed_until IS NOT NULL)
"""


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
