"""Acting on the deadlines in PostgreSQL (TBL-9). Any worker may, and only one append goes in."""

from contextlib import suppress
from datetime import datetime

from gevent.pool import Pool

from sabacc.commands.host import RestartClock, TimeOut
from sabacc.model.state import State
from sabacc.play.command import CLOCK
from sabacc_api.damage import Damaged
from sabacc_api.db.database import TimedOut
from sabacc_api.games.service import Games, Intent
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.scheduling.background import Background, logging_faults
from sabacc_api.telemetry.logs import log, log_fault
from sabacc_api.turns.bots import Bots
from sabacc_api.turns.deadlines import Deadlines, Due
from sabacc_api.turns.heartbeat import Heartbeat
from sabacc_api.turns.projection import bot_to_play

BATCH = 50
CONCURRENT_TURNS = 4


class Clocks:
    def __init__(
        self, games: Games, bots: Bots, heartbeat: Heartbeat, background: Background
    ) -> None:
        self.games, self.bots = games, bots
        self._deadlines = Deadlines(games.log.database)
        self._turns = Pool(CONCURRENT_TURNS)
        self._behind = False
        self.heartbeat = heartbeat
        background.on_start.append(self.heartbeat.start)
        background.on_stop.append(self.heartbeat.stop)
        background.repeat(self.tick)

    def tick(self) -> None:
        """Acts on the deadlines that have passed, after each beat, or at once if more are due."""
        wait, self._behind = not self._behind, False
        batch = self._deadlines.claim(self.heartbeat.uptime(wait=wait), BATCH)
        self._behind = len(batch) == BATCH
        for due in batch:
            self._turns.spawn(self._act, due)

    def _act(self, due: Due) -> None:
        def intend(state: State) -> Intent:
            if bot_to_play(state):  # the worker that began its turn has died, or is slow
                self.bots.wake(due.game)
            elif state.deadline and datetime.fromisoformat(state.deadline) == due.due_at:
                return Intent((RestartClock if due.interrupted else TimeOut)(due.turn_seq), CLOCK)
            raise Problem("stale", "That clock is no longer running.")

        with logging_faults(), suppress(Problem):
            try:
                self.games.submit(due.game, intend)
            except Damaged as error:
                log_fault(error)
                self._deadlines.put_off(due)
            except Unavailable as error:
                # A slow answer may be this worker's own fault, so only the pulse judges that.
                if not (due.interrupted or isinstance(error, TimedOut)):
                    log.warning("A turn's time-out could not be stored: %s", error)
                    self._deadlines.mark_interrupted(due)
