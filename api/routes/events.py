"""A game's events."""

from flask import Blueprint, Response

from api.routes.exchange import query, reader, reply
from api.schemas.replies import EventsPage
from api.schemas.requests import EventsQuery

routes = Blueprint("events", __name__, url_prefix="/v1/games/<game>")


@routes.get("/events")
def list_events(game: str) -> Response:
    read, wanted = reader(game), query(EventsQuery)
    last = wanted.after + wanted.limit
    events = read.events(wanted.after, wanted.limit)
    return reply(EventsPage(events, last if last < read.state.seq else None))
