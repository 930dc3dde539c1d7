"""The loop that changes any stream: load it, decide, append, and start again after a lost race."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from sabacc.record.entries import Entry
from sabacc_api.damage import Damaged
from sabacc_api.db.changes import Change
from sabacc_api.log.event_log import Answered, EventLog, IdempotencyKey
from sabacc_api.log.projection import StreamType
from sabacc_api.log.state_cache import H, StateCache
from sabacc_api.problems import Problem
from sabacc_api.telemetry import metrics

MOST_RACES = 100

S = TypeVar("S")
T = TypeVar("T")


class Appender(Generic[S, H]):
    """Each `attempt` decides and commits, and gives None if it lost a race.

    `repeat` answers a request whose idempotency key has been used before.
    """

    def __init__(
        self,
        log: EventLog,
        cache: StateCache[H],
        stream: StreamType[S],
        announce: Callable[[S, Sequence[Entry]], Change],
    ) -> None:
        """`announce` gives the write that puts an append in the outbox."""
        self._log, self._cache, self._stream, self._announce = log, cache, stream, announce

    def create(
        self,
        new_id: Callable[[], str],
        key: IdempotencyKey | None,
        attempt: Callable[[str], T | None],
        repeat: Callable[[Answered], T],
    ) -> T:
        for _ in range(MOST_RACES):
            stream = new_id()
            if key and (answered := self._log.latest(stream, 0, key)[1]):
                require_same_request(answered, key)
                return repeat(answered)
            if done := attempt(stream):
                return done
        raise _too_busy()

    def submit(
        self,
        stream: str,
        key: IdempotencyKey | None,
        attempt: Callable[[H, bool], T | None],
        repeat: Callable[[Answered], T],
        admit: Callable[[H], Any] = lambda _: None,
    ) -> T:
        """`attempt` is told whether it has lost a race. `admit` may refuse a repeat's caller."""
        for races in range(MOST_RACES):
            head, answered = self._cache.load(stream, key)
            if key and answered:
                admit(head)
                require_same_request(answered, key)
                if answered.game != stream:
                    raise mismatched_key(stream)
                return repeat(answered)
            if done := attempt(head, races > 0):
                return done
        raise _too_busy()

    def commit(
        self,
        before: S,
        after: S,
        entries: Sequence[Entry],
        key: IdempotencyKey | None,
        clock_reading: int,
    ) -> bool:
        """Appends the entries with their derived rows and feed item, unless it loses a race."""
        changes = self._stream.changes(before, after, entries, self._log.people)
        changes.append(self._announce(after, entries))
        if not self._log.append(entries, changes, key, clock_reading):
            metrics.RACES.inc()
            return False
        metrics.EVENTS.inc(len(entries))
        return True


def require_same_request(answered: Answered, key: IdempotencyKey) -> None:
    if answered.request != key.request:
        raise Problem("key_reused", "This Idempotency-Key was used for another request.")


def mismatched_key(stream: str) -> Damaged:
    return Damaged(stream, "this Idempotency-Key's row points to another request's events.")


def _too_busy() -> Problem:
    return Problem(
        "unavailable", "Too many commands are racing for this game or tournament. Try again."
    )
