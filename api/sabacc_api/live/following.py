"""One reader waiting on a game: a long-poll, or a stream of server-sent events."""

import time
from collections.abc import Generator, Iterator

import msgspec

from sabacc.record.access import Access
from sabacc.record.entries import Entry
from sabacc_api.live.feeds import Feed, Feeds
from sabacc_api.problems import Problem
from sabacc_api.service import Service
from sabacc_api.service.games import Appended
from sabacc_api.service.pacing import Pacer
from sabacc_api.service.reading import Reader
from sabacc_api.store.database import Unavailable

PAGE = 100  # events in one write, which is all that a slow reader can hold in memory
SECONDS_BETWEEN_KEY_CHECKS = 1

_encode = msgspec.json.Encoder().encode


def wait_for_event(feeds: Feeds, reader: Reader, after: int, seconds: float) -> None:
    until = time.monotonic() + seconds
    with feeds.following(reader.game, reader.state, reader.caller) as feed:
        while (
            feed.state.seq <= after and not feed.closed and (left := until - time.monotonic()) > 0
        ):
            feed.wait(after, left)


class EventStream:
    """A response's body. It takes its place, or is refused one, before any of it is sent."""

    def __init__(self, service: Service, feeds: Feeds, reader: Reader, after: int) -> None:
        self.service, self.game, self.caller = service, reader.game, reader.caller
        self._key_checked = time.monotonic()
        self._chunks = self._follow(feeds, reader, after)
        next(self._chunks)

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks

    def close(self) -> None:
        self._chunks.close()

    def _follow(self, feeds: Feeds, reader: Reader, after: int) -> Generator[bytes]:
        with feeds.following(self.game, reader.state, self.caller) as feed:
            sent = min(after, feed.state.seq)
            del reader  # an idle stream must not keep an old state alive
            yield b""
            yield b"retry: 1000\n\n"
            try:
                yield from self._messages(feed, sent)
            except Problem as problem:
                yield b"event: problem\ndata: %b\n\n" % _encode(problem.details)
            except Unavailable:
                pass  # the client connects again, from where it was

    def _messages(self, feed: Feed, sent: int) -> Iterator[bytes]:
        viewed = 0
        while not feed.closed:
            self._check_key()
            if viewed == feed.state.seq:
                yield b": heartbeat\n\n"
            else:
                chunk, sent, current = self._news(feed, sent)
                viewed = sent if current else viewed
                yield chunk
                del chunk
            feed.wait(viewed, self.service.settings.heartbeat_seconds)

    def _news(self, feed: Feed, sent: int) -> tuple[bytes, int, bool]:
        """The events after `sent`, the last seq among them, and whether the view ends them."""
        state, entries = feed.state, feed.since(sent)
        self.caller.admit(self.game, state)
        reader = self.service.reader_after(Appended(self.game, state, []), self.caller)
        if entries is None:
            Pacer.give_way()
            events, sent = reader.events(sent, PAGE), min(sent + PAGE, state.seq)
        else:
            # A hand is disclosed after its secrets are written, so these entries tell of it.
            disclosed = [e["data"]["hand"] for e in entries if e["type"] == "hand_disclosed"]
            access = Access.of(self.caller.viewer, state, frozenset(disclosed))
            events, sent = [access.redact(entry) for entry in entries], state.seq
        chunk = b"".join([_message(event) for event in events])
        if sent < state.seq:
            return chunk, sent, False
        return b"%bevent: view\ndata: %b\n\n" % (chunk, _encode(reader.view())), sent, True

    def _check_key(self) -> None:
        """A replaced token shows in the game's own events, but a revoked app key does not."""
        now = time.monotonic()
        if now > self._key_checked + SECONDS_BETWEEN_KEY_CHECKS:
            self._key_checked = now
            self.service.require_unrevoked(self.caller)


def _message(event: Entry) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], _encode(event))
