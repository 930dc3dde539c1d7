"""What a worker does between requests. Each feature registers its own work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from sabacc_api.problems import Unavailable
from sabacc_api.telemetry.logs import log_fault

SECONDS_AFTER_A_FAULT = 0.25
SECONDS_BETWEEN_SWEEPS = 60
SECONDS_BETWEEN_BATCHES = 0.1


class Background:
    """Nothing runs until `start`. Every worker runs all of it, and goes on after any fault."""

    def __init__(self) -> None:
        self.on_start: list[Callable[[], None]] = []
        self.on_stop: list[Callable[[], None]] = []
        self._steps: list[Callable[[], None]] = []
        self._loops: list[gevent.Greenlet[..., None]] = []

    def repeat(self, *steps: Callable[[], None]) -> None:
        """Repeats each step in a loop of its own. A step does its own waiting."""
        self._steps += steps

    def every(self, seconds: float, work: Callable[[], None]) -> None:
        """Does the work at the start, and then `seconds` after each time that it ends or fails."""

        def step() -> None:
            with logging_faults():
                work()
            gevent.sleep(seconds)

        self.repeat(step)

    def sweep(self, delete_batch: Callable[[], int]) -> None:
        """Deletes what is no longer kept, each minute, until a batch comes back empty."""

        def delete_all() -> None:
            while delete_batch():
                gevent.sleep(SECONDS_BETWEEN_BATCHES)

        self.every(SECONDS_BETWEEN_SWEEPS, delete_all)

    def start(self) -> None:
        for prepare in self.on_start:
            prepare()
        self._loops = [gevent.spawn(_forever, step) for step in self._steps]

    def stop(self) -> None:
        """Work that is left undone falls to another worker."""
        gevent.killall(self._loops, block=False)
        for end in self.on_stop:
            end()


def _forever(step: Callable[[], None]) -> None:
    while True:
        with logging_faults():
            step()
            continue
        gevent.sleep(SECONDS_AFTER_A_FAULT)


@contextmanager
def logging_faults() -> Iterator[None]:
    """Logs an exception instead of raising it."""
    try:
        yield
    except Unavailable:
        pass  # the clocks report an outage, once
    except Exception as error:
        log_fault(error)
