"""Auditing a game or a tournament as the database holds it, with every secret open."""

from collections.abc import Callable, Iterator
from typing import Any

from sabacc.audit import Report, audit_entries
from sabacc.model.state import State
from sabacc.play.command import HOST
from sabacc.record.entries import PublicKey
from sabacc_api.access.tokens import Caller
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.feed.mending import has_stray_items, wrong_items
from sabacc_api.log.event_log import EventLog, Stored
from sabacc_api.log.projection import StreamType
from sabacc_api.log.rebuilding import tables_with_strays, wrong_tables
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.parts import Parts
from sabacc_api.pool_jobs import audit_tournament_export
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.tournaments.projections import TOURNAMENT_STREAM
from sabacc_api.tournaments.reading import TournamentReaders
from sabacc_api.tournaments.results import is_miscounted
from sabacc_api.tournaments.service import Tournaments

_ADVICE = "Run `sabacc rebuild`."


def inspect_game(
    log: EventLog, stored: Stored, trusted: list[PublicKey], each: Callable[[], object]
) -> tuple[Report, list[str]]:
    """The report, and a line for each fault. `each` is called for every event."""

    def bodies() -> Iterator[bytes]:
        for body in log.bodies(stored.game, 1, stored.last_seq):
            each()
            yield body.encode()

    end = max(stored.last_seq, stored.last_known_seq)
    report = audit_entries(bodies(), trusted, game=stored.game, last_seq=end, stored=True)
    return report, list(_faults(report))


def inspect_tournament(parts: Parts, stored: Stored, trusted: list[PublicKey]) -> list[str]:
    """A line for each fault in its own log, in a table's, or between them."""
    if stored.last_known_seq > stored.last_seq:
        return [f"(chain) Its log ends at event {stored.last_seq}, but it had later ones."]
    try:
        state = parts[Tournaments].state(stored.game)
        export = parts[TournamentReaders].export(state, Caller(HOST, state.terms.host))
        report = audit_tournament_export(export, trusted)
    except Problem as problem:
        if problem.details.code != "not_found":
            raise
        return ["(chain) The log of one of its tables is missing."]
    except DAMAGE as damage:
        return [f"(chain) Its record cannot be read: {damage}"]
    faults = [f"({finding.check}) {finding.message}" for finding in report.findings]
    if not faults and is_miscounted(parts[Tournaments], state):
        return [f"(derived rows) Its results on the leaderboards do not match its log. {_ADVICE}"]
    return faults


class DerivedTables:
    """Checks them against the log. That takes scratch rows, so a read-only database cannot."""

    def __init__(self, log: EventLog, stream: StreamType[State], totals: AccountTotals) -> None:
        self._log, self._stream, self._totals = log, stream, totals
        self.unchecked: str | None = None  # why

    def faults_of(self, game: str) -> list[str]:
        if self.unchecked:
            return []
        stream: StreamType[Any] = TOURNAMENT_STREAM if is_tournament(game) else self._stream
        try:
            tables = wrong_tables(self._log, stream, game)
            tables += ["feed_items"] if wrong_items(self._log, stream, game) else []
        except Unavailable as error:
            self.unchecked = str(error)
            return []
        except DAMAGE:
            return ["(derived rows) The server cannot replay its log."]
        fault = f"(derived rows) Its rows in {', '.join(tables)} do not match its log. {_ADVICE}"
        return [fault] if tables else []

    def other_faults(self) -> list[str]:
        """Those that belong to no one game."""
        database = self._log.database
        strays = [
            name
            for each in (self._stream, TOURNAMENT_STREAM)
            for name in tables_with_strays(database, each)
        ]
        strays += ["feed_items"] if has_stray_items(database) else []
        faults = [f"The table {name} has rows of a game with no events." for name in strays]
        if self._totals.are_wrong():
            faults.append("The accounts' totals do not match their games.")
        return [f"{fault} {_ADVICE}" for fault in faults]


def _faults(report: Report) -> Iterator[str]:
    if report.findings:
        yield from (f"({finding.check}) {finding.message}" for finding in report.findings)
        return
    # Nothing is hidden here, so only a script or real cards can excuse a check.
    for reason in report.reasons:
        if not ((report.scripted or report.real_cards) and reason.check == "shuffle"):
            yield f"({reason.check}) {reason.message}"
