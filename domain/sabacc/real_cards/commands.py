"""What every report does, and withdrawing one (REA-1, REA-5)."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Final

from msgspec import Meta

from sabacc.commands.base import TableCommand
from sabacc.events.reports import ReportWithdrawn, without_last_report
from sabacc.model import timestamps
from sabacc.model.refusal import Invalid, Refusal, conflict, illegal
from sabacc.model.state import left_of
from sabacc.model.table import MOST_WITHDRAWABLE, MOST_WITHDRAWN, StandingReport, Table
from sabacc.model.types import HandNumber, about, replace
from sabacc.play.command import HOST, REFEREE, SEAT
from sabacc.play.context import DecisionContext
from sabacc.play.option_changes import with_next_options
from sabacc.play.play_time import read_timer
from sabacc.play.rules import Rules
from sabacc.play.seating import next_seating
from sabacc.play.turn_loop import begin_hand

DAY_MS: Final = 86_400_000

PlayedAt = Annotated[str, Meta(max_length=40, examples=["2026-05-04T20:15:00Z"])]

_DEALT_HERE: Final = illegal("REA-1", "The server deals this game, so it takes no reports")


class ReportCommand(TableCommand, frozen=True):
    """One hand of a game with real cards. All that it says is public."""

    SENDERS = (SEAT, HOST, REFEREE)

    hand: Annotated[HandNumber, about("The view's `real_cards.next_hand`.")]
    played_at: Annotated[
        PlayedAt | None,
        about("When it was played, for a night that is typed up later. With no zone it is UTC."),
    ] = None

    def record(self, rules: Rules, context: DecisionContext) -> None:
        """Calls `begin`, and emits the hand up to its end. Raises Invalid."""
        raise NotImplementedError

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table = context.state.table
        if not table.settings.real_cards:
            return _DEALT_HERE
        if self.hand != table.hand + 1:
            taken = f"Hand {self.hand} has already been reported. " * (self.hand <= table.hand)
            return conflict(f"{taken}The next hand is number {table.hand + 1}.")
        if table.end_due:
            advice = "The game's end is due, so the host ends it or withdraws the last report"
            return illegal("REA-5", advice)
        if len(rules.with_chips(table)) < 2:
            return illegal("TBL-5", "A hand needs two seats that can be dealt in")
        self.record(rules, context)
        played = self._played(context)
        read_timer(context, None if played is None else min(played, context.envelope.at))
        return None

    def begin(
        self, rules: Rules, context: DecisionContext, seats: Sequence[int], dealer: int | None
    ) -> None:
        """Starts the hand among these seats. Its first event keeps what a withdrawal restores."""
        table, by, played = context.state.table, context.envelope.by, self._played(context)
        report = StandingReport(
            hand=self.hand,
            seat=by if isinstance(by, int) else None,
            played_at=None if played is None else timestamps.to_text(played),
            last_result=table.last_result,
            sabacc_pot=table.sabacc_pot,
            anted=table.anted,
            yet_to_deal=table.yet_to_deal,
            places=len(table.places),
            played_ms=table.level_ms,
            levels=table.due_levels,
            replaced_options=with_next_options(rules, table).replaced_options,
            took_host_change=table.changed_options is not None,
        )
        dealer = next_seating(rules, table, seats)[-1] if dealer is None else dealer
        reports = (*table.reports, report)[-MOST_WITHDRAWABLE:]
        begin_hand(rules, context, replace(table, reports=reports), left_of(dealer, seats))

    def _played(self, context: DecisionContext) -> int | None:
        if self.played_at is None:
            return None
        try:
            moment = datetime.fromisoformat(self.played_at.strip().upper())
        except ValueError:
            raise Invalid("played_at", "Must be a time such as 2026-05-04T20:15:00Z.") from None
        played = timestamps.from_datetime(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
        # A local time with no zone can be some hours ahead of UTC.
        if not 0 <= played <= context.envelope.at + DAY_MS:
            raise Invalid("played_at", "Must not be in the future, or before 1970.")
        return played


def why_not_dealt_in(rules: Rules, table: Table, seat: int) -> str | None:
    """Why the seat cannot have played the next hand. One that sits out may still have."""
    if seat >= len(table.seats):
        return f"This table has seats 0 to {len(table.seats) - 1}."
    if table.seats[seat].player is None:
        return f"Nobody sits in seat {seat}."
    if (rule := rules.closed_by(table)) and seat not in rules.dealt_in(table):
        return f"Seat {seat} is out of the game ({rule})."
    if seat not in rules.with_chips(table):
        return f"Seat {seat} has {table.seats[seat].stack:,}, too little to be dealt in (TBL-5)."
    return None


class WithdrawReport(TableCommand, frozen=True, tag="withdraw_report"):
    """Undo the latest report that stands. Both stay in the log, and its number is not reused."""

    SENDERS = (HOST, REFEREE)

    hand: Annotated[HandNumber, about("The view's `real_cards.standing.hand`.")]

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table, result = context.state.table, context.state.table.last_result
        if not table.settings.real_cards:
            return _DEALT_HERE
        if result is None:
            return conflict("No report stands.")
        if self.hand != result.hand:
            return conflict(f"The latest report that stands is that of hand {result.hand}.")
        if not table.reports or len(table.withdrawn) >= MOST_WITHDRAWN:
            limits = f"{MOST_WITHDRAWABLE} latest reports, and {MOST_WITHDRAWN} in all"
            return illegal("REA-5", f"A game can withdraw only its {limits}. Open a dispute")
        stacks = [seat.stack for seat in table.seats]
        for seat in result.dealt_in:
            stacks[seat] -= result.net[seat]
            if not table.seats[seat].held_in(result.hand):
                cause = f"The player of seat {seat} has left since that hand"
            elif stacks[seat] < 0:
                cause = f"Seat {seat} no longer has the {result.net[seat]:,} that it won"
            else:
                continue
            return illegal("REA-5", f"{cause}. Open a dispute instead")
        before = without_last_report(table)
        if before.merged_level and not before.is_due(before.merged_level):
            cause = f"The options were changed after the level from {before.merged_level.start}"
            return illegal("REA-5", f"{cause} came due. Open a dispute instead")
        report = table.reports[-1]
        standing = report.last_result.hand if report.last_result else None
        context.emit(ReportWithdrawn(self.hand, tuple(stacks), report.sabacc_pot, standing))
        return None
