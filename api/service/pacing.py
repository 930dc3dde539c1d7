"""Sharing a worker between one long job and the other tables."""

import time

SLICE_SECONDS = 0.002


class Pacer:
    """Call it often. After each slice of work it lets the worker's other requests run."""

    def __init__(self) -> None:
        self._until = time.monotonic() + SLICE_SECONDS

    def __call__(self) -> None:
        if time.monotonic() > self._until:
            time.sleep(SLICE_SECONDS / 4)  # with 0, gevent would not look at its sockets
            self._until = time.monotonic() + SLICE_SECONDS
