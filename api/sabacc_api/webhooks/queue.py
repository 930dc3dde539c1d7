"""How far each webhook has got in its host's feed.

A webhook has read the feed up to its `position`. A game with an undelivered item before that has
one row in `webhook_queue`, which points to the first such item. So each game goes at its own pace.
One worker at a time holds a webhook's lease, and only that worker changes its rows.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from uuid import uuid4

import msgspec
from sqlalchemy import Connection, Interval, any_, bindparam, case, func, or_, select, true, tuple_

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, feeds, webhook_queue, webhooks
from sabacc_api.feed.items import GRACE_AFTER_RESUMING
from sabacc_api.log.stream_ids import NAMES_TOURNAMENT
from sabacc_api.webhooks.stored import IS_ACTIVE

LEASE_LASTS = timedelta(seconds=4)
TRIED_FOR = timedelta(days=7)  # less than the feed keeps an item
QUEUED_AT_ONCE = 5000
MOST_BATCHES = 20

_MISSED = "Some items had left the feed, and were missed. Read the list of games again."

_queue = webhook_queue
_id, _lease = bindparam("id", type_=ID), bindparam("held", type_=ID)


_has_unread = (
    select(feeds.c.host)
    .where(feeds.c.host == webhooks.c.host, feeds.c.last_position > webhooks.c.position)
    .exists()
)
_HAS_UNREAD = select(_has_unread).select_from(webhooks).where(webhooks.c.webhook == _id, IS_ACTIVE)
_is_due = (
    IS_ACTIVE
    & (webhooks.c.busy_until <= func.now())
    & or_(
        _has_unread,
        select(_queue.c.game)
        .where(_queue.c.webhook == webhooks.c.webhook, _queue.c.due_at <= func.now())
        .limit(1)
        .scalar_subquery()
        .is_not(None),
    )
)
_due = select(webhooks.c.webhook).where(_is_due)
_ANY_DUE = select(_due.exists())
_claimable = (
    _due.order_by(webhooks.c.busy_until)
    .limit(bindparam("limit"))
    .with_for_update(skip_locked=True)
    .correlate_except(webhooks)
)
_CLAIM = (
    webhooks.update()
    .where(webhooks.c.webhook == any_(func.array(_claimable.scalar_subquery())))
    .values(lease=_lease, busy_until=func.now() + LEASE_LASTS)
    .returning(*webhooks.c["webhook", "host", "url", "lease"])
)
_RENEW = (
    webhooks.update()
    .where(webhooks.c.webhook == _id, webhooks.c.lease == _lease, IS_ACTIVE)
    .values(busy_until=func.now() + LEASE_LASTS)
    .returning(true())
)

# The lock on the webhook's row keeps out a worker whose lease has passed to another.
_HELD = "SELECT * FROM webhooks WHERE webhook = %(id)s::uuid AND lease = %(held)s::uuid FOR UPDATE"

_IS_WANTED = f"""item.events <> ''
    AND (hook.tournaments OR NOT {NAMES_TOURNAMENT.format("item.game")})
    AND (hook.events IS NULL OR hook.events && string_to_array(item.events, ' '))"""
# The items that wait at a `queue` row of the webhook `hook`.
_WAITING = f"""feed_items AS item WHERE item.game = queue.game
    AND item.position BETWEEN queue.position AND hook.position AND {_IS_WANTED}"""

_ENQUEUE = f"""
WITH held AS ({_HELD}), hook AS (
    SELECT host, events, tournaments, position AS after,
           position < forgotten_position AS missed,
           least(last_position, position + {QUEUED_AT_ONCE}) AS through, last_position
    FROM held JOIN feeds USING (host)
), wanted AS (
    SELECT game, min(position) AS position, min(numbered_at) AS numbered_at, count(*)
    FROM hook JOIN feed_items AS item
      ON item.host = hook.host AND position BETWEEN after + 1 AND through
    WHERE NOT missed AND {_IS_WANTED} GROUP BY game
), added AS (
    INSERT INTO webhook_queue (webhook, game, position, numbered_at, due_at)
    SELECT %(id)s::uuid, game, position, numbered_at, numbered_at FROM wanted
    ON CONFLICT DO NOTHING
)
UPDATE webhooks SET position = CASE WHEN missed THEN after ELSE through END,
                    queued = queued + coalesce((SELECT sum(count) FROM wanted), 0),
                    stopped = coalesce(stopped, CASE WHEN missed THEN 'given_up' END)
