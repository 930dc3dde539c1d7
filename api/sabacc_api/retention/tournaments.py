"""Deleting or pruning a tournament, always with all its tables."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from sabacc.audit import Export, Unreadable
from sabacc.model.types import replace
from sabacc.play.command import HOST
from sabacc.record.entries import PublicKey, Receipt, receipt_for
from sabacc.tournament.audit import audit_tournament
from sabacc.tournament.export import read_records
from sabacc.tournament.state import Tournament
from sabacc_api.access.tokens import Caller
from sabacc_api.db.tables import tournaments
from sabacc_api.log.appender import MOST_RACES
from sabacc_api.problems import Problem
from sabacc_api.retention.archive_files import Archive, FailedCheck
from sabacc_api.retention.deletion import Deletion, StreamEnd
from sabacc_api.retention.service import DeletedGame, deletable_end
from sabacc_api.scheduling.pacing import heavy_work, paced
from sabacc_api.tournaments.reading import TournamentReaders
from sabacc_api.tournaments.results import count_results
from sabacc_api.tournaments.service import Tournaments


class TournamentRetention:
    table = tournaments

    def __init__(
        self, service: Tournaments, readers: TournamentReaders, deletion: Deletion
    ) -> None:
        self._service, self._readers, self._deletion = service, readers, deletion

    def delete(self, tournament: str, host: Caller) -> DeletedGame:
        with heavy_work():
            for _ in range(MOST_RACES):
                ends = self._ends(self._service.state_for(tournament, host))
                if self._deletion.delete(ends, keep_results=False):
                    return DeletedGame(tournament, ends[0].receipt)
        raise Problem("unavailable", "This tournament's tables keep changing. Try again.")

    def archive(self, stream: str, before: datetime) -> Archive | None:
        state = self._service.state(stream)
        if state.status != "ended" or self._service.time_of(state, state.seq) >= before:
            return None
        ends, trusted = self._ends(state), self._service.signing_keys.public()
        count_results(self._service, state)  # which a leaderboard then keeps
        export = partial(self._readers.export, state, Caller(HOST, state.terms.host))
        check = partial(_check, trusted, [end.receipt for end in ends])
        return Archive(ends, export, check, ".jsonl")

    def _ends(self, state: Tournament) -> list[StreamEnd]:
        """The tournament's own comes first."""
        if state.status != "ended":
            raise Problem("conflict", "This tournament has not ended. Send `end` first.")
        host, last = state.terms.host, self._service.entry(state, state.seq)
        ends = [StreamEnd(host, self._service.time_of(state, 1), receipt_for(last))]
        for table in paced(self._readers.tables(state, Caller(HOST, host))):
            if table.state.table.open_disputes:
                cause = f"Its table {table.game} has an open dispute, which must be ruled on first."
                raise Problem("conflict", cause)
            ends.append(deletable_end(table))
        return ends


def _check(trusted: list[PublicKey], ends: list[Receipt], path: Path) -> None:
    with path.open("rb") as file:
        try:
            report = audit_tournament(_for_the_host(read_records(file)), trusted, ends)
        except Unreadable as error:
            raise FailedCheck(str(error)) from None
    if report.findings:
        raise FailedCheck(report.findings[0].message)


def _for_the_host(records: Iterable[Export]) -> Iterator[Export]:
    """The records without the keys that they bring along. Each table must show every card."""
    for number, export in enumerate(records):
        match export.manifest:
            case {"viewer": {"role": role}} if role == "host" or number == 0:
                yield replace(export, keys=())
            case _:
                raise FailedCheck("It does not hold every card.")
