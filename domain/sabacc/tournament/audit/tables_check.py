"""Each table of a tournament: its own audit, and that it began and ended as the tournament says."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from sabacc import engine
from sabacc.audit import Auditor, Export
from sabacc.audit.findings import Findings, quoted
from sabacc.audit.report import Check
from sabacc.commands.seats import RemovePlayer
from sabacc.events.game import GameCreated
from sabacc.model.state import BLANK, State
from sabacc.play.command import HOST, CommandEnvelope
from sabacc.record.codec import read_event
from sabacc.record.entries import Entry, PublicKey, Receipt
from sabacc.tournament.audit.log_check import LogCheck
from sabacc.tournament.state import DrawnTable, TableResult, Tournament
from sabacc.tournament.steps import creation, result_of


class _Expected(NamedTuple):
    state: Tournament  # as the round was drawn
    table: DrawnTable
    closed_at: int | None

    @property
    def name(self) -> str:
        return f"Round {self.state.round}, table {self.table.number} (game {self.table.game})"

    @property
    def drawn_at(self) -> int:
        return self.table.cites.seq if self.table.cites else 0


class _Mismatch(Exception):
    def __init__(self, check: Check, problem: str) -> None:
        self.check, self.problem = check, problem


class TablesCheck:
    """Feed it each table's record, in any order. It keeps none of them."""

    def __init__(
        self,
        findings: Findings,
        log: LogCheck,
        trusted: Sequence[PublicKey],
        receipts: list[Receipt],
    ) -> None:
        self.findings, self.log, self.trusted, self.receipts = findings, log, trusted, receipts
        self.counts = Counter[str]()
        self.seat_keys: set[str | None] = set()
        self.removed_by_host: set[int] = set()  # entrants
        self.waiting = {
            table.game: _Expected(played.drawn, table, log.closed_at.get(table.game))
            for played in log.rounds
            for table in played.latest.tables
        }

    def feed(self, export: Export) -> None:
        game = game_of(export)
        expected = self.waiting.pop(game or "", None)
        receipts = [receipt for receipt in self.receipts if receipt.game == game]
        self.receipts = [receipt for receipt in self.receipts if receipt.game != game]
        auditor = Auditor(self.trusted, receipts=receipts, export=export)
        for entry in export.events:
            auditor.feed(entry)
        report = auditor.report()
        self.counts["tables"] += 1
        for kind in ("events", "hands", "voided_hands", "replaced_seeds"):
            self.counts[kind] += getattr(report.counts, kind)
        self.seat_keys.update(seat.public_key for seat in report.seats)

        name = expected.name if expected else f"Game {quoted(game)}"
        seq = expected.drawn_at if expected else self.log.chain.last_seq
        for finding in report.findings:
            self.findings.fail(finding.check, seq, f"{name}: {finding.message}")
        for reason in report.reasons:
            if all(reason.message != known.message for known in self.findings.reasons.values()):
                self.findings.skip("table", seq, f"{name}: {reason.message}", reason.check)
        if expected is None:
            if self.log.following:
                problem = "the tournament drew no such table, or the file has it twice"
                self.findings.fail("chain", seq, f"{name}: {problem}.")
        elif report.hand is not None:
            self.findings.fail("chain", seq, f"{name}: the file has only one of its hands.")
        elif report.verdict != "failed":
            # A record that a later release wrote has been reported as not checked.
            followed = auditor.state.seq == len(export.events)
            self._compare(expected, export, auditor.state if followed else None)

    def finish(self) -> None:
        for expected in self.waiting.values():
            if expected.closed_at:
                message = f"{expected.name} has ended, but the file leaves it out."
                self.findings.fail("chain", expected.closed_at, message)
            else:
                message = f"{expected.name} is not in the file. It may not have opened yet."
                self.findings.skip("unopened", expected.drawn_at, message, "chain")
        for receipt in self.receipts:
            message = f"A receipt is from the game {quoted(receipt.game)}, which the file lacks."
            self.findings.fail("signatures", self.log.chain.last_seq, message)

    def _compare(self, expected: _Expected, export: Export, end: State | None) -> None:
        seq, result = expected.drawn_at, expected.table.result
        try:
            if end:
                _check_opening(expected, msgspec.json.decode(export.events[0]))
            if result and expected.closed_at:
                seq = expected.closed_at
                _check_citation(result, export)
                if end:
                    _check_result(result, end)
                    self._note_removals(expected.table, export)
        except _Mismatch as wrong:
            self.findings.fail(wrong.check, seq, f"{expected.name}: {wrong.problem}.")

    def _note_removals(self, table: DrawnTable, export: Export) -> None:
        # When an entrant withdraws, the server empties its seat in the host's name.
        withdrew = {n for n in table.entrants if self.log.state.entrant(n).out == "withdrew"}
        if unexplained := withdrew - self.log.withdrew_themselves:
            self.removed_by_host |= unexplained & {table.entrants[n] for n in _removed(export)}


