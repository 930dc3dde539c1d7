"""What waits for a hand to end, and who deals the next one."""

from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameEnded
from sabacc.events.payouts import SabaccPotSentOn
from sabacc.events.seats import ChipsAdded, PlayerLeft
from sabacc.events.turns import TurnStarted
from sabacc.model.state import BETWEEN_HANDS, left_of
from sabacc.play.context import Flow
from sabacc.play.pots import pay_sabacc_pot, shares
from sabacc.play.turn_clock import deadline


def tidy_table(flow: Flow) -> None:
    """Does all that is due while no hand is in play. With nothing due, it emits nothing."""
    for number, seat in enumerate(flow.state.table.seats):
        if seat.incoming:
            flow.emit(ChipsAdded(number, seat.incoming))
    # Before anyone leaves, so that leaving dodges no ruling that was already made.
    _settle_transfers(flow)
    for number, seat in enumerate(flow.state.table.seats):
        if seat.leaving:
            flow.emit(PlayerLeft(number, seat.stack))
    if flow.state.table.status == "ended":
        return
    owed_turn = flow.rules.between_hands(flow)
    if flow.state.table.ending:
        _end_game(flow)
    elif owed_turn:
        _offer_turn(flow, owed_turn[0].name, owed_turn[1])
    elif flow.state.phase != "ended":
        _offer_turn(flow, BETWEEN_HANDS, _next_dealer(flow))


def _next_dealer(flow: Flow) -> int | None:
    """TBL-2."""
    table = flow.state.table
    seats = flow.rules.dealt_in(table)
    if len(seats) < 2:
        return None
    return seats[0] if table.dealer is None else left_of(table.dealer, seats)[0]


def _offer_turn(flow: Flow, phase: str, seat: int | None) -> None:
    state, due = flow.state, deadline(flow, phase, seat)
    if (phase, seat, due is None) != (state.phase, state.turn, state.deadline is None):
        flow.emit(TurnStarted(seat, phase, due))


def _settle_transfers(flow: Flow) -> None:
    for due in flow.state.table.due_transfers:
        table, transfer = flow.state.table, due.transfer
        payer, payee = table.seats[transfer.payer], table.seats[transfer.payee]
        payable = (
            table.status != "ended"
            and payer.held_in(due.hand)
            and payee.held_in(due.hand)
            # At a closed table, chips must not bring back a player who is out.
            and (payee.stack > 0 or not flow.rules.closed_by(table))
        )
        paid = min(transfer.chips, payer.stack) if payable else 0
        flow.emit(TransferSettled(due.dispute, due.hand, transfer, paid, transfer.chips - paid))


def _end_game(flow: Flow) -> None:
    """TBL-11."""
    table = flow.state.table
    if last := table.last_result:
        if present := [seat for seat in last.dealt_in if table.seats[seat].held_in(last.hand)]:
            pay_sabacc_pot(flow, present, "TBL-11")
        else:
            for seat, share in shares(table.sabacc_pot, last.dealt_in):
                flow.emit(SabaccPotSentOn(seat, share))
    flow.emit(GameEnded(()))
