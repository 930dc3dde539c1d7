"""The host's change of options (HOU-27)."""

from sabacc.commands.base import TableCommand
from sabacc.events.options import OptionsChanged
from sabacc.model.refusal import Invalid, Refusal, illegal
from sabacc.model.table import Table
from sabacc.model.types import OptionsJson
from sabacc.play.command import HOST
from sabacc.play.context import DecisionContext
from sabacc.play.game_end import check_ends
from sabacc.play.option_changes import checked_change, checked_levels
from sabacc.play.rules import Rules


class ChangeOptions(TableCommand, frozen=True, tag="change_options"):
    """Change these options from the next deal on. Any others keep their values, or follow."""

    SENDERS = (HOST,)

    options: OptionsJson

    @classmethod
    def ruled_out(cls, rules: Rules, table: Table) -> Refusal | None:
        if table.settings.tournament:
            return illegal("TRN-3", "The tournament's levels set this table's options")
        if table.standing_hands and rules.options_fixed:
            return illegal("HOU-27", f"Once {rules.title} starts, its options are fixed")
        return None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table, version = context.state.table, context.state.rules_version
        if refusal := self.ruled_out(rules, table):
            return refusal
        before = rules.next_options(table)
        after = checked_change(rules, before, self.options, table.standing_hands > 0, version)
        check_ends(table.settings.ends, after)
        levels = table.later_levels
        try:
            checked_levels(rules, after, levels, version)
        except Invalid as invalid:
            _, index, field = invalid.field.split(".", 2)
            level = f"the level from {levels[int(index)].start}"
            message = f"This would make {level} invalid (HOU-28). At {field}: {invalid.message}"
            return Refusal("invalid", message, "HOU-28", "options")
        context.emit(OptionsChanged(rules.id, tuple(sorted(self.options)), after))
        rules.options_changed(context, before)
        return None
