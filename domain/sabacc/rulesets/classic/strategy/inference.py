"""What announced totals, a call and a shift tell of a classic hand."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import combinations

from sabacc.events.base import Event
from sabacc.model.cards import Cards
from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.rulesets.classic.calling import steps_after_call
from sabacc.rulesets.classic.events import Progress, TotalAnnounced, progress
from sabacc.rulesets.classic.ranking import ClassicRanking
from sabacc.rulesets.classic.shifts import TRIGGERS
from sabacc.rulesets.classic.style import TurnStyle
from sabacc.rulesets.house.rounds.schedule import position_of, steps_of
from sabacc.strategy.inference import Inference


class ClassicInference(Inference):
    def __init__(
        self, deck: Cards, style: TurnStyle, ranking_in: Callable[[State], ClassicRanking]
    ) -> None:
        self._deck, self._style, self._ranking_in = deck, style, ranking_in
        if style.rounds_expected > 1:  # with several rounds, the present cards say less
            self.plays_for_one_deal = 2

    def announced(self, state: State, event: Event) -> dict[int, Sequence[Cards]]:
        if not isinstance(event, TotalAnnounced):
            return {}
        return {event.seat: _deals_by_total(self._ranking_in(state), self._deck)[event.total]}

    def announced_in(self, state: State) -> dict[int, Sequence[Cards]]:
        """A total holds until the dice are rolled or its seat has had a turn to draw."""
        hand, so_far = state.live_hand, progress(state)
        if not so_far.announced or hand.round > 1 or hand.dice or so_far.caller is not None:
            return {}
        steps = steps_of(state.options, "round")
        if hand.round and "drawing" in steps[: position_of(state.options, hand.step)]:
            return {}
        unchanged = hand.live
        if state.phase == "drawing":
            unchanged = unchanged[unchanged.index(state.turn or 0) + 1 :]
        deals = _deals_by_total(self._ranking_in(state), self._deck)
        return {seat: deals[so_far.announced[seat]] for seat in unchanged}

    def signs(self, state: State, seat: int) -> Hashable:
        dice = state.live_hand.dice
        shifted = bool(dice) and TRIGGERS[state.options["shift_trigger"]].strikes(dice)
        return shifted, progress(state).caller == seat

    def resumed(self, state: State, view: View) -> State:
        totals = {seat.seat: seat.details.get("announced") for seat in view.seats}
        announced = {seat: total for seat, total in totals.items() if total is not None}
        caller, called_at = view.details["caller"], None
        legal = {action["type"] for action in view.legal_actions}
        if caller is not None:
            called_at, rest = state.live_hand.step, steps_after_call(view.options)
            if view.phase in rest and "draw" not in legal:
                called_at -= rest.index(view.phase) + 1
        if self._style.long_turns and view.phase == "drawing" and legal:
            made = [("draw", "trade"), ("trade", "draw")]  # each move, and the play that it bars
            state = replace(state, moves=tuple(move for move, bars in made if bars not in legal))
        return state.with_hand(progress=Progress(caller, called_at, announced))


@lru_cache(maxsize=16)
def _deals_by_total(ranking: ClassicRanking, deck: Cards) -> dict[int, list[Cards]]:
    """Totals are announced in the opening, when every seat holds two cards."""
    deals: dict[int, list[Cards]] = defaultdict(list)
    for cards in combinations(deck, 2):
        deals[ranking.rank(cards).total].append(cards)
    return deals
