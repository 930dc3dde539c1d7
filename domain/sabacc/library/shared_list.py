"""A list that only grows, and is copied in a time that does not depend on its length."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")


class SharedList(Generic[T]):
    """Copies share the items that they had in common, as a chain of parts that never change."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._own = list(items)
        self._shared: tuple[list[T], Any] | None = None  # the latest part, and those before it
        self._shared_length = 0

    def copy(self) -> "SharedList[T]":
        if self._own:
            self._shared_length += len(self._own)
            self._shared, self._own = (self._own, self._shared), []
        copy: SharedList[T] = SharedList()
        copy._shared, copy._shared_length = self._shared, self._shared_length
        return copy

    def append(self, item: T) -> None:
        self._own.append(item)

    def after(self, count: int) -> list[T]:
        """All but the first `count` items. It reads no part that lies before them."""
        parts, start, shared = [self._own], self._shared_length, self._shared
        while shared and start > count:
            part, shared = shared
            parts.append(part)
            start -= len(part)
        parts[-1] = parts[-1][max(count - start, 0) :]
        return list(chain.from_iterable(reversed(parts)))

    def __iadd__(self, items: Iterable[T]) -> Self:
        self._own += items
        return self

    def __getitem__(self, index: int) -> T:
        return self.after(index % len(self))[0]

    def __len__(self) -> int:
        return self._shared_length + len(self._own)

    def __iter__(self) -> Iterator[T]:
        return iter(self.after(0))

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedList, (self.after(0),)  # a long chain would be too deep to pickle
