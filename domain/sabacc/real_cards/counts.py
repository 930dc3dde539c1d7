"""A table that reports only its counted chips (REA-4)."""

from typing import Annotated

from msgspec import Meta

from sabacc.events.reports import StacksCounted
from sabacc.model.refusal import Invalid
from sabacc.model.table import Table
from sabacc.model.types import Total, about
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules
from sabacc.real_cards.commands import ReportCommand, why_not_dealt_in


def chips_in_play(table: Table) -> int:
    return table.sabacc_pot + sum(seat.stack for seat in table.seats)


class ReportStacks(ReportCommand, frozen=True, kw_only=True, tag="report_stacks"):
    """Report the chips as counted, at a table with real cards. It is one hand, with no winner."""

    stacks: Annotated[
        tuple[Total, ...], Meta(max_length=8), about("One for each of the view's `seats`.")
    ]
    sabacc_pot: Total = 0

    def record(self, rules: Rules, context: DecisionContext) -> None:
        table = context.state.table
        if len(self.stacks) != len(table.seats):
            message = f"Give a stack for each of {len(table.seats)} seats, not {len(self.stacks)}."
            raise Invalid("stacks", message)
        if self.sabacc_pot and "sabacc_ante" not in table.settings.options:
            raise Invalid("sabacc_pot", f"{rules.title} has no sabacc pot.")
        changed = [n for n, seat in enumerate(table.seats) if seat.stack != self.stacks[n]]
        for seat in changed:
            if cause := why_not_dealt_in(rules, table, seat):
                message = f"Must still be {table.seats[seat].stack:,}. {cause}"
                raise Invalid(f"stacks.{seat}", message)
        self._check_sum(rules, chips_in_play(table))
        seats = sorted({*rules.dealt_in(table), *changed})
        self.begin(rules, context, seats if len(seats) > 1 else rules.with_chips(table), None)
        context.emit(StacksCounted(self.stacks, self.sabacc_pot))
        context.end_hand("counted", "REA-4")

    def _check_sum(self, rules: Rules, in_play: int) -> None:
        extra = sum(self.stacks) + self.sabacc_pot - in_play
        if extra > 0 or (extra < 0 and not rules.chips_leave_play):
            counted = "stacks and the sabacc pot" if self.sabacc_pot else "stacks"
            off = f"{extra:,} over" if extra > 0 else f"{-extra:,} short of"
            raise Invalid("stacks", f"The {counted} are {off} the {in_play:,} in play (REA-4).")
