"""Acting on the deadlines in PostgreSQL (TBL-9). Any worker may, and only one append goes in."""

from contextlib import suppress
from datetime import UTC, datetime

import gevent
from gevent.pool import Pool

from sabacc.commands.host import RestartClock, TimeOut
from sabacc.model.state import State
from sabacc.play.command import CLOCK
from sabacc_api.live.bots import Bots
from sabacc_api.live.loops import surviving
from sabacc_api.problems import Problem
from sabacc_api.service import Service
from sabacc_api.service.games import Intent
from sabacc_api.store.database import Unavailable
from sabacc_api.store.deadlines import Deadlines, Due
from sabacc_api.store.projections import bot_to_play
from sabacc_api.telemetry.logs import log

TICK_SECONDS = 0.2
BATCH = 50
CONCURRENT_TURNS = 4


class Clocks:
    def __init__(self, service: Service, bots: Bots) -> None:
        self.games, self.bots = service.games, bots
        self._deadlines = Deadlines(service.database)
        self._turns = Pool(CONCURRENT_TURNS)
        self._down = False

    def tick(self) -> None:
        batch = self._claim()
        for due in batch:
            self._turns.spawn(self._act, due)
        if len(batch) < BATCH:
            gevent.sleep(TICK_SECONDS)

    def _claim(self) -> list[Due]:
        # The time first: a deadline that passes after the beat may pass in an outage.
        now = datetime.now(UTC)
        try:
            batch = self._deadlines.claim(now, self._deadlines.beat(), BATCH)
        except Unavailable as error:
            if not self._down:
                log.warning("The database is unavailable: %s", error)
            self._down = True
            return []
        if self._down:
            log.warning("The database is back.")
        self._down = False
        return batch

    def _act(self, due: Due) -> None:
        def intend(state: State) -> Intent:
            if bot_to_play(state):  # whoever began its turn has died
                self.bots.wake(due.game)
            elif state.deadline and datetime.fromisoformat(state.deadline) == due.due_at:
                return Intent((RestartClock if due.interrupted else TimeOut)(due.turn_seq), CLOCK)
            raise Problem("stale", "That clock is no longer running.")

        with surviving(), suppress(Problem):
            self.games.submit(due.game, None, intend)