class _Named(msgspec.Struct):
    game: str


def game_of(export: Export) -> str | None:
    """The id in a record's first event."""
    try:
        return msgspec.json.decode(export.events[0], type=_Named).game
    except (IndexError, msgspec.ValidationError):
        return None


def _removed(export: Export) -> Iterator[int]:
    """The seats whose players the host told to leave."""
    for entry in map(msgspec.json.decode, export.events):
        if entry.get("command", {}).get("type") == RemovePlayer.kind():
            yield entry["data"]["seat"]


def _check_opening(expected: _Expected, first: Entry) -> None:
    created, terms = read_event(first), expected.state.terms
    if not isinstance(created, GameCreated) or created.rules_version < terms.rules_version:
        raise _Mismatch("rules", "it is not created under the tournament's version of the rules")
    command = creation(expected.state, expected.table)
    decision = engine.decide(
        BLANK, CommandEnvelope(command, HOST, 0, rules_version=created.rules_version)
    )
    if not isinstance(decision, engine.Decision):
        raise _Mismatch("rules", f"the tournament could not have opened it: {decision.message}")
    wanted = decision.events[0].apply(BLANK).table
    if created.table.settings.tournament != wanted.settings.tournament:
        raise _Mismatch("chain", "its first event does not cite the event that drew it")
    stacks = [seat.stack for seat in created.table.seats]
    if stacks != list(expected.table.stacks):
        problem = f"its players should sit down with {list(expected.table.stacks)}, not {stacks}"
        raise _Mismatch("chips", problem)
    for should_be, found in ((wanted.settings, created.table.settings), (wanted, created.table)):
        for name in should_be.__struct_fields__:
            if getattr(should_be, name) != getattr(found, name):
                raise _Mismatch("rules", f"it opens with other {name} than the tournament's")


def _check_citation(result: TableResult, export: Export) -> None:
    from_cited = (msgspec.json.decode(entry) for entry in export.events[result.seq - 1 :])
    if next(from_cited, {"hash": None})["hash"] != result.hash:
        problem = f"the tournament cites {quoted(result.hash)} at its event {result.seq}"
        raise _Mismatch("chain", f"{problem}, so this is not the game that was played there")
    if any(entry["type"] == "game_ended" for entry in from_cited):
        raise _Mismatch("rules", "the tournament closed it before it had ended")


def _check_result(result: TableResult, end: State) -> None:
    if end.table.status != "ended":
        raise _Mismatch("rules", "the tournament closed it before it had ended")
    played = result_of(end.table, result.seq, result.hash)
    stacks, recorded = ([seat.stack for seat in each.seats] for each in (played, result))
    if stacks != recorded:
        problem = f"its players stood up with {stacks}, but the tournament records {recorded}"
        raise _Mismatch("chips", problem)
    if played != result:
        raise _Mismatch("rules", "the tournament misstates its length, or who went out when")
