"""Adding a webhook."""

from sabacc.rulesets import EVENTS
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
        Word(sorted(EVENTS)),
        1,
        200,
        allow_none=True,
        about="Send only the items that have an event of one of these types.",
    )
