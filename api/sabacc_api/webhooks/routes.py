"""Webhooks, to which the feed is sent."""

from typing import Annotated, Any

from msgspec.structs import asdict

from sabacc.model.types import about
from sabacc_api.access.tokens import Caller
from sabacc_api.http.authentication import APP_KEY
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.webhooks.schemas import WebhookRequestSchema
from sabacc_api.webhooks.service import NewWebhook, Webhook, WebhookList, Webhooks

WebhookInPath = Annotated[str, about("The webhook's `id`.")]

routes = Routes(__name__, Tag.FEED)

_EXAMPLE = Webhook(
    id="c4a7d2e9-61b0-4f3a-8d55-0e9b7a31f6c2",
    url="https://club.example/sabacc",
    events=["turn_started"],
    created_at="2026-05-04T20:15:00.000Z",
    status="active",
    backlog=0,
    last_error=None,
    last_error_at=None,
    include=None,
)


@routes.post(
    "/v1/webhooks",
    auth=APP_KEY,
    body=WebhookRequestSchema,
    status=201,
    refusals=("conflict",),
    examples={"Turns": {"url": _EXAMPLE.url, "events": _EXAMPLE.events}},
    reply_example=NewWebhook(**asdict(_EXAMPLE), secret="whsec_…"),
)
def create_webhook(
    webhooks: Webhooks, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> NewWebhook:
    """Have the feed sent to a URL

    It needs the app key. Each new `FeedItem`, with its `history`, is posted as the `data` of
    `{"type": "game.updated", "timestamp", "data"}`, and signed by Standard Webhooks 1.0. It comes
    at least once, and in its game's order. Answer 2xx within 15 seconds, or 410 to get no more.

    After any other answer, even a redirect, the item is tried again in 2 seconds, then twice as
    late each time, up to an hour, or as `Retry-After` says. Other games go on, even if the call
    hangs. A 429 pauses all calls for 5 seconds, or with `Retry-After` for up to a minute.
    A server that crashes may send its latest few items again, each with the same `webhook-id`.

    The URL's address is checked at every connection, and is called directly, never through a proxy.

    A repeat with the same `Idempotency-Key` gives the same webhook and `secret` until it is
    deleted.
    """
    events = body.get("events")
    events = events and list(dict.fromkeys(events))
    return webhooks.create(caller, key, body["url"], events, tournaments=bool(body.get("include")))


@routes.get("/v1/webhooks", auth=APP_KEY, reply_example=WebhookList([_EXAMPLE]))
def list_webhooks(webhooks: Webhooks, caller: Caller) -> WebhookList:
    """List your webhooks, with each one's backlog and last error

    It needs the app key.
    """
    return webhooks.of_host(caller.scope)


@routes.post("/v1/webhooks/<webhook>/resume", auth=APP_KEY, reply_example=_EXAMPLE)
def resume_webhook(webhooks: Webhooks, caller: Caller, webhook: WebhookInPath) -> Webhook:
    """Start a stopped webhook again

    It needs the app key. The webhook goes on from its place in the feed, with the same `secret`.
    The feed keeps an item for eight days, and `last_error` says so if older ones were missed.
    Resuming an `active` webhook changes nothing.
    """
    return webhooks.resume(caller, webhook)


@routes.delete("/v1/webhooks/<webhook>", auth=APP_KEY, reply_example=_EXAMPLE)
def delete_webhook(webhooks: Webhooks, caller: Caller, webhook: WebhookInPath) -> Webhook:
    """Delete a webhook

    It needs the app key. The reply is the webhook as it was.
    """
    return webhooks.delete(caller.scope, webhook)
