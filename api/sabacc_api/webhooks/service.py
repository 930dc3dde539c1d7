"""Adding, listing, resuming and deleting a host's webhooks. deliveries.py calls them."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec.structs import asdict

from sabacc.model import timestamps
from sabacc.model.types import Value, about
from sabacc_api.access.tokens import Caller
from sabacc_api.db.database import Database
from sabacc_api.feed.service import Feed, FeedItem
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.keyring import Keyring
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work
from sabacc_api.scheduling.time_limit import Expired, time_limit
from sabacc_api.settings import Settings
from sabacc_api.webhooks.addresses import AddressGuard, NoAllowedAddress, Url
from sabacc_api.webhooks.queue import WebhookQueue
from sabacc_api.webhooks.signatures import WebhookSigner
from sabacc_api.webhooks.stored import MOST_FOR_A_HOST, StoredWebhooks, WebhookRow, WebhookStatus

SECONDS_TO_RESOLVE = 5

_ABOUT_STATUS = (
    "`gone` after a 410, `given_up` once an item is seven days late, and `key_ended` once the app "
    "key was rotated or revoked. In a restored database it is `paused`. Only an `active` one is "
    "called. Any other keeps its backlog until it is resumed."
)


class Webhook(Value, frozen=True):
    id: str
    url: Annotated[str, about("Empty if its stored copy is damaged. Delete such a webhook.")]
    events: Annotated[list[str] | None, about("Null stands for every type of event.")]
    created_at: str
    status: Annotated[WebhookStatus, about(_ABOUT_STATUS)]
    backlog: Annotated[int, about("How many items it has yet to deliver.")]
    last_error: str | None
    last_error_at: str | None
    include: Literal["tournaments"] | None


class NewWebhook(Webhook, frozen=True):
    secret: Annotated[str, about("The key of its signatures.")]


class WebhookList(Value, frozen=True):
    webhooks: list[Webhook]


class WebhookMessage(Value, frozen=True):
    """What a webhook is sent. Its item always has its `history`."""

    type: Literal["game.updated", "tournament.updated"]
    timestamp: str
    data: FeedItem


class Webhooks:
    def __init__(
        self, database: Database, feed: Feed, settings: Settings, keyring: Keyring
    ) -> None:
        self.clock = database.clock
        self.stored = StoredWebhooks(database, keyring)
        self.queue = WebhookQueue(database)
        self.guard = AddressGuard(settings.webhook_networks)
        self._feed = feed

    def create(
        self,
        caller: Caller,
        key: IdempotencyKey | None,
        url: str,
        events: list[str] | None,
        *,
        tournaments: bool = False,
    ) -> NewWebhook:
        """The webhook gets the items that come after it."""
        host, added = caller.scope, None
        keys = self.stored.as_stored(key) if key else []
        for _ in range(2 * MOST_FOR_A_HOST):  # a request that races with it may take its slot
            rows = self.stored.of_host(host)
            for row in rows:
                if row.id == added or any(_is_repeat(row, caller, each) for each in keys):
                    secret = WebhookSigner(row.made_with, row.id).secret
                    return NewWebhook(**asdict(_webhook(row)), secret=secret)
            self._require_allowed(url)
            self._feed.catch_up()
            added = self.stored.add(
                url,
                keys[0] if keys else None,
                host=host,
                key_version=caller.version,
                slot=_free_slot(rows),
                events=events,
                tournaments=tournaments,
                position=self._feed.items.extent(host).end.position,
            )
        raise Problem("unavailable", "Too many requests are changing these webhooks. Try again.")

    def of_host(self, host: str) -> WebhookList:
        self._feed.catch_up()
        return WebhookList([_webhook(row) for row in self.stored.of_host(host)])

    def resume(self, caller: Caller, webhook: str) -> Webhook:
        self._feed.catch_up()
        row = self._find(caller.scope, webhook)
        if row.status != "active":
            self.queue.resume(row.id, caller.version)
        return _webhook(self._find(caller.scope, webhook))

    def delete(self, host: str, webhook: str) -> Webhook:
        row = self._find(host, webhook)
        self.stored.delete(row.id)
        return _webhook(row)

    def _find(self, host: str, webhook: str) -> WebhookRow:
        for row in self.stored.of_host(host):
            if row.id == webhook.lower():
                return row
        raise Problem("not_found", "This app key has no such webhook.")

    def _require_allowed(self, url: str) -> None:
        try:
            parsed = Url.read(url)
        except ValueError as error:
            raise Problem("invalid", str(error), field="url") from None
        try:
            with heavy_work(), time_limit(SECONDS_TO_RESOLVE):  # few look-ups at once for a host
                addresses = self.guard.addresses(parsed.name)
        except (NoAllowedAddress, Expired):
            advice = "The operator can allow others with SABACC_WEBHOOK_NETWORKS."
            raise Problem("invalid", f"{NoAllowedAddress()} {advice}", field="url") from None
        if not (parsed.secure or all(map(self.guard.is_operators, addresses))):
            raise Problem("invalid", "Must be an https URL, as its address is public.", field="url")


def _is_repeat(row: WebhookRow, caller: Caller, key: IdempotencyKey | None) -> bool:
    if key is None or (row.key, row.key_version) != (key.key, caller.version):
        return False
    if row.request != key.request:
        raise Problem("key_reused", "This Idempotency-Key was used for another request.")
    return True


def _free_slot(rows: list[WebhookRow]) -> int:
    if free := set(range(MOST_FOR_A_HOST)) - {row.slot for row in rows}:
        return min(free)
    raise Problem("conflict", f"An app key may have {MOST_FOR_A_HOST} webhooks. Delete one first.")


def _webhook(row: WebhookRow) -> Webhook:
    return Webhook(
        row.id,
        row.url,
        row.events,
        _text(row.created_at),
        row.status,
        row.backlog,
        row.last_error,
        _text(row.last_error_at) if row.last_error_at else None,
        "tournaments" if row.tournaments else None,
    )


def _text(instant: datetime) -> str:
    return timestamps.to_text(timestamps.from_datetime(instant))
