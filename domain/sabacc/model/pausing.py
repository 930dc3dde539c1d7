"""Letting a server answer other requests during a long calculation. No result depends on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_pause: ContextVar[Callable[[], object]] = ContextVar("pause", default=lambda: None)


def may_pause() -> None:
    """Call it between the steps of work that a table's options can make long."""
    _pause.get()()


@contextmanager
def pausing_with(pause: Callable[[], object]) -> Iterator[None]:
    """Within the block, `may_pause` calls `pause`."""
    token = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(token)


def stop_pausing() -> None:
    """Makes `may_pause` do nothing for the rest of the `pausing_with` block."""
    _pause.set(lambda: None)
