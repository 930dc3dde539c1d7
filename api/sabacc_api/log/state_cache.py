"""The latest state of each stream of events: a cache, checked against the log at every use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Generic, TypeVar

import msgspec
from cachetools import LRUCache

from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.db.paging import PAGE_ROWS
from sabacc_api.log.event_log import Answered, EventLog, IdempotencyKey
from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.scheduling.pacing import give_way, heavy_work

CACHED_STREAMS = 1000
MANY_ENTRIES = 64

_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class Head(Value, frozen=True):
    """A stream as of its last event. A subclass adds the state."""

    seq: int
    hash: str


H = TypeVar("H", bound=Head)


class UnconfirmedState(Value, Generic[H], frozen=True):
    """A head that the log may lack, after a restore. `unseen` led to it from the cached one."""

    head: H
    unseen: list[Entry]


class StateCache(ABC, Generic[H]):
    def __init__(
        self,
        log: EventLog,
        shared: SharedCache | None,
        on_load: Callable[[str, H, list[Entry]], None],
    ) -> None:
        self._log, self._shared, self._on_load = log, shared, on_load
        self._cached: LRUCache[str, H] = LRUCache(CACHED_STREAMS, self.weight)
        self._first_loads: dict[str, Future[None]] = {}

    @abstractmethod
    def evolved(self, head: H | None, entries: list[Entry]) -> H:
        """With no head, the first entry is one that holds the whole state."""

    @abstractmethod
    def not_found(self) -> Problem:
        """The refusal of a stream that has no events."""

    def weight(self, head: H) -> int:
        """How many ordinary streams take as much memory."""
        return 1

    def is_slow_to_read(self, head: H) -> bool:
        return False

    def cached(self, stream: str) -> H | None:
        """The stream as this worker last saw it, which may be out of date."""
        return self._cached.get(stream)

    def load(self, stream: str, key: IdempotencyKey | None) -> tuple[H, Answered | None]:
        """The stream now, and what an earlier request with this key appended."""
        cached = self._cached.get(stream)
        if cached and not self.is_slow_to_read(cached):
            return self._catch_up(stream, key)
        with heavy_work(refusable=False) if cached else self._first_load(stream):
            return self._catch_up(stream, key)

    def unconfirmed(self, stream: str, seq: int) -> UnconfirmedState[H] | None:
        """The stream at `seq` with no read, from the cache and this node's appends since."""
        head = self._cached.get(stream)
        if head is None or not 0 <= seq - head.seq <= MANY_ENTRIES:
            return None
        unseen: list[Entry] = []
        while head.seq + len(unseen) < seq:
            previous = unseen[-1]["hash"] if unseen else head.hash
            if not (self._shared and (following := self._shared.get(previous))):
                return None
            unseen += _decode(following)
        if head.seq + len(unseen) > seq:
            return None
        return UnconfirmedState(self.evolved(head, unseen) if unseen else head, unseen)

    def confirm(self, stream: str, unconfirmed: UnconfirmedState[H]) -> None:
        """Call it once the log is known to hold that state."""
        if unconfirmed.unseen:
            self._cached[stream] = unconfirmed.head
            self._on_load(stream, unconfirmed.head, unconfirmed.unseen)

    def appended(self, stream: str, head: H, entries: list[Entry]) -> None:
        """Call it after the commit."""
        self._cached[stream] = head
        if self._shared:
            self._shared.put(entries[0]["prev"], _encode(entries))

    def _catch_up(self, stream: str, key: IdempotencyKey | None) -> tuple[H, Answered | None]:
        """A full page may end inside an append, so only the head after the last page is kept."""
        head = cached = self._cached.get(stream)
        while True:
            entries, answered = self._log.latest(stream, head.seq if head else 0, key)
            if len(entries) > MANY_ENTRIES:
                give_way()
            if head and entries and entries[0]["hash"] == head.hash:
                head = self.evolved(head, entries[1:]) if len(entries) > 1 else head
            elif head and not (entries and entries[0]["seq"] > head.seq):
                self._cached.pop(stream, None)  # the database was restored to before it
                head = None
                continue
            elif entries:
                head = self.evolved(None, entries)
            else:
                raise self.not_found()
            if len(entries) < PAGE_ROWS:
                break
        if head is not cached:
            self._cached[stream] = head
            self._on_load(stream, head, entries)
        return head, answered

    @contextmanager
    def _first_load(self, stream: str) -> Iterator[None]:
        """Requests that find a stream uncached together wait for the first to load it."""
        if loading := self._first_loads.get(stream):
            loading.result()
            yield
            return
        loading = self._first_loads[stream] = Future()
        try:
            yield
        except Unavailable as error:  # the others need not wait for the database in their turn
            loading.set_exception(error)
            raise
        finally:
            del self._first_loads[stream]
            if not loading.done():
                loading.set_result(None)