FROM hook WHERE webhook = %(id)s::uuid
RETURNING through < last_position AND NOT missed
"""

_RECORD = f"""
WITH hook AS ({_HELD}), progress AS (
    SELECT given.*, next.*, (SELECT count(*) FROM {_WAITING} AND item.position <= delivered) AS done
    FROM jsonb_to_recordset(%(progress)s::jsonb)
        AS given (game uuid, delivered bigint, failures integer, delay float)
    JOIN webhook_queue AS queue ON queue.webhook = %(id)s::uuid AND queue.game = given.game
    CROSS JOIN hook
    LEFT JOIN LATERAL (
        SELECT item.position, item.numbered_at FROM {_WAITING} AND item.position > delivered
        ORDER BY item.position LIMIT 1) AS next ON true
), caught_up AS (
    DELETE FROM webhook_queue AS queue USING progress
    WHERE webhook = %(id)s::uuid AND queue.game = progress.game AND progress.position IS NULL
), advanced AS (
    UPDATE webhook_queue AS queue
    SET position = progress.position, numbered_at = progress.numbered_at,
        failures = progress.failures, due_at = now() + make_interval(secs => delay)
    FROM progress
    WHERE webhook = %(id)s::uuid AND queue.game = progress.game AND progress.position IS NOT NULL
)
UPDATE webhooks SET
    queued = queued - coalesce((SELECT sum(done) FROM progress), 0),
    stopped = coalesce(stopped, %(stopped)s::text),
    last_error = coalesce(%(error)s::text, last_error),
    last_error_at = CASE WHEN %(error)s::text IS NULL THEN last_error_at ELSE now() END
WHERE webhook = (SELECT webhook FROM hook)
"""

_RELEASE = (
    webhooks.update()
    .where(webhooks.c.webhook == _id, webhooks.c.lease == _lease)
    .values(lease=None, busy_until=func.now() + bindparam("pause", type_=Interval))
)

# Taking the lease away first keeps a round that is still ending from changing what this reads.
_END_LEASE = (
    webhooks.update()
    .where(webhooks.c.webhook == _id, ~IS_ACTIVE)
    .values(
        lease=None,
        busy_until=case((webhooks.c.lease.is_(None), func.now()), else_=webhooks.c.busy_until),
    )
)
_RESUME = f"""
WITH kept AS (
    SELECT forgotten, position < forgotten OR EXISTS (
        SELECT FROM webhook_queue WHERE webhook = %(id)s::uuid AND position <= forgotten) AS missed
    FROM webhooks LEFT JOIN feeds USING (host), coalesce(forgotten_position, 0) AS forgotten
    WHERE webhook = %(id)s::uuid AND lease IS NULL AND stopped IS DISTINCT FROM 'deleted'
), due AS (
    UPDATE webhook_queue SET failures = 0, due_at = now() FROM kept WHERE webhook = %(id)s::uuid
)
UPDATE webhooks AS hook SET
    stopped = NULL, resumed_at = now(), position = greatest(position, forgotten),
    key_version = %(version)s, key = CASE WHEN key_version = %(version)s THEN key END,
    queued = (SELECT count(*) FROM webhook_queue AS queue, {_WAITING}
              AND queue.webhook = hook.webhook),
    last_error = CASE WHEN missed THEN '{_MISSED}' ELSE last_error END,
    last_error_at = CASE WHEN missed THEN now() ELSE last_error_at END
FROM kept WHERE webhook = %(id)s::uuid AND stopped IS DISTINCT FROM 'deleted'
"""

_LOCK_OF_HOST = select(true()).where(webhooks.c.host == bindparam("of_host")).with_for_update()
# A round that may already have read these games' items loses its lease, or it would count them.
_DEQUEUE = f"""
UPDATE webhooks AS hook SET lease = NULL, queued = queued - (
    SELECT count(*) FROM webhook_queue AS queue, {_WAITING}
    AND queue.webhook = hook.webhook AND queue.game = ANY (%(games)s::uuid[]))
WHERE host = %(host)s::uuid AND (
    EXISTS (SELECT FROM webhook_queue
            WHERE webhook = hook.webhook AND game = ANY (%(games)s::uuid[]))
    OR EXISTS (SELECT FROM feed_items
               WHERE game = ANY (%(games)s::uuid[]) AND position > hook.position))
"""

_DUE_GAMES = f"""
SELECT queue.game::text,
       ARRAY(SELECT item.position FROM {_WAITING} ORDER BY item.position LIMIT %(items)s),
       failures,
       numbered_at < now() - %(tried_for)s AND coalesce(resumed_at < now() - %(grace)s, true)
