"""The changes that wait for a hand to end, and the choice of the next dealer."""

from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameEnded
from sabacc.events.payouts import SabaccPotSentOn
from sabacc.events.seats import ChipsAdded, PlayerLeft
from sabacc.events.turns import TurnStarted
from sabacc.model.state import BETWEEN_HANDS, left_of
from sabacc.play.context import DecisionContext
from sabacc.play.pots import pay_sabacc_pot, shares
from sabacc.play.rules import Rules
from sabacc.play.turn_clock import deadline


def run_between_hands(rules: Rules, context: DecisionContext) -> None:
    """Adds chips, pays rulings, lets players leave, then offers the deal or ends the game.

    It emits nothing if nothing is waiting, so it can follow every command between hands.
    """
    for number, seat in enumerate(context.state.table.seats):
        if seat.incoming:
            context.emit(ChipsAdded(number, seat.incoming))
    # Transfers are paid first, so that a player cannot avoid a ruling by leaving.
    _settle_transfers(rules, context)
    for number, seat in enumerate(context.state.table.seats):
        if seat.leaving:
            context.emit(PlayerLeft(number, seat.stack))
    if context.state.table.status == "ended":
        return
    owed_turn = rules.between_hands(context)
    if context.state.table.ending:
        _end_game(context)
    elif owed_turn:
        _offer_turn(rules, context, owed_turn[0].name, owed_turn[1])
    elif context.state.phase != "ended":
        _offer_turn(rules, context, BETWEEN_HANDS, _next_dealer(rules, context))


def _next_dealer(rules: Rules, context: DecisionContext) -> int | None:
    """The seat that deals next, or None if fewer than two can be dealt in (TBL-2)."""
    table = context.state.table
    seats = rules.dealt_in(table)
    if len(seats) < 2:
        return None
    return seats[0] if table.dealer is None else left_of(table.dealer, seats)[0]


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
        )
        paid = min(transfer.chips, payer.stack) if payable else 0
        context.emit(TransferSettled(due.dispute, due.hand, transfer, paid, transfer.chips - paid))


def _end_game(context: DecisionContext) -> None:
    """Shares the sabacc pot among the last hand's players, and ends the game (TBL-11)."""
    table = context.state.table
    if last := table.last_result:
        if present := [seat for seat in last.dealt_in if table.seats[seat].held_in(last.hand)]:
            pay_sabacc_pot(context, present, "TBL-11")
        else:
            for seat, share in shares(table.sabacc_pot, last.dealt_in):
                context.emit(SabaccPotSentOn(seat, share))
    context.emit(GameEnded(()))
