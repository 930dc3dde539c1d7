"""Disputes and rulings."""

import msgspec
from flask import Blueprint, Response

from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc_api.auth.tokens import Caller
from sabacc_api.routes.exchange import caller, outcome, query, reader, reply, service, submit
from sabacc_api.schemas.loading import load
from sabacc_api.schemas.replies import DisputeActed, DisputesPage
from sabacc_api.schemas.requests import DisputesQuery, NoQuery
from sabacc_api.service.games import Appended

routes = Blueprint("disputes", __name__, url_prefix="/v1/games/<game>/disputes")


@routes.post("")
def open_dispute(game: str) -> Response:
    who = caller()
    return reply(_acted(who, submit(game, who, lambda fields: load(OpenDispute, fields))), 201)


@routes.get("")
def list_disputes(game: str) -> Response:
    read, wanted = reader(game), query(DisputesQuery)
    disputes, more = service().disputes.page(read, wanted.status, wanted.after, wanted.limit)
    return reply(DisputesPage(disputes, disputes[-1].id if more else None))


@routes.get("/<int:dispute>")
def get_dispute(game: str, dispute: int) -> Response:
    read, _ = reader(game), query(NoQuery)
    return reply(service().disputes.one(read, dispute))


@routes.post("/<int:dispute>/ruling")
def rule_on_dispute(game: str, dispute: int) -> Response:
    who = caller()
    ruled = submit(game, who, lambda fields: load(RuleOnDispute, fields, dispute=dispute))
    return reply(_acted(who, ruled))


def _acted(who: Caller, appended: Appended) -> DisputeActed:
    read = service().reader_after(appended, who)
    dispute = service().disputes.one(read, appended.entries[0]["data"]["dispute"])
    game, events, receipt = outcome(who, appended)
    return DisputeActed(
        **msgspec.structs.asdict(dispute), game=game, events=events, receipt=receipt
    )
