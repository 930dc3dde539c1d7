"""The games that this worker's readers are waiting on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent
from gevent.event import Event

from sabacc.model.state import State
from sabacc.record.entries import Entry
from sabacc_api.access.tokens import Caller
from sabacc_api.games.service import Appended, Games
from sabacc_api.scheduling.allowance import Allowance, Reservation
from sabacc_api.scheduling.background import Background
from sabacc_api.scheduling.pacing import give_way
from sabacc_api.settings import Settings
from sabacc_api.telemetry import metrics

RECENT_ENTRIES = 32
CROWD = 64  # more readers of one game than this take turns when it changes


class Channel:
    """The latest state of one game, shared by its readers. Each keeps its own place in the log."""

    def __init__(self, game: str, state: State, heartbeat_seconds: int) -> None:
        self.game, self.state = game, state
        self.recent: list[Entry] = []  # the last of them led to `state`
        self.readers = 0
        self.closed = False
        self.public_views: dict[int, bytes] = {}  # by seq
        self._changed = Event()
        # One timer for all the readers costs far less than a time limit on each of their waits.
        self._heartbeat = gevent.get_hub().loop.timer(heartbeat_seconds, heartbeat_seconds)
        self._heartbeat.start(self._wake, update=True)

    def advance(self, state: State, entries: list[Entry]) -> None:
        seq = self.state.seq
        if state.seq <= seq:
            return
        fresh = [entry for entry in entries if entry["seq"] > seq]
        contiguous = len(fresh) == state.seq - seq
        self.recent = self.recent[-RECENT_ENTRIES:] + fresh if contiguous else fresh
        self.state = state
        self.public_views.clear()
        self._wake()

    def since(self, seq: int) -> list[Entry] | None:
        """All the entries after `seq`, or None if they are no longer in memory."""
        start = len(self.recent) - (self.state.seq - seq)
        return self.recent[start:] if start >= 0 else None

    def wait(self, seq: int, seconds: float | None = None) -> None:
        """Waits for the next change or heartbeat, unless the game is already past `seq`."""
        woken = self.state.seq <= seq and not self.closed and self._changed.wait(seconds)
        if woken and self.readers > CROWD and not self.closed:
            give_way()

    def close(self) -> None:
        self.closed = True
        self._heartbeat.stop()
        self._heartbeat.close()
        self._wake()

    def _wake(self) -> None:
        changed, self._changed = self._changed, Event()
        changed.set()


class Channels:
    def __init__(self, games: Games, settings: Settings, background: Background) -> None:
        self.games, self._quota_key = games, games.quota_key
        self.open: dict[str, Channel] = {}
        self.on_open: list[Callable[[Channel], None]] = []
        self._heartbeat_seconds = settings.heartbeat_seconds
        most = settings.max_streams
        self._streams = Allowance(most, (most + 1) // 2, "open streams")
        self._closed = False
        self.games.on_append.append(self._advance)
        self.games.on_load.append(self._advance)
        background.on_stop.append(self.close)

    @contextmanager
    def admitted(self, caller: Caller) -> Iterator[Reservation]:
        """A place among the worker's streams. Wait within its `waiting`, as it may be evicted."""
        with self._streams.reserve(self._quota_key(caller)) as reservation:
            reservation.take()
            with metrics.STREAMS.track_inprogress():
                yield reservation

    @contextmanager
    def following(
        self, game: str, state: State, caller: Caller
    ) -> Iterator[tuple[Channel, Reservation]]:
        with self.admitted(caller) as reservation:
            channel = self._channel(game, state)
            channel.readers += 1
            try:
                yield channel, reservation
            finally:
                channel.readers -= 1
                if not channel.readers and self.open.get(game) is channel:
                    self.drop(game)

    def refresh(self, game: str) -> None:
        """Catches up with what other workers have appended."""
        state = self.games.state(game)
        if channel := self.open.get(game):
            channel.advance(state, [])

    def drop(self, game: str) -> None:
        """Disconnects the game's readers, who will connect again."""
        if channel := self.open.pop(game, None):
            channel.close()

    def close(self) -> None:
        self._closed = True
        for game in list(self.open):
            self.drop(game)

    def _channel(self, game: str, state: State) -> Channel:
        channel = self.open.get(game)
        if channel is None:
            channel = self.open[game] = Channel(game, state, self._heartbeat_seconds)
            for listener in self.on_open:
                listener(channel)
        channel.advance(state, [])
        # An append here may have overtaken the read that gave `state`.
        channel.advance(self.games.last_seen(game) or state, [])
        if state.table.status == "ended" or state.table.places:
            channel.public_views.clear()  # it may name someone who has since been erased
        if self._closed:
            self.drop(game)
        return channel

    def _advance(self, appended: Appended) -> None:
        if channel := self.open.get(appended.game):
            channel.advance(appended.state, appended.entries)
