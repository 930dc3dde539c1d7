"""Posting the blinds, and charging those who sat them out (BET-1, BET-9)."""

from collections.abc import Iterable

from sabacc.events.bets import BlindMissed, BlindPosted, MissedBlindPaid
from sabacc.model.options import Options
from sabacc.model.state import left_of
from sabacc.play.context import DecisionContext


def blind_seats(options: Options, from_dealers_left: Iterable[int]) -> tuple[int, int]:
    """Who posts the small blind, and who the big."""
    first, second, *others = from_dealers_left
    return (second, first) if options["heads_up_dealer_small"] and not others else (first, second)


def post_blinds(context: DecisionContext) -> None:
    """Takes the blinds from the first two seats on the dealer's left, and then any that is owed."""
    options = context.state.options
    small, big = options["small_blind"], options["big_blind"]
    first, second = blind_seats(options, context.state.live_hand.seats)
    if small:
        context.emit(BlindPosted(first, min(small, context.state.stack(first)), "small", small))
    if big:
        context.emit(BlindPosted(second, min(big, context.state.stack(second)), "big", big))
        _collect_missed_blinds(context, big)
        if options["blind_rotation"] == "dealer" and not context.state.predates(2):
            _note_missed_blinds(context)


def _collect_missed_blinds(context: DecisionContext, big: int) -> None:
    hand = context.state.live_hand
    for seat in hand.seats:
        owes = hand.opening.seats[seat].owes_blind and seat != hand.big_blind
        if owes and (chips := min(big, context.state.stack(seat) - 1)) > 0:
            context.emit(MissedBlindPaid(seat, chips))


def _note_missed_blinds(context: DecisionContext) -> None:
    """A seat that lies before the second one dealt in would have posted a blind."""
    seats, dealt_in = context.state.table.seats, list(context.state.live_hand.seats)
    from_dealer = left_of(dealt_in[-1], range(len(seats)))
    for number in from_dealer[: from_dealer.index(dealt_in[1])]:
        if seats[number].sitting_out and number not in dealt_in and not seats[number].owes_blind:
            context.emit(BlindMissed(number))
