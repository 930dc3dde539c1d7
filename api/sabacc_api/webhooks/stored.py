"""Each host's webhooks."""

from datetime import datetime
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Text, bindparam, case, func, or_, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.tables import app_keys, feed_items, webhooks
from sabacc_api.feed.outbox import IS_LIVE
from sabacc_api.log.cipher import Cipher
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.keyring import Keyring, Secret
from sabacc_api.log.stream_ids import names_tournament

MOST_FOR_A_HOST = 10

WebhookStatus = Literal["active", "gone", "given_up", "key_ended", "paused"]

_key_works = (
    select(app_keys.c.host)
    .where(
        app_keys.c.host == webhooks.c.host,
        app_keys.c.version == webhooks.c.key_version,
        app_keys.c.revoked_at.is_(None),
    )
    .exists()
)
IS_ACTIVE = webhooks.c.stopped.is_(None) & _key_works

_unqueued = select(func.count()).where(
    feed_items.c.host == webhooks.c.host,
    IS_LIVE,
    webhooks.c.tournaments | ~names_tournament(feed_items.c.game),
    # The upper bound excludes nothing, but makes the planner expect few rows and use the index.
    feed_items.c.position.between(webhooks.c.position + 1, webhooks.c.position + 2**60),
    or_(
        webhooks.c.events.is_(None),
        webhooks.c.events.overlap(func.string_to_array(feed_items.c.events, " ")),
    ),
)
_backlog = webhooks.c.queued + _unqueued.scalar_subquery()
_TOTALS = select(func.count(), func.coalesce(func.sum(_backlog), 0)).where(IS_ACTIVE)
_OF_HOST = (
    select(
        *webhooks.c["webhook", "url", "events", "created_at"],
        func.coalesce(webhooks.c.stopped, case((_key_works, "active"), else_="key_ended")),
        _backlog,
        *webhooks.c["last_error", "last_error_at", "slot", "key_version", "key", "request"],
        webhooks.c.tournaments,
    )
    .where(webhooks.c.host == bindparam("host"), webhooks.c.slot.is_not(None))
    .order_by(webhooks.c.created_at)
)
_ADD = insert(webhooks).on_conflict_do_nothing().returning(webhooks.c.webhook)
# Its queue may be too long for one statement, so the row stays until a sweep has emptied that.
_DELETE = (
    webhooks.update()
    .where(webhooks.c.webhook == bindparam("id"))
    .values(stopped="deleted", slot=None, key=None, url=bindparam("no_url", "", Text))
)
_SET_URL = (
    webhooks.update().where(webhooks.c.webhook == bindparam("id")).values(url=bindparam("new_url"))
)
# Only its host can start a paused webhook again. A restore runs this in its own transaction.
PAUSE_ALL = (
    webhooks.update()
    .where(webhooks.c.stopped.is_(None))
    .values(stopped="paused")
    .returning(webhooks.c.webhook)
)


class WebhookRow(Value, frozen=True):
    id: str
    url: str
    made_with: Secret  # which also gives the key of its signatures
    events: list[str] | None
    created_at: datetime
    status: WebhookStatus
    backlog: int
    last_error: str | None
    last_error_at: datetime | None
    slot: int
    key_version: int
    key: bytes | None
    request: bytes | None
    tournaments: bool


class StoredWebhooks:
    """A URL is stored encrypted, since many hold a token."""

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self.url_cipher = Cipher(keyring, "webhook urls", block=64)

    def as_stored(self, key: IdempotencyKey) -> list[IdempotencyKey]:
        """Under each secret, newest first. Plain digests would confirm a guess at the URL."""
        digests = [
            self.url_cipher.digests(each.hex(), key.scope) for each in (key.key, key.request)
        ]
        return [IdempotencyKey(key.scope, *pair) for pair in zip(*digests, strict=True)]

    def of_host(self, host: str) -> list[WebhookRow]:
        cipher = self.url_cipher
        return [
            WebhookRow(
                webhook, cipher.decrypt(url, webhook), cipher.written_with(url, webhook), *rest
            )
            for webhook, url, *rest in self._database.read(_OF_HOST, host=host)
        ]

    def add(self, url: str, key: IdempotencyKey | None, **columns: Any) -> str | None:
        """The new webhook's id, or None if another request has taken its slot or its key."""
        webhook = str(uuid4())
        columns.update(webhook=webhook, url=self.url_cipher.encrypt(url, webhook))
        columns.update(key=key and key.key, request=key and key.request)
        return webhook if self._database.run(_ADD, columns) else None

    def delete(self, webhook: str) -> None:
        self._database.run(_DELETE, {"id": webhook})

    def change_secret(self, row: WebhookRow) -> None:
        """From now on, its signatures' key comes from the server's current secret."""
        url = self.url_cipher.encrypt(row.url, row.id)
        self._database.run(_SET_URL, {"id": row.id, "new_url": url})

    def pause_all(self) -> int:
        """Pauses every host's webhooks, and returns how many that is."""
        return len(self._database.run(PAUSE_ALL, {}))

    def totals(self) -> tuple[int, int]:
        """How many webhooks are active, and how many items they have yet to deliver."""
        [(active, backlog)] = self._database.read(_TOTALS)
        return active, int(backlog)
