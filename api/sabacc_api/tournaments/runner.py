"""Taking each tournament's next steps, with no client awake.

The steps follow from the logs alone, and one that was already taken is refused. So any worker may
take them, and one that dies leaves nothing half done. The feed says when to look again. A
tournament that meets a fault is put off for a while, so that it holds up no other.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import timedelta
from functools import partial

from sqlalchemy import Interval, any_, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.events.game import GameCreated, GameEnded
from sabacc.events.reports import ReportWithdrawn
from sabacc.events.turns import DealsHeld
from sabacc.model.state import State
from sabacc.play.command import CLOCK, HOST
from sabacc.tournament import events
from sabacc.tournament.commands import StartRound
from sabacc.tournament.state import Tournament
from sabacc.tournament.steps import OpenTable, Step, TellTable, due_at, table_step
from sabacc_api.db.tables import ID, tournament_tables, tournaments
from sabacc_api.feed.follower import FeedFollower
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.appender import MOST_RACES
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.background import Background
from sabacc_api.scheduling.pacing import in_turn, paced, work_for
from sabacc_api.telemetry.logs import log_fault
from sabacc_api.tournaments.results import count_results
from sabacc_api.tournaments.service import Tournaments

POLL_SECONDS = 0.25
AFTER_A_FAULT = timedelta(seconds=30)

# A table that was opened or told from an outdated state must be looked at again. So must one
# whose withdrawn report may have brought back an entrant who has since left the tournament.
_FOLLOWED = (
    *(GameCreated, DealsHeld, ReportWithdrawn, GameEnded),
    *(events.RoundStarted, events.EntrantWithdrew, events.RoundEndRequested),
    *(events.TournamentPaused, events.TournamentResumed, events.TournamentEnded),
)

_TABLES = select(*tournament_tables.c["tournament", "game"]).where(
    tournament_tables.c.game == any_(bindparam("ids", type_=ARRAY(ID)))
)
_DUE = select(*tournaments.c["game", "retry_at"]).where(
    (tournaments.c.retry_at <= func.now())
    | (tournaments.c.retry_at.is_(None) & (tournaments.c.due_at <= func.now()))
)
_update = tournaments.update().where(tournaments.c.game == bindparam("id"))
_PUT_OFF = _update.values(retry_at=func.now() + bindparam("wait", type_=Interval))
_RETRIED = _update.where(tournaments.c.retry_at == bindparam("was")).values(retry_at=None)
_UNCOUNT = _update.values(counted=False)


class Runner:
    def __init__(self, service: Tournaments, games: Games) -> None:
        self._service, self._games, self._database = service, games, games.log.database

    def run_in(self, background: Background, sequencer: Sequencer) -> None:
        follower = FeedFollower(self._database, sequencer, "tournaments", _FOLLOWED, self._react)
        background.every(POLL_SECONDS, follower.catch_up)
        background.every(POLL_SECONDS, self._advance_due)

    def advance(self, tournament: str, only: Collection[str] | None = None) -> None:
        """Takes every step that is due: for `only` these tables, or else for all."""
        with in_turn(("tournament", tournament)):
            state = self._service.state(tournament)
            if (due := due_at(state)) is not None and due <= self._database.clock.now():
                _unless_taken(partial(self._service.submit, tournament, StartRound(), CLOCK))
                state, only = self._service.state(tournament), None
        faults = []
        for drawn in paced(state.tables):
            if not drawn.result and (only is None or drawn.game in only):
                try:
                    self._advance_table(tournament, drawn.game)
                except Unavailable:
                    raise
                except Exception as fault:  # the other tables still open and close
                    faults.append(fault)
        if faults:
            raise faults[0]
        if (state := self._service.state(tournament)).status == "ended":
            count_results(self._service, state)

    def look_again(self, tournament: str) -> None:
        """After a rebuild, since a wrong row may have hidden a result, or a step from a worker."""
        state = self._service.state(tournament)
        playing = (drawn for drawn in state.tables if not drawn.result)
        if state.status == "ended":
            self._database.run(_UNCOUNT, {"id": tournament})
            count_results(self._service, state)
        elif any(table_step(state, drawn, self.table_state(drawn.game)) for drawn in playing):
            self._database.run(_PUT_OFF, {"id": tournament, "wait": timedelta()})

    def table_state(self, game: str) -> State | None:
        """None if the table has yet to be opened."""
        try:
            return self._games.state(game)
        except Problem as problem:
            if problem.details.code == "not_found":
                return None
            raise

    def _advance_table(self, tournament: str, game: str) -> None:
        with in_turn(("table", game)):
            for _ in range(MOST_RACES):
                state = self._service.state(tournament)
                drawn = state.table_with_game(game)
                if not (step := drawn and table_step(state, drawn, self.table_state(game))):
                    return
                refusal = _unless_taken(partial(self._take, state, step))
            raise RuntimeError(f"Table {game} keeps refusing its next step.") from refusal

    def _take(self, state: Tournament, step: Step) -> None:
        if isinstance(step, OpenTable):
            self._games.open(step.game, step.command)
        elif isinstance(step, TellTable):
            self._games.submit(step.game, lambda _: Intent(step.command, HOST))
        else:
            self._service.submit(state.id, step.command, CLOCK)

    def _react(self, streams: list[str]) -> None:
        tables = defaultdict(set)
        for tournament, game in self._database.read(_TABLES, ids=streams):
            tables[tournament].add(game)
        changed = set(filter(is_tournament, streams))
        for tournament in changed | tables.keys():
            self._try(tournament, None if tournament in changed else tables[tournament])

    def _advance_due(self) -> None:
        for tournament, retry_at in self._database.read(_DUE):
            if self._try(tournament, None) and retry_at:
                self._database.run(_RETRIED, {"id": tournament, "was": retry_at})

    def _try(self, tournament: str, only: Collection[str] | None) -> bool:
        try:
            host = self._service.state(tournament).terms.host
            work_for(partial(QuotaKey, host, tournament, None))
            self.advance(tournament, only)
        except Unavailable:
            raise
        except Exception as fault:
            if not (isinstance(fault, Problem) and fault.details.code == "not_found"):  # deleted
                log_fault(fault)
            self._database.run(_PUT_OFF, {"id": tournament, "wait": AFTER_A_FAULT})
            return False
        return True


def _unless_taken(step: Callable[[], object]) -> Problem | None:
    """A refusal means that another worker has taken the step."""
    try:
        step()
    except Problem as refusal:
        return refusal
    return None
