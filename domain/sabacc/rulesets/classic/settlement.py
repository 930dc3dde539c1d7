"""Judging classic hands that were played with real cards."""

from collections.abc import Callable, Mapping

from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import NoTerms, Rank
from sabacc.model.state import State
from sabacc.play.rules import Rules
from sabacc.play.settlement_rules import ByCardsAlone, PostedHand
from sabacc.rulesets.classic.events import Progress


class ClassicSettlement(ByCardsAlone):
    def __init__(
        self,
        rules: Rules,
        hand_sizes: range,
        rank: Callable[[Cards, Options], Rank],
        has_calls: bool,
    ) -> None:
        super().__init__(rules, hand_sizes, rank)
        self.has_calls = has_calls

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, PostedHand],
        top: PostedHand,
        caller: int | None,
        terms: NoTerms,
    ) -> State:
        if self.has_calls:
            state, caller = state.with_hand(progress=Progress(caller)), None
        return super().lay_out(state, hands, top, caller, terms)
