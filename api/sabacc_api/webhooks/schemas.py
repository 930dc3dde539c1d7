"""Adding a webhook."""

from typing import Any

from marshmallow import ValidationError, validates_schema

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
        about="With `tournaments`, their own items are sent too, as `tournament.updated`.",
    )

    @validates_schema
    def require_tournaments_for_their_events(self, data: dict[str, Any], **_: Any) -> None:
        theirs = [name for name in data.get("events") or () if name in TOURNAMENT_EVENTS]
        if theirs and not data.get("include"):
            message = f'{theirs[0]} is a tournament\'s own event, so add "include": "tournaments".'
            raise ValidationError(message, "events")
