"""Judging classic hands that were played with real cards."""

from collections.abc import Iterable, Mapping

from sabacc.events.base import Event
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.play.settlement_rules import ByCardsAlone, PostedHand
from sabacc.rulesets.classic.events import HandCalled, Progress, progress


class ClassicSettlement(ByCardsAlone):
    def announcements(self, laid_out: State) -> Iterable[Event]:
        caller = progress(laid_out).caller
        return () if caller is None else (HandCalled(caller),)

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, PostedHand],
        top: PostedHand,
        caller: int | None,
        terms: NoTerms,
    ) -> State:
        if caller is not None and state.options["call_from_round"] is not None:
            if (
                state.live_hand.seats[caller].folded
                and "betting" not in state.options["after_call"]
            ):
                cause = "No betting follows a call, so the caller cannot have folded."
                raise Invalid("caller", cause)
            state, caller = state.with_hand(progress=Progress(caller)), None
        return super().lay_out(state, hands, top, caller, terms)
