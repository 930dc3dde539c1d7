"""Collects garbage less often during imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collections() -> Iterator[None]:
    """For imports, which leave little garbage. Looking for it takes a quarter of their time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.freeze()  # or the collections at exit would walk all that was imported
