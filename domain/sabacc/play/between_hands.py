"""The changes that wait for a hand to end, and the choice of the next dealer."""

from sabacc.events.disputes import TransferSettled
from sabacc.events.reports import EndReached
from sabacc.events.seats import ChipsAdded, PlayerLeft
from sabacc.events.turns import GamePaused, TurnStarted
from sabacc.model.state import BETWEEN_HANDS
from sabacc.play.context import DecisionContext
from sabacc.play.game_end import end_game, ends_by_rule
from sabacc.play.knock_out import knock_out, leavers
from sabacc.play.play_time import read_timer
from sabacc.play.rules import Rules
from sabacc.play.seating import next_seating
from sabacc.play.turn_clock import deadline


def run_between_hands(rules: Rules, context: DecisionContext) -> None:
    """Adds chips, pays rulings, lets players leave, then offers the deal or ends the game.

    It emits nothing if nothing is waiting, so it can follow every command between hands.
    """
    real_cards = context.state.table.settings.real_cards  # with no turns, and no end of its own
    if context.state.table.timer and not real_cards and context.ended_hand():
        read_timer(context)
    for number, seat in enumerate(context.state.table.seats):
        if seat.incoming:
            context.emit(ChipsAdded(number, seat.incoming))
    # Transfers are paid first, so that a player cannot avoid a ruling by leaving.
    _settle_transfers(rules, context)
    knock_out(rules, context)
    for number in leavers(rules, context.state.table):
        context.emit(PlayerLeft(number, context.state.stack(number)))
    if context.state.table.status == "ended":
        return
    owed_turn = None if real_cards else rules.between_hands(context)
    if context.state.table.ending or (not real_cards and ends_by_rule(rules, context)):
        end_game(rules, context)
        return
    if context.state.table.held and context.state.table.status == "active":
        context.emit(GamePaused(None))
        read_timer(context)
    if real_cards:
        _note_the_end(rules, context)
    elif owed_turn:
        _offer_turn(rules, context, owed_turn[0].name, owed_turn[1])
    elif context.state.phase != "ended":
        seating = next_seating(rules, context.state.table)
        _offer_turn(rules, context, BETWEEN_HANDS, seating[-1] if seating else None)


def _note_the_end(rules: Rules, context: DecisionContext) -> None:
    """Says when a game with real cards is due to be ended by its host (REA-5)."""
    table = context.state.table
    one_left = table.last_result and rules.closed_by(table) and len(rules.dealt_in(table)) < 2
    if not table.end_due and (one_left or ends_by_rule(rules, context)):
        context.emit(EndReached())


def _offer_turn(rules: Rules, context: DecisionContext, phase: str, seat: int | None) -> None:
    """Starts this turn, unless it is already running."""
    state, due = context.state, deadline(rules, context, phase, seat)
    if (phase, seat, due is None) != (state.phase, state.turn, state.deadline is None):
        context.emit(TurnStarted(seat, phase, due))


def _settle_transfers(rules: Rules, context: DecisionContext) -> None:
    for due in context.state.table.due_transfers:
        table, transfer = context.state.table, due.transfer
        payer, payee = table.seats[transfer.payer], table.seats[transfer.payee]
        payable = (
            table.status != "ended"
            and payer.held_in(due.hand)
            and payee.held_in(due.hand)
            # At a closed table, chips must not bring back a player who is out.
            and (payee.stack > 0 or not rules.closed_by(table))
            and (context.state.predates(2) or not table.is_placed(transfer.payee))
        )
        paid = min(transfer.chips, payer.stack) if payable else 0
        context.emit(TransferSettled(due.dispute, due.hand, transfer, paid, transfer.chips - paid))
