"""The readers that wait on a host's feed: long polls, and streams of server-sent events."""

import time
from collections.abc import Iterator

import gevent
import msgspec
from gevent.event import Event

from sabacc_api.access.granting import Grants
from sabacc_api.access.tokens import Caller
from sabacc_api.feed.service import Feed, FeedItem, FeedPage, Wanted, position_of
from sabacc_api.scheduling.allowance import Reservation
from sabacc_api.scheduling.background import Background
from sabacc_api.streams.channels import Channels
from sabacc_api.streams.readers import PAGE, end_of_wait, opened_stream

POLL_SECONDS = 0.05
POLL_SECONDS_WITH_NO_READER = 1

_encode = msgspec.json.Encoder().encode


class FeedReaders:
    """One query finds the end of every awaited feed, so appends need send no notice."""

    def __init__(
        self,
        feed: Feed,
        channels: Channels,
        grants: Grants,
        heartbeat_seconds: float,
        background: Background,
    ) -> None:
        self._feed, self._channels, self._grants = feed, channels, grants
        self._heartbeat_seconds = heartbeat_seconds
        self._waiting: dict[Event, tuple[str, int]] = {}  # each reader's host and position
        self._has_readers = Event()
        self._closed = False
        background.repeat(self.poll)
        background.sweep(self._feed.items.forget_old)
        background.on_stop.append(self.close)

    def poll(self) -> None:
        """Numbers the new items, and wakes the readers that they are for."""
        gevent.sleep(POLL_SECONDS)
        self._has_readers.wait(POLL_SECONDS_WITH_NO_READER)
        self._feed.catch_up()
        if self._waiting:
            ends = self._feed.items.last_positions({host for host, _ in self._waiting.values()})
            for woken, (host, position) in self._waiting.items():
                if ends.get(host, 0) > position:
                    woken.set()

    def close(self) -> None:
        self._closed = True
        for woken in self._waiting:
            woken.set()

    def long_poll(
        self, caller: Caller, after: str | None, limit: int, seconds: float, wanted: Wanted
    ) -> FeedPage:
        """The items after `after`, having waited up to `seconds` if there is none yet."""
        until = end_of_wait(seconds)
        self._feed.catch_up()
        page = self._feed.page(caller.scope, after, limit, wanted)
        if page.items or not seconds:
            return page
        with self._channels.admitted(caller) as reservation:
            while True:  # an item that the caller does not want wakes it too
                self._wait(caller, reservation, page.cursor, until - time.monotonic())
                self._grants.require_unrevoked(caller)
                page = self._feed.page(caller.scope, page.cursor, limit, wanted)
                if page.items or self._closed or time.monotonic() >= until:
                    return page

    def stream(self, caller: Caller, after: str | None, wanted: Wanted) -> Iterator[bytes]:
        self._feed.catch_up()
        cursor = self._feed.page(caller.scope, after, 0, wanted).cursor
        return opened_stream(
            self._channels.admitted(caller),
            lambda reservation: self._messages(caller, reservation, cursor, wanted),
        )

    def _messages(
        self, caller: Caller, reservation: Reservation, cursor: str, wanted: Wanted
    ) -> Iterator[bytes]:
        # A client that loses the stream before its first item goes on from here.
        yield b"id: %b\n\n" % cursor.encode()
        while not self._closed:
            self._grants.require_unrevoked(caller)
            page = self._feed.page(caller.scope, cursor, PAGE, wanted, refusable=False)
            cursor, full = page.cursor, len(page.items) == PAGE
            yield b"".join(map(_message, page.items)) or b": heartbeat\n\n"
            del page  # an idle stream must not keep it alive
            self._wait(caller, reservation, cursor, 0 if full else self._heartbeat_seconds)

    def _wait(self, caller: Caller, reservation: Reservation, cursor: str, seconds: float) -> None:
        woken = Event()
        self._waiting[woken] = caller.scope, position_of(cursor)
        self._has_readers.set()
        try:
            with reservation.waiting():
                woken.wait(0 if self._closed else max(0, seconds))
        finally:
            del self._waiting[woken]
            if not self._waiting:
                self._has_readers.clear()


def _message(item: FeedItem) -> bytes:
    return b"id: %b\ndata: %b\n\n" % (item.cursor.encode(), _encode(item))
