"""Sharing a worker between heavy work and the other tables.

A route that reads or computes much is declared `heavy`, which runs it in `heavy_work`. That waits
for one of its host's few places, so that the memory in use is bounded. Long calculations then go
to `process_pool`. Long reads of the log stay in the worker, and their loops use `paced`: hosts take
turns, a slice each, and ordinary requests run between the slices.
"""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from sabacc.model.state import State
from sabacc_api.scheduling.allowance import Allowance, QuotaKey, Reservation
from sabacc_api.scheduling.fair_semaphore import FairSemaphore

T = TypeVar("T")

SLICE_SECONDS = 0.001
REST_SECONDS = 0.0001  # with 0, gevent would not look at its sockets
LONG_STEP_SECONDS = 0.01
LONGEST_REST_SECONDS = 0.1

PLACES_FOR_A_CALLER = 2
PLACES_FOR_A_HOST = 4
HEAVY_FOR_A_CALLER = 256  # requests, running or queued
HEAVY_IN_ALL = 512


@dataclass
class _Slice:
    host: str = ""
    ends: float = 0
    next_at: float = 0


_slice = _Slice()
_heavy_requests = Allowance(HEAVY_IN_ALL, HEAVY_FOR_A_CALLER, "heavy requests")
_semaphores: WeakValueDictionary[Hashable, FairSemaphore] = WeakValueDictionary()
_quota_key: ContextVar[Callable[[], QuotaKey]] = ContextVar(
    "quota_key", default=lambda: QuotaKey("the server", "", None)
)
_has_place = ContextVar("has_place", default=False)


def work_for(quota_key: Callable[[], QuotaKey]) -> None:
    """Says whom the current request is for. It is asked only if the work turns out heavy."""
    _quota_key.set(quota_key)


@contextmanager
def heavy_work(*, refusable: bool = True, body: Reservation | None = None) -> Iterator[None]:
    """Runs the block in one of the host's places. Never wait for a client or an event in it.

    Only `refusable` work gets a 429 problem, when too much is queued or its `body` is evicted.
    Work that follows a commit, or a reply's first byte, must not be refusable.
    """
    if _has_place.get():
        yield
        return
    quota_key = _quota_key.get()()
    with ExitStack() as held:
        counted = held.enter_context(_counted(1)) if refusable else None
        with _waiting(counted), _waiting(body):
            held.enter_context(_semaphore(quota_key, PLACES_FOR_A_CALLER))
            held.enter_context(_semaphore(("place", quota_key.host), PLACES_FOR_A_HOST))
        held.callback(_has_place.reset, _has_place.set(True))
        give_way()
        try:
            yield
        finally:  # a refusal can take as long as an answer
            _rest_after(_slice.ends)


def heavy_if_scripted(state: State, *, refusable: bool = True) -> AbstractContextManager[None]:
    """For a read of one of the game's deals, each of which holds all the script that is left."""
    return heavy_work(refusable=refusable) if state.table.settings.scripted else nullcontext()


def heavy_download(chunks: Iterator[bytes], weight: int = 1) -> Iterator[bytes]:
    """A reply that holds a place only while it makes a chunk, so a slow reader blocks nobody.

    It counts as `weight` heavy requests until it ends. The first chunk is made at once, while a
    failure can still be answered as a problem.
    """

    def download() -> Iterator[bytes]:
        with _counted(weight):
            first = next_chunk()
            yield b""
            yield first
            del first
            yield from iter(next_chunk, b"")

    def next_chunk() -> bytes:
        with heavy_work(refusable=False):
            return next(chunks, b"")

    started = download()
    next(started)
    return started


@contextmanager
def host_turn(resource: str, places: int) -> Iterator[None]:
    """Holds one of a resource's places. A host queues one job at a time, so many gain nothing."""
    with _semaphore((resource, _quota_key.get()().host), 1), _semaphore(resource, places):
        yield


def in_turn(name: Hashable) -> AbstractContextManager[object]:
    """Lets this worker run one block of this name at a time."""
    return _semaphore(name, 1)


def give_way() -> None:
    """Lets other requests run, unless the current slice is this host's and has time left."""
    host = _quota_key.get()().host
    with _semaphore(("turn", host), 1):
        if _slice.host != host or time.monotonic() > _slice.ends:
            with _semaphore("worker", 1):
                time.sleep(max(REST_SECONDS, _slice.next_at - time.monotonic()))
            _slice.host, _slice.ends = host, time.monotonic() + SLICE_SECONDS


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, giving way after each slice of the work that is done on them."""
    due = None
    for item in items:
        if due is None:  # the wait for the first item is not work
            due = time.monotonic() + SLICE_SECONDS
        elif time.monotonic() > due:
            _rest_after(due)
            give_way()
            due = time.monotonic() + SLICE_SECONDS
        yield item


def _rest_after(due: float) -> None:
    """After a step that could not pause, other requests get the time for their round trips.

    A longer step gets a longer rest, since sending its reply uses up some of it.
    """
    if (now := time.monotonic()) > due + LONG_STEP_SECONDS:
        _slice.next_at = now + min(LONG_STEP_SECONDS + (now - due) / 2, LONGEST_REST_SECONDS)


@contextmanager
def _counted(weight: int) -> Iterator[Reservation]:
    with _heavy_requests.reserve(_quota_key.get()()) as reservation:
        reservation.take(weight)
        yield reservation


def _waiting(reservation: Reservation | None) -> AbstractContextManager[None]:
    return reservation.waiting() if reservation else nullcontext()


def _semaphore(name: Hashable, places: int) -> FairSemaphore:
    """The semaphore of this name, which lasts as long as a job uses it."""
    return _semaphores.get(name) or _semaphores.setdefault(name, FairSemaphore(places))
