"""What a view tells of a Spike hand, beside the cards that lie face up."""

from collections.abc import Hashable

from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.strategy.inference import Inference


class SpikeInference(Inference):
    def signs(self, state: State, seat: int) -> Hashable:
        """Whether the last roll was a shift."""
        return len(set(state.live_hand.dice)) == 1

    def resumed(self, state: State, view: View) -> State:
        return state if view.details.get("peeking") is None else state.with_move("draw")
