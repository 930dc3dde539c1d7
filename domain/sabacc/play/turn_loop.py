"""Moving a game on from one decision to the next."""

from typing import Literal

from sabacc.events.game import HandStarted, carry, seed_secret
from sabacc.events.turns import PhaseStarted, TurnStarted, TurnTimedOut
from sabacc.model.state import BETWEEN_HANDS
from sabacc.model.table import Table
from sabacc.model.types import replace
from sabacc.play.antes import anted_as_dealt
from sabacc.play.betting import charge_fold_fee
from sabacc.play.between_hands import run_between_hands
from sabacc.play.context import DecisionContext
from sabacc.play.game_end import first_to_deal, yet_to_deal
from sabacc.play.knock_out import played_by_server
from sabacc.play.option_changes import with_next_options
from sabacc.play.phase import Phase
from sabacc.play.play_time import read_timer, timer_at
from sabacc.play.pots import pay_last_seat
from sabacc.play.rules import Rules
from sabacc.play.seating import next_seating
from sabacc.play.turn_clock import deadline


def start_hand(rules: Rules, context: DecisionContext) -> None:
    """Deals the next hand, unless a level that has just come due must first put someone out."""
    before = table = context.state.table
    if table.timer:
        table = replace(table, timer=timer_at(table, context.envelope.at))
    seating = next_seating(rules, table)
    if table.timer and (
        not seating or (rules.closed_by(table) and rules.dealt_in(table) != rules.dealt_in(before))
    ):
        read_timer(context)
        return
    begin_hand(rules, context, table, seating)
    open_hand(rules, context)


def begin_hand(rules: Rules, context: DecisionContext, table: Table, seating: list[int]) -> None:
    """Emits the first event of the table's next hand. `seating` ends with the dealer."""
    state, envelope, number = context.state, context.envelope, table.hand + 1
    table = with_next_options(rules, table)
    table = replace(
        table,
        hand=number,
        dealer=seating[-1],
        entropy=(),
        anted=anted_as_dealt(table),
        yet_to_deal=yet_to_deal(table) if table.last_result else first_to_deal(table, seating),
    )
    context.emit(
        HandStarted(
            table=table,
            dealt_in=tuple(seating),
            entropy=state.table.entropy,
            rules_version=state.rules_version,
            secrets=(
                seed_secret(number, state.next_seed),
                *carry(state, number + 1, envelope.seed),
            ),
        )
    )


def open_hand(rules: Rules, context: DecisionContext) -> None:
    """Runs a hand that has just started up to its first turn."""
    rules.open_hand(context)
    _next_phase(rules, context)
    end_turn(rules, context)


def end_turn(rules: Rules, context: DecisionContext) -> None:
    """Runs a live hand on until a seat must decide, or the hand is over."""
    hand, played = context.state.hand, context.state.turn
    if hand is not None and played is not None and hand.seats[played].folded:
        charge_fold_fee(context, played)
    while (hand := context.state.hand) is not None:
        state = context.state
        phase = rules.phases[state.phase]
        alone = len(hand.live) == 1
        seat = None if alone else phase.next_seat(state)
        if seat is not None:
            context.emit(
                TurnStarted(seat, state.phase, deadline(rules, context, state.phase, seat))
            )
            return
        phase.close(context)
        if alone:
            pay_last_seat(context)
        else:
            _next_phase(rules, context)


def play_for(
    rules: Rules, context: DecisionContext, seat: int, cause: Literal["clock", "away"]
) -> None:
    """Plays the whole turn of a seat that timed out or is away (TBL-9)."""
    context.emit(TurnTimedOut(seat, cause))
    phase = rules.phases[context.state.phase]
    while not phase.perform(context, seat, phase.fallback(context, seat)):
        pass
    end_turn(rules, context)


def finish_command(rules: Rules, context: DecisionContext) -> None:
    """Follows every command: runs what waits between hands, and plays for absent seats (TBL-10)."""
    while True:
        if context.state.hand is None:
            run_between_hands(rules, context)
        state = context.state
        if state.turn is None or not played_by_server(state, state.turn):
            return
        if state.phase == BETWEEN_HANDS or state.table.status != "active":
            return
        play_for(rules, context, state.turn, "away")


def _next_phase(rules: Rules, context: DecisionContext) -> None:
    """Runs the rule set's steps until a phase begins or the hand ends."""
    index = context.state.live_hand.step
    while context.state.hand is not None:
        index += 1
        number, step = rules.step(context.state, index)
        if isinstance(step, Phase):
            context.emit(PhaseStarted(step.name, number, index, tuple(step.order(context.state))))
            return
        step(context)
