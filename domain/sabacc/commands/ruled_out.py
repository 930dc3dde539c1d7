"""Which table commands a game's rules forbid, so that a client need not offer them."""

from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import AddChips, OpenSeat, SitOut
from sabacc.model.table import Table
from sabacc.model.types import replace
from sabacc.play.rules import Rules

_RESTRICTED = (AddChips, ChangeOptions, OpenSeat, SitOut)


def ruled_out(rules: Rules, table: Table) -> tuple[str, ...]:
    if not (rules.closed_by(table) or rules.stacks_fixed_by or rules.options_fixed):
        return ()  # as at most tables, whose views are spared the checks
    return tuple([command.kind() for command in _RESTRICTED if command.ruled_out(rules, table)])


def ruled_out_by_deal(rules: Rules, table: Table) -> tuple[str, ...]:
    """Those that the first deal will add, while it is still to come."""
    if table.has_begun:
        return ()
    settings = replace(table.settings, options=rules.next_options(table))
    now, after = (
        ruled_out(rules, table),
        ruled_out(rules, replace(table, hand=table.hand + 1, settings=settings)),
    )
    return tuple([name for name in after if name not in now])
