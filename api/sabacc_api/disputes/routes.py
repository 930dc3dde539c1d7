"""Disputes and rulings."""

from typing import Annotated, Any

from msgspec import Meta

from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.model.types import about
from sabacc_api.access.tokens import Caller
from sabacc_api.disputes.schemas import DisputeRequestSchema, DisputesQuery, RulingRequestSchema
from sabacc_api.disputes.service import Dispute, DisputeActed, Disputes, DisputesPage, DisputeStatus
from sabacc_api.history.reading import Reader
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.log.event_log import IdempotencyKey

DisputeInPath = Annotated[int, Meta(ge=1), about("The dispute's `id`.")]

routes = Routes(__name__, Tag.AUDITS)


@routes.post(
    "/v1/games/<game>/disputes",
    body=DisputeRequestSchema,
    status=201,
    refusals=("conflict",),
    examples={
        "A dispute": {"hand": 1, "reason": "I meant to call."},
        "About one play": {"hand": 1, "seq": 13, "reason": "I never folded."},
    },
    reply_example=lambda sample: DisputeActed.of(sample.open_dispute, sample.disputed),
)
def open_dispute(
    disputes: Disputes, game: str, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> DisputeActed:
    """Dispute a finished hand

    With the `seq` of a play, the dispute carries `evidence` about that play.
    """
    return disputes.submit(game, caller, OpenDispute(**body), key)


@routes.get(
    "/v1/games/<game>/disputes",
    heavy=True,
    query=DisputesQuery,
    reply_example=lambda sample: DisputesPage([sample.open_dispute], None),
)
def list_disputes(
    disputes: Disputes, reader: Reader, status: DisputeStatus | None, after: int, limit: int
) -> DisputesPage:
    """List a game's disputes"""
    return disputes.page(reader, status, after, limit)


@routes.get(
    "/v1/games/<game>/disputes/<int:dispute>",
    heavy=True,
    query=NoQuery,
    reply_example=lambda sample: sample.dismissed_dispute,
)
def get_dispute(disputes: Disputes, reader: Reader, dispute: DisputeInPath) -> Dispute:
    """Read one dispute"""
    return disputes.one(reader, dispute)


@routes.post(
    "/v1/games/<game>/disputes/<int:dispute>/ruling",
    body=RulingRequestSchema,
    refusals=("conflict",),
    examples={
        "Dismiss": {"outcome": "dismissed", "note": "The fold stands."},
        "Adjust": {"outcome": "adjusted", "transfers": [{"from": 1, "to": 0, "chips": 10}]},
    },
    reply_example=lambda sample: DisputeActed.of(sample.dismissed_dispute, sample.ruled),
)
def rule_on_dispute(
    disputes: Disputes,
    game: str,
    dispute: DisputeInPath,
    caller: Caller,
    body: dict[str, Any],
    key: IdempotencyKey | None,
) -> DisputeActed:
    """Rule on a dispute

    It needs the app key or a referee's token. Chips move at once, or when the hand in play ends.

    What the payer's stack cannot cover is `owed`. So is all of it if either player has left, the
    game has ended, or the payee is out of a Kessel game. The server collects no debts, but what
    is owed counts in both players' results.
    """
    return disputes.submit(game, caller, RuleOnDispute(dispute, **body), key)
