"""Long polls on tournaments. One query looks at all that this worker's readers await."""

import time

import gevent
from gevent.event import Event

from sabacc.tournament.state import Tournament
from sabacc_api.access.granting import Grants
from sabacc_api.access.tokens import Caller
from sabacc_api.scheduling.background import Background
from sabacc_api.streams.channels import Channels
from sabacc_api.streams.readers import end_of_wait
from sabacc_api.tournaments.service import Tournaments

POLL_SECONDS = 0.1


class TournamentWaits:
    def __init__(
        self, service: Tournaments, channels: Channels, grants: Grants, background: Background
    ) -> None:
        self._service, self._channels, self._grants = service, channels, grants
        self._waiting: dict[Event, tuple[str, int]] = {}  # each reader's tournament and seq
        self._has_readers = Event()
        self._closed = False
        background.repeat(self._poll)
        background.on_stop.append(self._close)

    def state_after(
        self, tournament: str, caller: Caller, after: int | None, seconds: float
    ) -> Tournament:
        """The tournament, having waited up to `seconds` if it has no event after `after`."""
        until, state = end_of_wait(seconds), self._service.state_for(tournament, caller)
        if self._closed or not seconds or after not in (None, state.seq):
            return state
        woken = Event()
        with self._channels.admitted(caller) as reservation, reservation.waiting():
            self._waiting[woken] = tournament, state.seq
            self._has_readers.set()
            try:
                woken.wait(max(0, until - time.monotonic()))
            finally:
                del self._waiting[woken]
        self._grants.require_unrevoked(caller)
        return self._service.state(tournament)

    def _poll(self) -> None:
        if not self._waiting:
            self._has_readers.clear()
            self._has_readers.wait()
        gevent.sleep(POLL_SECONDS)
        asked = dict(self._waiting)
        seen = dict(asked.values())
        seen |= self._service.log.moved(seen)
        for woken, (tournament, seq) in asked.items():
            if seen[tournament] != seq:
                woken.set()

    def _close(self) -> None:
        self._closed = True
        for woken in self._waiting:
            woken.set()
