"""Each host's webhooks."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Text, bindparam, case, func, or_, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.tables import app_keys, feed_items, webhooks
from sabacc_api.feed.outbox import IS_LIVE
from sabacc_api.log.cipher import Cipher, Undecipherable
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
    """A URL is stored encrypted, since many hold a token. It opens only for its own host."""

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database, self._keyring = database, keyring
        self._cipher = Cipher(keyring, "webhook urls", block=64)

    def as_stored(self, key: IdempotencyKey) -> list[IdempotencyKey]:
        """Under each secret, newest first. Plain digests would confirm a guess at the URL."""
        digests = [self._cipher.digests(each.hex(), key.scope) for each in (key.key, key.request)]
        return [IdempotencyKey(key.scope, *pair) for pair in zip(*digests, strict=True)]

    def of_host(self, host: str) -> list[WebhookRow]:
        """One whose URL is damaged is listed with none, so that it can still be deleted."""
        rows = []
        for webhook, encrypted, *rest in self._database.read(_OF_HOST, host=host):
            try:
                url, made_with = self.read_url(encrypted, webhook, host)
            except Undecipherable:
                url, made_with = "", self._keyring.current
            rows.append(WebhookRow(webhook, url, made_with, *rest))
        return rows

    def read_url(self, encrypted: str, webhook: str, host: str) -> tuple[str, Secret]:
        """The URL, and the secret that encrypted it. Raises Undecipherable."""
        for place in (f"{webhook} {host}", webhook):  # release 1.1 left the host out
            with suppress(Undecipherable):
                url = self._cipher.decrypt(encrypted, place)
                return url, self._cipher.written_with(encrypted, place)
        raise Undecipherable

    def add(self, url: str, key: IdempotencyKey | None, host: str, **columns: Any) -> str | None:
        """The new webhook's id, or None if another request has taken its slot or its key."""
        webhook = str(uuid4())
        columns.update(webhook=webhook, host=host, url=self._encrypt(url, webhook, host))
        columns.update(key=key and key.key, request=key and key.request)
        return webhook if self._database.run(_ADD, columns) else None

    def delete(self, webhook: str) -> None:
        self._database.run(_DELETE, {"id": webhook})

    def set_url(self, webhook: str, host: str, url: str) -> None:
        """From now on, its signatures' key comes from the server's current secret."""
        self._database.run(_SET_URL, {"id": webhook, "new_url": self._encrypt(url, webhook, host)})

    def totals(self) -> tuple[int, int]:
        """How many webhooks are active, and how many items they have yet to deliver."""
        [(active, backlog)] = self._database.read(_TOTALS)
        return active, int(backlog)

    def _encrypt(self, url: str, webhook: str, host: str) -> str:
        return self._cipher.encrypt(url, f"{webhook} {host}")
