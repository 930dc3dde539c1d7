"""The objects of one process, each found by its class."""

from typing import TypeVar, cast

T = TypeVar("T")


class Parts:
    """wiring.py fills it. A route gets a part by naming its class as a parameter's type."""

    def __init__(self) -> None:
        self._by_class: dict[type, object] = {}

    def add(self, part: T) -> T:
        self._by_class[type(part)] = part
        return part

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._by_class[kind])