FROM webhooks AS hook, LATERAL (
    SELECT * FROM webhook_queue
    WHERE webhook = hook.webhook AND due_at <= now() AND (failures > 0) = %(retries)s
      AND game <> ALL (%(busy)s::uuid[])
    ORDER BY due_at LIMIT %(games)s) AS queue
WHERE hook.webhook = %(id)s::uuid
ORDER BY due_at
"""

_key = _queue.c["webhook", "game"]
_deleted = select(webhooks.c.webhook).where(webhooks.c.stopped == "deleted").scalar_subquery()
_unwanted = select(*_key).where(_queue.c.webhook == any_(func.array(_deleted))).correlate(None)
_FORGET_QUEUED = (
    _queue.delete()
    .where(tuple_(*_key).in_(_unwanted.limit(QUEUED_AT_ONCE).with_for_update(skip_locked=True)))
    .returning(true())
)
_FORGET_DELETED = webhooks.delete().where(
    webhooks.c.stopped == "deleted",
    webhooks.c.busy_until < func.now(),
    ~select(_queue.c.game).where(_queue.c.webhook == webhooks.c.webhook).exists(),
)


def dequeue_games(connection: Connection, host: str, games: list[str]) -> None:
    """Takes games that are being deleted out of the backlogs. Call it while their rows exist."""
    connection.execute(_LOCK_OF_HOST, {"of_host": host})
    connection.exec_driver_sql(_DEQUEUE, {"host": host, "games": games})


class Lease(Value, frozen=True):
    webhook: str
    host: str
    encrypted_url: str
    token: str

    @property
    def params(self) -> dict[str, str]:
        return {"id": self.webhook, "held": self.token}


class DueGame(Value, frozen=True):
    """A game's next items. `failures` and `too_old` are of the first."""

    game: str
    positions: list[int]
    failures: int
    too_old: bool


class Progress(Value, frozen=True):
    """The last position that a game has `delivered`, and when its next item is due."""

    game: str
    delivered: int
    failures: int
    delay: float  # seconds


class WebhookQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(self, limit: int) -> list[Lease]:
        """Leases webhooks that have something to deliver."""
        if not self._database.read(_ANY_DUE)[0][0]:
            return []
        claimed = self._database.run(_CLAIM, {"limit": limit, "held": str(uuid4())})
        return [Lease(*row) for row in claimed]

    def renew(self, lease: Lease) -> bool:
        """Returns False if the lease has passed to another worker, or the webhook has stopped."""
        return bool(self._database.run(_RENEW, lease.params))

    def enqueue(self, lease: Lease) -> None:
        """Reads on in the feed, and gives a row to each game that has a wanted item."""
        if (True,) not in self._database.read(_HAS_UNREAD, id=lease.webhook):
            return
        for _ in range(MOST_BATCHES):
            if not any(more for (more,) in self._database.run(_ENQUEUE, lease.params)):
                return

    def due_games(
        self, lease: Lease, games: int, items: int, *, retries: bool, busy: Iterable[str] = ()
    ) -> list[DueGame]:
        """The games whose next item has failed before, or else has not, except the `busy` ones."""
        found = self._database.read(
            _DUE_GAMES,
            id=lease.webhook,
            games=games,
            items=items,
            retries=retries,
            busy=list(busy),
            tried_for=TRIED_FOR,
            grace=GRACE_AFTER_RESUMING,
        )
        return [DueGame(*row) for row in found]

    def record(
        self, lease: Lease, progress: Sequence[Progress], *, error: str | None, stopped: str | None
    ) -> None:
        """Records how far each of these games has got."""
        games = msgspec.json.encode(progress).decode()
        outcome = {"progress": games, "error": error, "stopped": stopped}
        self._database.run(_RECORD, {**lease.params, **outcome})

    def settle(
        self,
        lease: Lease,
        progress: Sequence[Progress],
        *,
        pause: float,
        error: str | None,
        stopped: str | None,
    ) -> None:
        """Records the last of a round, and gives up the lease for at least `pause` seconds."""
        if progress or stopped:
            self.record(lease, progress, error=error, stopped=stopped)
        self._database.run(_RELEASE, {**lease.params, "pause": timedelta(seconds=pause)})

    def resume(self, webhook: str, key_version: int) -> None:
        """Starts a stopped webhook again, under this version of its host's key."""
        self._database.run(_END_LEASE, {"id": webhook})
        self._database.run(_RESUME, {"id": webhook, "version": key_version})

    def forget_stopped(self) -> int:
        """Deletes some of what deleted webhooks had queued, and returns how much."""
        self._database.run(_FORGET_DELETED, {})
        return len(self._database.run(_FORGET_QUEUED, {}))
