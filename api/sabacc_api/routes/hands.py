"""A game's hands."""

from flask import Blueprint, Response

from sabacc_api.routes.exchange import prefers, query, reader, reply
from sabacc_api.schemas.replies import HandsPage
from sabacc_api.schemas.requests import HandQuery, HandsQuery

routes = Blueprint("hands", __name__, url_prefix="/v1/games/<game>")


@routes.get("/hands")
def list_hands(game: str) -> Response:
    read, wanted = reader(game), query(HandsQuery)
    last = wanted.after + wanted.limit
    hands = read.hands(wanted.after, wanted.limit)
    return reply(HandsPage(hands, last if last < read.state.table.hand else None))


@routes.get("/hands/<int:hand>")
def get_hand(game: str, hand: int) -> Response:
    read, wanted = reader(game), query(HandQuery)
    if prefers("text/plain"):
        return Response(read.hand_as_prose(hand, wanted.seen_by), mimetype="text/plain")
    return reply(read.hand(hand, wanted.seen_by))
