"""The part of a Coruscant Shift hand that a view gives as its `details`."""

from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.rulesets.coruscant.ranking import Target
from sabacc.strategy.inference import Inference


class CoruscantInference(Inference):
    def resumed(self, state: State, view: View) -> State:
        return state.with_hand(progress=Target(view.details["target"], view.details["suit"]))
