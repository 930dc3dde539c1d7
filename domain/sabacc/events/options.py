"""A change to the game's options."""

import json
from collections.abc import Iterable

from sabacc.events.base import TableEvent
from sabacc.events.narrator import Narrator, listed
from sabacc.model.options import Options
from sabacc.model.state import State
from sabacc.model.types import OptionsJson, RuleSetId, replace

LONGEST_VALUE = 60  # in characters; prose does not spell out a longer one


class OptionsChanged(TableEvent, frozen=True, tag="options_changed"):
    """The host changes the options that are `named`. `options` are those of the next deal.

    They include any level that was due by then.
    """

    ruleset: RuleSetId
    named: tuple[str, ...]
    options: OptionsJson

    def apply(self, state: State) -> State:
        if self._makes_a_knock_out(state) and not state.predates(2):  # HOU-30
            state = state.with_table(settings=replace(state.table.settings, wait_for_invited=True))
        if state.table.settings.real_cards and (merged := state.table.due_levels):
            state = state.with_table(merged_level=merged[-1])
        return state.with_table(changed_options=self.options, levels=state.table.later_levels)

    def _makes_a_knock_out(self, state: State) -> bool:
        before = state.table.changed_options or state.table.settings.options
        ends = self.options.get("game_ends")
        return "game_ends" in self.named and ends == "one_left" != before.get("game_ends")

    def tell(self, narrator: Narrator) -> str:
        return f"From the next hand, the host sets {settings_in_words(self.options, self.named)}."


def settings_in_words(options: Options, names: Iterable[str]) -> str:
    """Such as "big blind to 20 and all in to never"."""
    return listed(_setting(name.replace("_", " "), options[name]) for name in sorted(names))


def _setting(name: str, value: object) -> str:
    if isinstance(value, str):
        return f"{name} to {value.replace('_', ' ')}"
    if type(value) is int:
        return f"{name} to {value:,}"
    text = json.dumps(value, sort_keys=True)
    return f"{name} to {text}" if len(text) <= LONGEST_VALUE else f"{name} anew"
