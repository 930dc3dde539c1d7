"""A time limit that a busy worker does not use up by itself."""

from collections.abc import Iterator
from contextlib import contextmanager

import gevent

STEPS_A_SECOND = 4


class Expired(BaseException):
    """Raised inside the block. Like gevent.Timeout, it passes through `except Exception`."""


@contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    """Like gevent.Timeout, but counted in steps of the event loop's timer.

    While other work holds the loop, a reply may lie unread in its socket. Such a stretch counts
    as a step or two, however long it is.
    """
    waiter, steps_left = gevent.getcurrent(), seconds * STEPS_A_SECOND

    def step() -> None:
        nonlocal steps_left
        steps_left -= 1
        if steps_left == 0:
            waiter.throw(Expired)

    timer = gevent.get_hub().loop.timer(1 / STEPS_A_SECOND, 1 / STEPS_A_SECOND)
    timer.start(step, update=True)
    try:
        yield
    finally:
        timer.stop()
        timer.close()
