"""A game's events: a page, a long-poll or a stream."""

from flask import Blueprint, Response, current_app, request

from sabacc_api.auth.tokens import game_id
from sabacc_api.live import Live
from sabacc_api.live.following import EventStream, wait_for_event
from sabacc_api.problems import Problem
from sabacc_api.routes.exchange import prefers, query, reader, reply, service
from sabacc_api.schemas.following import EventsQuery
from sabacc_api.schemas.replies import EventsPage
from sabacc_api.service.reading import Reader

routes = Blueprint("events", __name__, url_prefix="/v1/games/<game>")


@routes.get("/events")
def list_events(game: str) -> Response:
    read, wanted = _admitted(game), query(EventsQuery)
    if prefers("text/event-stream"):
        stream = EventStream(service(), _live().feeds, read, _resumed_after(wanted.after))
        # The header asks nginx not to hold the stream back.
        return Response(stream, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    if wanted.wait and read.state.seq <= wanted.after:
        wait_for_event(_live().feeds, read, wanted.after, wanted.wait)
        service().require_unrevoked(read.caller)
        read = service().reader(read.game, read.caller)
    last = wanted.after + wanted.limit
    events = read.events(wanted.after, wanted.limit)
    return reply(EventsPage(events, last if last < read.state.seq else None))


@routes.post("/tickets")
def issue_ticket(game: str) -> Response:
    read = reader(game)
    return reply(_live().tickets.issue(read.game, read.caller), 201)


def _admitted(game: str) -> Reader:
    ticket = request.args.get("ticket")
    if ticket is None or "Authorization" in request.headers:
        return reader(game)
    who = _live().tickets.read(game_id(game), ticket)
    service().require_unrevoked(who)
    return service().reader(game_id(game), who)


def _resumed_after(otherwise: int) -> int:
    last = request.headers.get("Last-Event-ID", "").strip()
    if last and not (last.isascii() and last.isdecimal() and len(last) <= 16):
        raise Problem("invalid", "Must be the id of an event.", field="Last-Event-ID")
    return int(last) if last else otherwise


def _live() -> Live:
    found: Live = current_app.extensions["live"]
    return found
