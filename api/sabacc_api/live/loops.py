"""Background work that outlives any fault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from sabacc_api.store.database import Unavailable
from sabacc_api.telemetry.logs import log_fault

SECONDS_AFTER_A_FAULT = 0.25


def forever(step: Callable[[], None]) -> None:
    while True:
        with surviving():
            step()
            continue
        gevent.sleep(SECONDS_AFTER_A_FAULT)


@contextmanager
def surviving() -> Iterator[None]:
    try:
        yield
    except Unavailable:
        pass  # the clocks report an outage, once
    except Exception as error:
        log_fault(error)
