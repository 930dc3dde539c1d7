"""What the drawing phases of both families have in common."""

from sabacc.events.narrator import either
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.play.phase import Phase


class DrawingPhase(Phase):
    name = "drawing"

    def wrong_kind_of_play(self, state: State, seat: int, rule: str) -> Refusal:
        """Refuses a play that belongs to another phase, and names those that the seat has."""
        legal = (p for p in self.candidates(state, seat) if not self.refusal(state, seat, p))
        choices = either(dict.fromkeys(play.kind() for play in legal))
        return illegal(rule, f"This is a drawing turn: {choices}")
