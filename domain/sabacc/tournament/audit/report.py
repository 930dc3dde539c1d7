"""What the audit of a tournament answers."""

from typing import Annotated, Literal

from sabacc.audit.report import Checks, Finding, Reason
from sabacc.model.types import Value, about
from sabacc.tournament.chips import ChipAccount
from sabacc.tournament.views import EntrantStanding


class TournamentCounts(Value, frozen=True):
    """How much was audited, in the tournament's own log and at its tables."""

    events: int = 0
    tables: int = 0
    hands: int = 0
    voided_hands: int = 0
    replaced_seeds: int = 0


class TournamentReport(Value, frozen=True):
    """Each check covers the tournament's own log and every table, and `shuffle` the draws too.

    The `seq` of a finding or a reason is an event of the tournament's log: for a table, the one
    that drew or closed it. The earliest finding comes first.
    """

    verdict: Literal["verified", "partly_verified", "failed"]
    checks: Checks
    findings: tuple[Finding, ...]
    reasons: tuple[Reason, ...]
    tournament: str | None
    last_seq: int
    counts: TournamentCounts
    account: Annotated[
        tuple[str, ...], about("Where every chip went, in sentences. Empty if the audit failed.")
    ]
    chips: ChipAccount | None
    standings: tuple[EntrantStanding, ...]
