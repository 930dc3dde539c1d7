"""Adding a webhook."""

from typing import Any

from marshmallow import post_load

from sabacc.rulesets import EVENTS
from sabacc.tournament.events import EVENTS as TOURNAMENT_EVENTS
from sabacc_api.http.fields import Items, Text, Word
from sabacc_api.http.loading import Strict


class WebhookRequestSchema(Strict):
    url = Text(
        1,
        2000,
        required=True,
        about="An https URL with a public address. In the operator's own networks, http will do.",
    )
    events = Items(
        Word(sorted(EVENTS | TOURNAMENT_EVENTS)),
        1,
        200,
        allow_none=True,
        about="Send only the items that have an event of one of these types.",
    )
    include = Word(
        ["tournaments"],
        allow_none=True,
        about="With `tournaments`, their own items are sent too, as `tournament.updated`. "
        "Naming one of their `events` implies it.",
    )

    @post_load
    def _with_implied_include(self, fields: dict[str, Any], **_: Any) -> dict[str, Any]:
        if TOURNAMENT_EVENTS.keys() & (fields.get("events") or ()):
            return {**fields, "include": "tournaments"}
        return fields
