"""The audit of a whole tournament, in one pass over its records."""

from collections.abc import Iterable

from sabacc.audit import Export, Unreadable
from sabacc.audit.findings import Findings
from sabacc.record.entries import PublicKey, Receipt
from sabacc.tournament.audit.account import account
from sabacc.tournament.audit.log_check import LogCheck
from sabacc.tournament.audit.report import TournamentCounts, TournamentReport
from sabacc.tournament.audit.tables_check import TablesCheck, game_of
from sabacc.tournament.chips import chip_account
from sabacc.tournament.export import entrant_holder
from sabacc.tournament.views import standings


def audit_tournament(
    records: Iterable[Export],
    trusted: Iterable[PublicKey] = (),
    receipts: Iterable[Receipt] = (),
    player_keys: Iterable[str] = (),
) -> TournamentReport:
    """Takes the tournament's own record, and then its tables'. Raises Unreadable.

    Each of `player_keys` must be a seat's at some table.
    """
    records, trusted, receipts = iter(records), list(trusted), list(receipts)
    if (own := next(records, None)) is None:
        raise Unreadable("The file is cut off before the tournament's own record.")
    findings, id = Findings(), game_of(own)
    log = LogCheck(findings)
    log.run(own, trusted, [receipt for receipt in receipts if receipt.game == id])
    tables = TablesCheck(findings, log, trusted, [one for one in receipts if one.game != id])
    for table in records:
        tables.feed(table)
    tables.finish()
    for key in sorted(set(player_keys) - tables.seat_keys):
        findings.fail("signatures", log.chain.last_seq, f"No seat at any table has the key {key}.")

    tables.counts.update(events=len(own.events), replaced_seeds=log.replaced_seeds)
    holders = own.holders_names()
    names = {e.number: holders.get(entrant_holder(e.number), "") for e in log.state.entrants}
    sound = log.following and not findings.failures
    return TournamentReport(
        verdict=findings.verdict(),
        checks=findings.checks(),
        findings=findings.in_order(),
        reasons=findings.standing_reasons(),
        tournament=id,
        last_seq=log.chain.last_seq,
        counts=TournamentCounts(**tables.counts),
        account=tuple(account(log, names, tables.removed_by_host)) if sound else (),
        chips=chip_account(log.state) if sound else None,
        standings=standings(log.state, names) if sound else (),
    )
