"""Auditing a game as the database holds it, with every secret open."""

from collections.abc import Callable, Iterator

from sabacc.audit import Report, audit_entries
from sabacc.record.entries import PublicKey
from sabacc_api.store.event_log import EventLog, Stored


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


def _faults(report: Report) -> Iterator[str]:
    if report.findings:
        yield from (f"({finding.check}) {finding.message}" for finding in report.findings)
        return
    # Nothing is hidden here, so only a script can excuse a check.
    for reason in report.reasons:
        if not (report.scripted and reason.check == "shuffle"):
            yield f"({reason.check}) {reason.message}"
