"""A game's events: a page, a long poll or a stream."""

from collections.abc import Iterator

from sabacc_api.access.tickets import Ticket, Tickets
from sabacc_api.history.reading import EventsPage, Reader
from sabacc_api.history.schemas import EventsQuery
from sabacc_api.http.authentication import TOKEN_OR_TICKET
from sabacc_api.http.declaration import EVENT_STREAM, Routes, Tag
from sabacc_api.problems import Problem
from sabacc_api.streams.readers import EventReaders

routes = Routes(__name__, Tag.HISTORY)


@routes.get(
    "/v1/games/<game>/events",
    auth=TOKEN_OR_TICKET,
    query=EventsQuery,
    headers={
        "Last-Event-ID": "For a stream: the `seq` of the last event received. It overrides `after`."
    },
    media={EVENT_STREAM: None},
    refusals=("cursor_expired",),
    reply_example=lambda sample: EventsPage(sample.raised.events, sample.raised.game.seq),
)
def list_events(
    readers: EventReaders,
    reader: Reader,
    after: int,
    limit: int,
    wait: int,
    include: str | None,
    last_event_id: str | None,
    media_type: str,
) -> EventsPage | Iterator[bytes]:
    """Read, await or stream a game's events

    With `Accept: text/event-stream` the reply does not end. Each `Event` is an unnamed message
    whose id is its `seq`. A message named `view` holds the caller's `View`, on connecting and after
    each change. One named `problem` says why the stream is closing. Comment lines are heartbeats.
    With `include=text`, one named `history` comes before each run of events, with a list of their
    `Line`s.

    A reader who is behind gets only the latest `view`. A stream closes with a `problem` if its
    token has ended, its player has left or another host needs room. It also closes when its server
    stops or cannot read the database. It stays open after the game has ended, since disputes can
    follow. A former player's events end with their leaving, and to wait for more is `forbidden`.

    A stream or long poll that would start past the end of the log, as after a restore, gets
    `cursor_expired`.

    A long poll with no event is answered a tenth early, so that a proxy with the same patience does
    not cut it off.
    """
    if media_type == EVENT_STREAM:
        return readers.stream(reader, _resumed_after(last_event_id, after), text=bool(include))
    return readers.long_poll(reader, after, limit, wait, text=bool(include))


@routes.post(
    "/v1/games/<game>/tickets", status=201, reply_example=Ticket("…", "2026-05-04T20:16:00.000Z")
)
def issue_ticket(tickets: Tickets, reader: Reader) -> Ticket:
    """Get a ticket for an EventSource

    An EventSource cannot send a header, and a token does not belong in a URL. A ticket opens
    this game's events for a minute. If the EventSource gives up, make another with a new ticket.
    """
    return tickets.issue(reader.game, reader.caller)


def _resumed_after(last_event_id: str | None, otherwise: int) -> int:
    last = (last_event_id or "").strip()
    if last and not (last.isascii() and last.isdecimal() and len(last) <= 16):
        raise Problem("invalid", "Must be the id of an event.", field="Last-Event-ID")
    return int(last) if last else otherwise
