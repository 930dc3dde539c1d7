"""Learning of moves that other workers and nodes have made.

A worker subscribes to the games that it follows, and the others tell it of moves in those alone.
That is only a hint, sent after the commit: polling the log finds whatever it misses.
"""

import secrets
import time
from itertools import islice
from typing import TypeVar

import gevent
from gevent.event import Event
from gevent.pool import Pool

from sabacc_api.damage import Damaged
from sabacc_api.db.notices import GAMES_PER_NOTICE, HASH_DIGITS, Notice, Notices
from sabacc_api.games.service import Appended, Games
from sabacc_api.problems import Unavailable
from sabacc_api.scheduling.background import Background, logging_faults
from sabacc_api.streams.channels import Channel, Channels

POLL_SECONDS = 1.0
POLL_SECONDS_WITHOUT_LISTEN = 0.05  # as behind PgBouncer
POLLING_SHARE = 0.1  # the most time that polling takes, however many games are followed
RENEWAL_SECONDS = 60
CUT_OFF_SECONDS = 10  # streams outlast a shorter outage, such as a restart of the database
CONCURRENT_READS = 4

T = TypeVar("T")


class Relay:
    def __init__(self, games: Games, channels: Channels, background: Background) -> None:
        self.games, self.log, self.channels = games, games.log, channels
        self._notices = Notices(games.log.database)
        self._name = secrets.token_hex(8)
        self._listening = False
        self._polled_at = time.monotonic()
        self._wanted_elsewhere: dict[str, float] = {}  # by game, when the subscription lapses
        self._reads = Pool(CONCURRENT_READS)
        # The notices that wait to be sent:
        self._wanted: dict[str, int] = {}
        self._moved: dict[str, tuple[int, str]] = {}
        self._unsent = Event()
        self.games.on_append.append(self._announce)
        channels.on_open.append(self._subscribe)
        background.repeat(self._listen, self._send, self._poll)
        background.every(RENEWAL_SECONDS, self._renew)

    def _announce(self, appended: Appended) -> None:
        if appended.game in self._wanted_elsewhere:
            state = appended.state
            self._report_move(appended.game, state.seq, (state.head or "")[:HASH_DIGITS])

    def _report_move(self, game: str, seq: int, hash_prefix: str) -> None:
        self._moved[game] = seq, hash_prefix
        self._unsent.set()

    def _subscribe(self, channel: Channel) -> None:
        if self._listening:
            self._wanted[channel.game] = channel.state.seq
            self._unsent.set()

    def _subscribe_all(self) -> None:
        for channel in self.channels.open.values():
            self._subscribe(channel)

    def _send(self) -> None:
        self._unsent.wait()
        self._unsent.clear()
        while self._wanted or self._moved:
            self._notices.send(
                Notice(self._name, _take_batch(self._wanted), _take_batch(self._moved))
            )

    def _listen(self) -> None:
        with self._notices.listening() as notices:
            if notices is None:
                gevent.sleep(RENEWAL_SECONDS)
                return
            self._listening = True
            try:
                self._notices.send(Notice(self._name, newcomer=True))
                self._subscribe_all()
                for notice in notices:
                    if notice.sender != self._name:
                        self._receive(notice)
            finally:
                self._listening = False

    def _receive(self, notice: Notice) -> None:
        if notice.newcomer:
            self._subscribe_all()
        for game, seq in notice.wanted.items():
            self._wanted_elsewhere[game] = time.monotonic() + 2 * RENEWAL_SECONDS
            # It may have moved while the notice was on its way. Or the log may have lost what this
            # worker remembers, so no hash vouches for it, and the follower reads the log.
            if (state := self.games.last_seen(game)) and state.seq > seq:
                self._report_move(game, state.seq, "")
        for game, (seq, hash_prefix) in notice.moved.items():
            if hash_prefix:
                self.games.advance_to(game, seq, hash_prefix)
            if self._is_behind(game, seq):
                self._reads.spawn(self._catch_up, game, seq)

    def _poll(self) -> None:
        began = time.monotonic()
        if seen := {game: channel.state.seq for game, channel in self.channels.open.items()}:
            for game, seq in self._moved_since(seen).items():
                if seq < seen[game]:  # the database was restored to before it
                    self.channels.drop(game)
                else:
                    self._reads.spawn(self._catch_up, game, seq)
        self._polled_at = time.monotonic()
        spent = self._polled_at - began
        pause = POLL_SECONDS if self._listening else POLL_SECONDS_WITHOUT_LISTEN
        gevent.sleep(min(max(pause, spent / POLLING_SHARE), POLL_SECONDS))

    def _moved_since(self, seen: dict[str, int]) -> dict[str, int]:
        try:
            return self.log.moved(seen)
        except Unavailable:
            # Other nodes may be playing on, while heartbeats tell readers that nothing is new.
            if time.monotonic() > self._polled_at + CUT_OFF_SECONDS:
                for game in seen:
                    self.channels.drop(game)
            raise

    def _is_behind(self, game: str, seq: int) -> bool:
        channel = self.channels.open.get(game)
        return channel is not None and channel.state.seq < seq

    def _catch_up(self, game: str, seq: int) -> None:
        if self._is_behind(game, seq):
            with logging_faults():
                try:
                    self.channels.refresh(game)
                except Damaged:
                    self.channels.drop(game)  # its readers are told when they connect again
                    raise

    def _renew(self) -> None:
        self._subscribe_all()
        now, wanted = time.monotonic(), self._wanted_elsewhere
        self._wanted_elsewhere = {game: until for game, until in wanted.items() if until > now}


def _take_batch(games: dict[str, T]) -> dict[str, T]:
    """Removes and returns as many games as one notice holds."""
    return {game: games.pop(game) for game in list(islice(games, GAMES_PER_NOTICE))}
