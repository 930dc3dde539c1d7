"""What each webhook has yet to deliver.

One worker at a time holds a webhook's lease, and only that worker changes its queue. The first
row of each game has a `due_at`, and the game's later rows wait behind it.
"""

from collections.abc import Sequence
from datetime import timedelta
from uuid import uuid4

import msgspec
from sqlalchemy import Integer, any_, bindparam, func, or_, select, true, tuple_

from sabacc.model.types import Value
from sabacc_api.store.database import Database
from sabacc_api.store.tables import ID, feeds, webhook_queue, webhooks
from sabacc_api.store.webhooks import IS_ACTIVE

LEASE_LASTS = timedelta(seconds=4)
TRIED_FOR = timedelta(days=7)  # less than the feed keeps an item
QUEUED_AT_ONCE = 5000
MOST_BATCHES = 20

_queue = webhook_queue
_id, _lease = bindparam("id", type_=ID), bindparam("held", type_=ID)


_is_due = (
    IS_ACTIVE
    & (webhooks.c.busy_until <= func.now())
    & or_(
        select(feeds.c.host)
        .where(feeds.c.host == webhooks.c.host, feeds.c.last_position > webhooks.c.position)
        .exists(),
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

_ENQUEUE = f"""
WITH held AS ({_HELD}), span AS (
    SELECT host, events, position AS after, position < forgotten_position AS missed,
           least(last_position, position + {QUEUED_AT_ONCE}) AS through, last_position
    FROM held JOIN feeds USING (host)
), added AS (
    INSERT INTO webhook_queue (webhook, game, position, numbered_at, due_at)
    SELECT %(id)s::uuid, game, position, numbered_at, CASE WHEN
        row_number() OVER (PARTITION BY game ORDER BY position) = 1 AND (
            SELECT min(position) FROM webhook_queue
            WHERE webhook = %(id)s::uuid AND game = item.game) IS NULL
        THEN numbered_at END
    FROM span JOIN feed_items AS item
      ON item.host = span.host AND position BETWEEN after + 1 AND through
    WHERE span.events IS NULL OR span.events && string_to_array(item.events, ' ')
    RETURNING true
)
UPDATE webhooks SET position = through, queued = queued + (SELECT count(*) FROM added),
                    stopped = coalesce(stopped, CASE WHEN missed THEN 'given_up' END)
FROM span WHERE webhook = %(id)s::uuid
RETURNING through < last_position
"""

_SETTLE = f"""
WITH held AS ({_HELD}), progress AS (
    SELECT given.* FROM held, jsonb_to_recordset(%(progress)s::jsonb)
        AS given (game uuid, delivered bigint, failures integer, delay float)
), done AS (
    DELETE FROM webhook_queue AS queue USING progress
    WHERE webhook = %(id)s::uuid AND queue.game = progress.game AND position <= delivered
    RETURNING true
), promoted AS (
    UPDATE webhook_queue AS queue
    SET failures = progress.failures, due_at = now() + make_interval(secs => delay)
    FROM progress
    WHERE webhook = %(id)s::uuid AND queue.game = progress.game AND position = (
        SELECT min(position) FROM webhook_queue
        WHERE webhook = %(id)s::uuid AND game = progress.game AND position > delivered)
)
UPDATE webhooks SET
    queued = queued - (SELECT count(*) FROM done),
    lease = NULL, busy_until = now() + make_interval(secs => %(pause)s::float),
    stopped = coalesce(stopped, %(stopped)s::text),
    last_error = coalesce(%(error)s::text, last_error),
    last_error_at = CASE WHEN %(error)s::text IS NULL THEN last_error_at ELSE now() END
WHERE webhook = (SELECT webhook FROM held)
"""

_RESUME = """
UPDATE webhooks SET stopped = NULL, key_version = %(version)s,
    key = CASE WHEN key_version = %(version)s THEN key END,
    busy_until = CASE WHEN lease IS NULL THEN now() ELSE busy_until END
WHERE webhook = %(id)s::uuid AND stopped IS DISTINCT FROM 'deleted'
"""

_later = _queue.alias()
_positions = (
    select(_later.c.position)
    .where(_later.c.webhook == _queue.c.webhook, _later.c.game == _queue.c.game)
    .order_by(_later.c.position)
    .limit(bindparam("items", type_=Integer))
)
_DUE_GAMES = (
    select(
        _queue.c.game,
        func.array(_positions.scalar_subquery()),
        _queue.c.failures,
        _queue.c.numbered_at < func.now() - TRIED_FOR,
    )
    .where(_queue.c.webhook == _id, _queue.c.due_at <= func.now())
    .order_by(_queue.c.due_at)
    .limit(bindparam("games", type_=Integer))
)

_key = _queue.c["webhook", "game", "position"]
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
        """Queues the feed's new items that the webhook wants."""
        for _ in range(MOST_BATCHES):
            if not any(more for (more,) in self._database.run(_ENQUEUE, lease.params)):
                return

    def due_games(self, lease: Lease, games: int, items: int) -> list[DueGame]:
        found = self._database.read(_DUE_GAMES, id=lease.webhook, games=games, items=items)
        return [DueGame(*row) for row in found]

    def settle(
        self,
        lease: Lease,
        progress: Sequence[Progress],
        *,
        pause: float,
        error: str | None,
        stopped: str | None,
    ) -> None:
        """Records how far each game has got, and gives up the lease."""
        outcome = {"pause": pause, "error": error, "stopped": stopped}
        games = msgspec.json.encode(progress).decode()
        self._database.run(_SETTLE, {**lease.params, **outcome, "progress": games})

    def resume(self, webhook: str, key_version: int) -> None:
        """Starts a stopped webhook again, under this version of its host's key."""
        self._database.run(_RESUME, {"id": webhook, "version": key_version})

    def forget_stopped(self) -> int:
        """Deletes some of what deleted webhooks had queued, and returns how much."""
        self._database.run(_FORGET_DELETED, {})
        return len(self._database.run(_FORGET_QUEUED, {}))
