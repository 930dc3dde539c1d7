"""Sharing a worker between long jobs and the other tables."""

import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from sabacc_api.store.fair_semaphore import FairSemaphore

T = TypeVar("T")

SLICE_SECONDS = 0.001
REST_SECONDS = 0.0001  # with 0, gevent would not look at its sockets


class Pacer:
    """Call it often. After each slice of work it lets the worker's other requests run."""

    def __init__(self) -> None:
        self._until = time.monotonic() + SLICE_SECONDS

    def __call__(self) -> None:
        if time.monotonic() > self._until:
            self.give_way()
            self._until = time.monotonic() + SLICE_SECONDS

    @staticmethod
    def give_way() -> None:
        """Long jobs queue here, so that many of them hold others up no more than one does."""
        with _long_jobs():
            time.sleep(REST_SECONDS)


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a pause after each slice of the work that is done on them."""
    pause = Pacer()
    for item in items:
        pause()
        yield item


@cache
def _long_jobs() -> FairSemaphore:
    return FairSemaphore(1)
