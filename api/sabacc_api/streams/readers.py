"""One reader waiting on a game: a long poll, or a stream of server-sent events."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import TypeVar

import msgspec

from sabacc.model.types import replace
from sabacc.record.entries import Entry
from sabacc_api.access.granting import Grants
from sabacc_api.access.tokens import Caller
from sabacc_api.damage import Damaged
from sabacc_api.db.paging import PAGE_BYTES
from sabacc_api.history.narration import Narration
from sabacc_api.history.reading import EventsPage, Reader, Readers
from sabacc_api.history.text_views import labelled
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.scheduling.allowance import Reservation
from sabacc_api.scheduling.pacing import heavy_work
from sabacc_api.streams.channels import Channel, Channels
from sabacc_api.telemetry.logs import log_fault

PAGE = 100  # events in one write, which is all that a slow reader can hold in memory
SECONDS_BETWEEN_KEY_CHECKS = 1

T = TypeVar("T")

_encode = msgspec.json.Encoder().encode


def end_of_wait(seconds: float) -> float:
    """When to answer a long poll: a tenth early, to beat a proxy that waits just as long."""
    return time.monotonic() + 0.9 * seconds


def opened_stream(
    admission: AbstractContextManager[T], messages: Callable[[T], Iterator[bytes]]
) -> Iterator[bytes]:
    """A reply's body. One stream too many is refused here, before any of it is sent."""

    def chunks() -> Iterator[bytes]:
        with admission as place:
            yield b""
            yield b"retry: 1000\n\n"
            try:
                yield from messages(place)
            except Problem as problem:
                yield b"event: problem\ndata: %b\n\n" % _encode(problem.details)
            except Damaged as error:
                log_fault(error)
                told = Problem("internal", str(error)).details
                yield b"event: problem\ndata: %b\n\n" % _encode(told)
            except Unavailable:
                pass  # the client connects again, from where it was

    admitted = chunks()
    next(admitted)
    return admitted


def _require_awaitable(reader: Reader, after: int) -> None:
    """A wait past the end of the log would miss, in silence, every event up to `after`."""
    reader.require_more_to_come(after)
    if after > reader.state.seq:
        raise Problem(
            "cursor_expired",
            f"This game's log ends at {reader.state.seq}. If you had read further, the "
            "database was restored: read the game again, and go on from its `seq`.",
        )


class EventReaders:
    def __init__(
        self, channels: Channels, grants: Grants, readers: Readers, narration: Narration
    ) -> None:
        self.channels, self.grants = channels, grants
        self.readers, self.narration = readers, narration

    def long_poll(
        self, reader: Reader, after: int, limit: int, seconds: float, *, text: bool = False
    ) -> EventsPage:
        """The events after `after`, having waited up to `seconds` if there is none yet."""
        if seconds and reader.state.seq <= after:
            _require_awaitable(reader, after)
            self._wait(reader, after, end_of_wait(seconds))
            self.grants.require_unrevoked(reader.caller)
            reader = self.readers.of(reader.game, reader.caller)
        page = reader.events(after, limit)
        if text:
            return replace(page, history=self.narration.history(page.events, reader.names))
        return page

    def stream(self, reader: Reader, after: int, *, text: bool = False) -> Iterator[bytes]:
        _require_awaitable(reader, after)
        stream = _EventStream(self, reader.game, reader.caller, text)
        following = self.channels.following(reader.game, reader.grant.as_of, reader.caller)
        return opened_stream(following, lambda place: stream.messages(*place, after))

    def _wait(self, reader: Reader, after: int, until: float) -> None:
        with self.channels.following(reader.game, reader.state, reader.caller) as (
            channel,
            reservation,
        ):
            while channel.state.seq <= after and not channel.closed:
                if (left := until - time.monotonic()) <= 0:
                    return
                with reservation.waiting():
                    channel.wait(after, left)


class _EventStream:
    def __init__(self, source: EventReaders, game: str, caller: Caller, text: bool) -> None:
        self.grants, self.readers, self.narration = source.grants, source.readers, source.narration
        self.game, self.caller, self.text = game, caller, text
        self._key_checked = time.monotonic()

    def messages(self, channel: Channel, reservation: Reservation, sent: int) -> Iterator[bytes]:
        viewed = 0
        while not channel.closed:
            self._check_key()
            if viewed == channel.state.seq:
                yield b": heartbeat\n\n"
            else:
                grant = self.grants.of(self.game, self.caller, channel.state, refusable=False)
                reader = self.readers.with_grant(grant, channel.state)
                chunk, sent, current = self._next_chunk(channel, reader, sent)
                viewed = sent if current else viewed
                yield chunk
                reader.require_more_to_come(sent)
                del chunk, grant, reader
                yield b""  # the server keeps the last thing yielded for as long as this waits
            with reservation.waiting():
                channel.wait(viewed)

    def _next_chunk(self, channel: Channel, reader: Reader, sent: int) -> tuple[bytes, int, bool]:
        """The events after `sent`, the last seq among them, and whether the view follows them."""
        state = reader.state
        entries = channel.since(sent) if reader.grant.state is channel.state else None
        if entries is None or len(entries) > PAGE:
            with heavy_work(refusable=False):
                page = reader.events(sent, PAGE, PAGE_BYTES)
            events, sent = page.events, page.next or state.seq
        else:
            events, sent = reader.redactor.redacted(entries), state.seq
        chunk = b"".join([_message(event) for event in events])
        if self.text and events:
            # The lines go first, as a client that resumes after an event would never get its line.
            lines = _encode(self.narration.history(events, reader.names))
            chunk = b"event: history\ndata: %b\n\n%b" % (lines, chunk)
        if sent < state.seq:
            return chunk, sent, False
        return b"%bevent: view\ndata: %b\n\n" % (chunk, self._view(channel, reader)), sent, True

    def _view(self, channel: Channel, reader: Reader) -> bytes:
        """All who have no place at the table see the same, so theirs is encoded once."""
        state = reader.state
        views = channel.public_views if reader.grant.place_in(state) is None else {}
        if state.seq not in views:
            seen = reader.view()
            views[state.seq] = _encode(labelled(seen, state) if self.text else seen)
        return views[state.seq]

    def _check_key(self) -> None:
        """A replaced token shows in the game's events, but an ended app key does not."""
        now = time.monotonic()
        if now > self._key_checked + SECONDS_BETWEEN_KEY_CHECKS:
            self._key_checked = now
            self.grants.require_unrevoked(self.caller)


def _message(event: Entry) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], _encode(event))
