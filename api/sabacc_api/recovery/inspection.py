"""Auditing a game as the database holds it, with every secret open."""

from collections.abc import Callable, Iterator

from sabacc.audit import Report, audit_entries
from sabacc.model.state import State
from sabacc.record.entries import PublicKey
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.feed.mending import unreadable_items
from sabacc_api.log.event_log import EventLog, Stored
from sabacc_api.log.projection import StreamType
from sabacc_api.log.rebuilding import tables_with_strays, wrong_tables
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import Unavailable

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


class DerivedTables:
    """Checks them against the log. That takes scratch rows, so a read-only database cannot."""

    def __init__(self, log: EventLog, stream: StreamType[State], totals: AccountTotals) -> None:
        self._log, self._stream, self._totals = log, stream, totals
        self.unchecked: str | None = None  # why
        self._in_feed = {item.game for item in unreadable_items(log.database)}

    def faults_of(self, game: str) -> list[str]:
        if self.unchecked:
            return []
        try:
            tables = wrong_tables(self._log, self._stream, game)
        except Unavailable as error:
            self.unchecked = str(error)
            return []
        except DAMAGE:
            return ["(derived rows) The server cannot replay its log."]
        tables += ["feed_items"] if game in self._in_feed else []
        fault = f"(derived rows) Its rows in {', '.join(tables)} do not match its log. {_ADVICE}"
        return [fault] if tables else []

    def other_faults(self) -> list[str]:
        """Those that belong to no one game."""
        strays = tables_with_strays(self._log.database, self._stream)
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
