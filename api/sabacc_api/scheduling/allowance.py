"""Sharing something scarce among hosts, their games and their callers."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import gevent

from sabacc_api.problems import Problem


class QuotaKey(NamedTuple):
    """Whom something is used for. All callers with no token count as one host, named ""."""

    host: str
    game: str
    caller: Hashable


class Allowance:
    """A limit in total and for each caller. One host may use it all while no other needs room.

    When it is full, the host that holds the most gives up reservations to one that holds less. If
    no host does, the games of the host that asks give way to each other likewise.
    """

    def __init__(self, in_all: int, for_each: int, unit: str) -> None:
        self.in_all, self.for_each, self.unit = in_all, for_each, unit
        self._all = _Group()

    def reserve(self, quota_key: QuotaKey) -> "Reservation":
        """An empty reservation. Use it in a `with`, and `take` what it needs."""
        return Reservation(self, quota_key)

    def _make_room(self, quota_key: QuotaKey, amount: int) -> None:
        if self._all.held_by(*quota_key) + amount > self.for_each:
            raise _refusal(f"One caller may have {self.for_each:,} {self.unit} at once.")
        while self._all.held + amount > self.in_all:
            if (reservation := self._reservation_to_evict(quota_key, amount)) is None:
                raise _refusal(f"The server has all the {self.unit} that it takes at once.")
            reservation.evict()

    def _reservation_to_evict(self, quota_key: QuotaKey, amount: int) -> "Reservation | None":
        group = self._all
        for name in (quota_key.host, quota_key.game):
            if group.held and group.largest().held > group.held_by(name) + amount:
                return group.largest().newest_reservation()
            group = group.members.get(name) or _Group()
        return None


class Reservation:
    """What one request holds of an allowance. It learns of an eviction in `waiting`."""

    __slots__ = ("_allowance", "_amount", "_evicted", "_quota_key", "_waiter")

    def __init__(self, allowance: Allowance, quota_key: QuotaKey) -> None:
        self._allowance, self._quota_key = allowance, quota_key
        self._amount, self._evicted = 0, False
        self._waiter: Any = None  # a greenlet

    def __enter__(self) -> "Reservation":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def take(self, amount: int = 1) -> None:
        """Raises a 429 problem if there is no room."""
        self.require_kept()
        self._allowance._make_room(self._quota_key, amount)
        self._add(amount)

    def release(self) -> None:
        self._add(-self._amount)

    def evict(self) -> None:
        self.release()
        self._evicted = True
        gevent.get_hub().loop.run_callback(self._interrupt)

    def require_kept(self) -> None:
        if self._evicted:
            raise self._eviction()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Marks a wait that is safe to cut short. An eviction raises a 429 problem in it."""
        self.require_kept()
        self._waiter = gevent.getcurrent()
        try:
            yield
        finally:
            self._waiter = None

    def _add(self, amount: int) -> None:
        self._amount += amount
        self._allowance._all.add(amount, *self._quota_key, self)

    def _interrupt(self) -> None:
        if self._waiter:
            self._waiter.throw(self._eviction())

    def _eviction(self) -> Problem:
        unit = self._allowance.unit
        return _refusal(f"Others need room, and this host or game has the most {unit}.")


class _Group:
    """How much is held, in a tree: by host, then game, then caller, then reservation."""

    __slots__ = ("held", "members")

    def __init__(self) -> None:
        self.held = 0
        self.members: dict[Hashable, _Group] = {}

    def add(self, amount: int, *path: Hashable) -> None:
        self.held += amount
        if path:
            member = self.members.setdefault(path[0], _Group())
            member.add(amount, *path[1:])
            if not member.held:
                del self.members[path[0]]

    def held_by(self, *path: Hashable) -> int:
        if not path:
            return self.held
        return self.members[path[0]].held_by(*path[1:]) if path[0] in self.members else 0

    def largest(self) -> "_Group":
        return max(self.members.values(), key=lambda member: member.held)

    def newest_reservation(self) -> Reservation:
        """The newest reservation of the caller that holds the most here."""
        newest = next(reversed(self.members))
        return newest if isinstance(newest, Reservation) else self.largest().newest_reservation()


def _refusal(detail: str) -> Problem:
    return Problem("rate_limited", detail, retry_after=5)
