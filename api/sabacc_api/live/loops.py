"""Background loops that go on after any fault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from sabacc_api.store.database import Unavailable
from sabacc_api.telemetry.logs import log_fault

SECONDS_AFTER_A_FAULT = 0.25


def forever(step: Callable[[], None]) -> None:
    """Repeats the step, with a pause after each one that fails."""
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
