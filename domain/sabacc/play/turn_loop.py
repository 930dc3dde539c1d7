"""Moving a game on from one decision to the next."""

from typing import Literal

from sabacc.events.game import HandStarted, carry, seed_secret
from sabacc.events.turns import PhaseStarted, TurnStarted, TurnTimedOut
from sabacc.model.state import BETWEEN_HANDS, left_of
from sabacc.model.types import replace
from sabacc.play.between_hands import tidy_table
from sabacc.play.context import Flow
from sabacc.play.phase import Phase
from sabacc.play.pots import pay_last_seat
from sabacc.play.turn_clock import deadline


def start_hand(flow: Flow, dealer: int) -> None:
    state, rules, order = flow.state, flow.rules, flow.order
    number = state.table.hand + 1
    flow.emit(
        HandStarted(
            table=replace(state.table, hand=number, dealer=dealer, entropy=()),
            dealt_in=tuple(left_of(dealer, rules.dealt_in(state.table))),
            entropy=state.table.entropy,
            rules_version=order.rules_version or rules.version,
            secrets=(seed_secret(number, state.next_seed), *carry(state, number + 1, order.seed)),
        )
    )
    rules.open_hand(flow)
    _next_phase(flow)
    end_turn(flow)


def end_turn(flow: Flow) -> None:
    """Runs a live hand on until a seat must decide, or the hand is over."""
    while flow.state.hand is not None:
        state = flow.state
        phase = flow.rules.phases[state.phase]
        alone = len(state.play.live) == 1
        seat = None if alone else phase.next_seat(state)
        if seat is not None:
            flow.emit(TurnStarted(seat, state.phase, deadline(flow, state.phase, seat)))
            return
        phase.close(flow)
        if alone:
            pay_last_seat(flow)
        else:
            _next_phase(flow)


def play_for(flow: Flow, seat: int, cause: Literal["clock", "away"]) -> None:
    """Plays out a seat's turn (TBL-9)."""
    flow.emit(TurnTimedOut(seat, cause))
    phase = flow.rules.phases[flow.state.phase]
    while not phase.perform(flow, seat, phase.fallback(flow, seat)):
        pass
    end_turn(flow)


def settle(flow: Flow) -> None:
    """Ends every command: does what is due, and plays for seats that are away (TBL-10)."""
    while True:
        if flow.state.hand is None:
            tidy_table(flow)
        state = flow.state
        if state.turn is None or not state.table.seats[state.turn].away:
            return
        if state.phase == BETWEEN_HANDS or state.table.status != "active":
            return
        play_for(flow, state.turn, "away")


def _next_phase(flow: Flow) -> None:
    index = flow.state.play.step
    while flow.state.hand is not None:
        index += 1
        number, step = flow.rules.step(flow.state, index)
        if isinstance(step, Phase):
            flow.emit(PhaseStarted(step.name, number, index, tuple(step.order(flow.state))))
            return
        step(flow)
