"""The latest state of each game: a cache, which is checked against the log at every use."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import msgspec
from cachetools import LRUCache

from sabacc.model import timestamps
from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc.record.sentences import FRESH_STARTS
from sabacc_api.damage import Damaged
from sabacc_api.problems import no_such_game
from sabacc_api.service.pacing import give_way, heavy_work
from sabacc_api.service.repeats import Repeats, counted
from sabacc_api.shared_cache import SharedCache
from sabacc_api.store.database import Unavailable
from sabacc_api.store.event_log import Answered, EventLog, IdempotencyKey
from sabacc_api.store.paging import PAGE_ROWS

CACHED_GAMES = 1000
SCRIPTS_PER_GAME = 2  # how many hands' scripts can take as much memory as a whole game
LONG_SCRIPT = 16  # hands
MANY_ENTRIES = 64

_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class Head(Value, frozen=True):
    """A game as of its last event."""

    state: State
    hash: str
    at: int
    repeats: Repeats

    @property
    def weight(self) -> int:
        return 1 + len(self.state.scripts) // SCRIPTS_PER_GAME


class Guess(Value, frozen=True):
    """A head that the log may lack, after a restore. `unseen` led to it from the cached one."""

    head: Head
    unseen: list[Entry]


class Heads:
    def __init__(
        self,
        log: EventLog,
        shared: SharedCache | None,
        on_load: Callable[[str, State, list[Entry]], None],
    ) -> None:
        self._log, self._shared, self._on_load = log, shared, on_load
        self._cached: LRUCache[str, Head] = LRUCache(CACHED_GAMES, lambda head: head.weight)
        self._first_loads: dict[str, Future[None]] = {}

    def cached(self, game: str) -> Head | None:
        """The game as this worker last saw it, which may be out of date."""
        return self._cached.get(game)

    def load(self, game: str, key: IdempotencyKey | None) -> tuple[Head, Answered | None]:
        """The game now, and what an earlier request with this key appended."""
        cached = self._cached.get(game)
        if cached and len(cached.state.scripts) < LONG_SCRIPT:
            return self._catch_up(game, key)
        # Each hand's first event holds all the script that is left, so reading one is heavy.
        with heavy_work(refusable=False) if cached else self._first_load(game):
            return self._catch_up(game, key)

    def guess(self, game: str, seq: int) -> Guess | None:
        """The game at `seq` with no read, from the cache and this node's appends since."""
        head = self._cached.get(game)
        if head is None or not 0 <= seq - head.state.seq <= MANY_ENTRIES:
            return None
        unseen: list[Entry] = []
        while head.state.seq + len(unseen) < seq:
            previous = unseen[-1]["hash"] if unseen else head.hash
            if not (self._shared and (following := self._shared.get(previous))):
                return None
            unseen += _decode(following)
        if head.state.seq + len(unseen) > seq:
            return None
        return Guess(_advanced(head, unseen) if unseen else head, unseen)

    def confirm(self, game: str, guess: Guess) -> None:
        """Call it once the log is known to hold the guess."""
        if guess.unseen:
            self._cached[game] = guess.head
            self._on_load(game, guess.head.state, guess.unseen)

    def appended(self, game: str, head: Head, entries: list[Entry]) -> None:
        """Call it after the commit."""
        self._cached[game] = head
        if self._shared:
            self._shared.put(entries[0]["prev"], _encode(entries))

    def _catch_up(self, game: str, key: IdempotencyKey | None) -> tuple[Head, Answered | None]:
        """A full page may end inside an append, so only the head after the last page is kept."""
        head = cached = self._cached.get(game)
        while True:
            entries, answered = self._log.latest(game, head.state.seq if head else 0, key)
            if len(entries) > MANY_ENTRIES:
                give_way()
            if head and entries and entries[0]["hash"] == head.hash:
                head = _advanced(head, entries[1:]) if len(entries) > 1 else head
            elif head and not (entries and entries[0]["type"] == "hand_started"):
                self._cached.pop(game, None)  # the database was restored to before it
                head = None
                continue
            elif entries and entries[0]["type"] in FRESH_STARTS:
                head = _advanced(None, entries)
            elif entries or any(self._log.bodies(game, 1, 1)):
                raise Damaged.derived(game, "hands")
            else:
                raise no_such_game()
            if len(entries) < PAGE_ROWS:
                break
        if head is not cached:
            self._cached[game] = head
            self._on_load(game, head.state, entries)
        return head, answered

    @contextmanager
    def _first_load(self, game: str) -> Iterator[None]:
        """Requests that find a game uncached together wait for the first to load it."""
        if loading := self._first_loads.get(game):
            loading.result()
            yield
            return
        loading = self._first_loads[game] = Future()
        try:
            yield
        except Unavailable as error:  # the others need not wait for the database in their turn
            loading.set_exception(error)
            raise
        finally:
            del self._first_loads[game]
            if not loading.done():
                loading.set_result(None)


def _advanced(head: Head | None, entries: list[Entry]) -> Head:
    state, last = replay(entries, head.state if head else None), entries[-1]
    repeats = counted(head.repeats if head else {}, entries)
    return Head(state, last["hash"], timestamps.from_text(last["at"]), repeats)
