"""The games that this worker's readers are waiting on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gevent.event import Event

from sabacc.model.state import State
from sabacc.record.entries import Entry
from sabacc_api.auth.tokens import Caller
from sabacc_api.limits.allowance import Allowance
from sabacc_api.service import Service
from sabacc_api.service.games import Appended
from sabacc_api.telemetry import metrics

RECENT_ENTRIES = 32


class Feed:
    """One game, shared by all its readers. It queues nothing for them: each has its own cursor."""

    def __init__(self, game: str, state: State) -> None:
        self.game, self.state = game, state
        self.recent: list[Entry] = []  # they end at `state`
        self.readers = 0
        self.closed = False
        self._changed = Event()

    def advance(self, state: State, entries: list[Entry]) -> None:
        seq = self.state.seq
        if state.seq <= seq:
            return
        fresh = [entry for entry in entries if entry["seq"] > seq]
        unbroken = len(fresh) == state.seq - seq
        self.recent = self.recent[-RECENT_ENTRIES:] + fresh if unbroken else fresh
        self.state = state
        self._wake()

    def since(self, seq: int) -> list[Entry] | None:
        """All the entries after this one, if they are at hand."""
        start = len(self.recent) - (self.state.seq - seq)
        return self.recent[start:] if start >= 0 else None

    def wait(self, seq: int, seconds: float) -> None:
        """Returns by the next change, and at once if the game is already past this event."""
        if self.state.seq <= seq and not self.closed:
            self._changed.wait(seconds)

    def close(self) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        changed, self._changed = self._changed, Event()
        changed.set()


class Feeds:
    def __init__(self, service: Service) -> None:
        self.games = service.games
        self.open: dict[str, Feed] = {}
        self.on_open: list[Callable[[Feed], None]] = []
        most = service.settings.max_streams
        self._places = Allowance(most, (most + 1) // 2, "open streams")
        self._closed = False
        self.games.on_append.append(self._advance)
        self.games.on_load.append(self._advance)

    @contextmanager
    def following(self, game: str, state: State, caller: Caller) -> Iterator[Feed]:
        with self._places.taken(caller), metrics.STREAMS.track_inprogress():
            feed = self._feed(game, state)
            feed.readers += 1
            try:
                yield feed
            finally:
                feed.readers -= 1
                if not feed.readers and self.open.get(game) is feed:
                    del self.open[game]

    def refresh(self, game: str) -> None:
        """Catches up with what other workers have appended."""
        state = self.games.state(game)
        if feed := self.open.get(game):
            feed.advance(state, [])

    def drop(self, game: str) -> None:
        """Sends the game's readers away, to connect again."""
        if feed := self.open.pop(game, None):
            feed.close()

    def close(self) -> None:
        self._closed = True
        for game in list(self.open):
            self.drop(game)

    def _feed(self, game: str, state: State) -> Feed:
        feed = self.open.get(game)
        if feed is None:
            feed = self.open[game] = Feed(game, state)
            for listener in self.on_open:
                listener(feed)
        feed.advance(state, [])
        # An append here may have overtaken the read that gave `state`.
        feed.advance(self.games.last_seen(game) or state, [])
        if self._closed:
            self.drop(game)
        return feed

    def _advance(self, news: Appended) -> None:
        if feed := self.open.get(news.game):
            feed.advance(news.state, news.entries)
