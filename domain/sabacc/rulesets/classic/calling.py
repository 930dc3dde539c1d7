"""Calling the hand, on a drawing turn (CLS-15) or in a step of its own (HOU-3)."""

from collections.abc import Iterable

from sabacc.events.narrator import Narrator
from sabacc.model.options import Options
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase
from sabacc.rulesets.classic.events import HandCalled, SeatPassed, progress


class CallHand(Play, frozen=True, tag="call_hand"):
    """Call the hand, to bring on the showdown."""

    def label(self, narrator: Narrator) -> str:
        return "Call the hand"


class Pass(Play, frozen=True, tag="pass"):
    """In a calling step, leave the hand uncalled."""


class Calling(Phase):
    name = "calling"

    def next_seat(self, state: State) -> int | None:
        return super().next_seat(state) if progress(state).caller is None else None

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return Pass(), CallHand()

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if isinstance(play, Pass | CallHand):
            return None
        return illegal("HOU-3", "This is a calling turn: call the hand or pass")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        context.emit(HandCalled(seat) if isinstance(play, CallHand) else SeatPassed(seat))
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Pass()


def calls_allowed(options: Options, round: int) -> bool:
    return options["call_from_round"] is not None and round >= options["call_from_round"]


def steps_after_call(options: Options) -> list[str]:
    """The steps between the one in which the hand is called and the showdown (HOU-4)."""
    steps = [step for step in options["after_call"] if step != "finish_drawing"]
    return ["drawing" if step == "last_trade" else step for step in steps]


def drawing_call_refusal(state: State) -> Refusal | None:
    """Why the seat on a drawing turn may not call the hand."""
    first_round = state.options["call_from_round"]
    if first_round is None:
        return illegal("CLS-15", "Nobody calls the hand in this game")
    if "calling" in state.options["round"]:
        return illegal("HOU-3", "The hand is called in the calling step, not on a drawing turn")
    if state.live_hand.round < first_round:
        return illegal("CLS-15", f"The hand can be called from round {first_round} on")
    if progress(state).caller is not None:
        return illegal("CLS-15", "The hand has already been called")
    if "draw" in state.moves:
        return illegal("CLS-15", "You cannot call the hand in a turn in which you took a card")
    if "discard" in state.moves:
        return illegal("HOU-8", "You cannot call the hand in a turn in which you discarded")
    return None
