"""Sharing one compiled ranking among the tables whose options rank alike."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Final, Generic, TypeVar

import msgspec

from sabacc.model.options import Options

T = TypeVar("T")

MOST_CACHED: Final = 64

_encode = msgspec.json.Encoder().encode


class Compiled(Generic[T]):
    """Builds a ranking from the options named, and keeps those most recently used.

    Options are never changed in place, so the same object gets the same ranking again at once.
    """

    def __init__(self, build: Callable[[Options], T], *names: str) -> None:
        self._build, self._names, self._values = build, names, itemgetter(*names)
        self._cached = lru_cache(MOST_CACHED)(self._from_json)
        self._latest: tuple[Options, T] | None = None

    def __call__(self, options: Options) -> T:
        latest = self._latest
        if latest is None or latest[0] is not options:
            latest = self._latest = options, self._cached(_encode(self._values(options)))
        return latest[1]

    def _from_json(self, values: bytes) -> T:
        return self._build(dict(zip(self._names, msgspec.json.decode(values), strict=True)))
