"""Running a hand by the steps that its options list."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from sabacc.model.options import Options
from sabacc.model.state import State
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Step
from sabacc.play.pots import return_unmatched
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.house import rule_text as house_rule_text
from sabacc.rulesets.house.rounds.schedule import (
    SHOWDOWN,
    has_step,
    position_of,
    split_opening,
    step_at,
)


class PlayedInRounds(RuleSet):
    """A rule set whose hand is an `opening`, and then a `round` up to `max_rounds` times."""

    house_rules = house_rule_text.FOR_CLASSIC_AND_SPIKE

    # By name, the steps in which no seat has a turn. Every other step is one of `phases`.
    automatic_steps: Mapping[str, Callable[[DecisionContext], None]]
    tie_breaks: Callable[[DecisionContext], TieBreaks] = TieBreaks

    def has_betting(self, options: Options) -> bool:
        return has_step(options, "betting")

    def chips_needed(self, options: Options) -> int:
        for_chips = options["hand_ante"] or options["sabacc_ante"] or self.has_betting(options)
        return super().chips_needed(options) if for_chips else 0

    @abstractmethod
    def take_forced_bets(self, context: DecisionContext) -> None:
        """Takes the antes and any blinds, which come before every step (HOU-1)."""

    def open_hand(self, context: DecisionContext) -> None:
        self.take_forced_bets(context)
        for name in split_opening(context.state.options)[0]:
            self.automatic_steps[name](context)

    def step(self, state: State, index: int) -> tuple[int, Step]:
        round, name = step_at(state.options, index)
        return round, self.step_named(name)

    def step_named(self, name: str) -> Step:
        if name == SHOWDOWN:
            return self._last_step
        return self.phases.get(name) or self.automatic_steps[name]

    def details(self, state: State) -> dict[str, Any]:
        """Says which step is being played, where house rules list its phase more than once."""
        hand, options = state.hand, state.options
        if hand is None or options["round" if hand.round else "opening"].count(state.phase) < 2:
            return {}
        return {"step_index": position_of(options, hand.step)}

    def _last_step(self, context: DecisionContext) -> None:
        if self.has_betting(context.state.options):
            return_unmatched(context)  # a call may have come before any betting round (BET-8)
        self.showdown(context, self.tie_breaks(context))
