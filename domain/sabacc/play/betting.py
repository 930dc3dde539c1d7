"""A round of no-limit betting (BET-2 to BET-8), for any rule set that wants one."""

from collections.abc import Iterable

from sabacc.events.bets import BetCalled, BetMade, BetRaised, SeatChecked, SeatFolded
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State, left_of
from sabacc.model.types import Total
from sabacc.model.view import Stakes
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase
from sabacc.play.pots import return_unmatched


class Fold(Play, frozen=True, tag="fold"):
    """Give up the hand."""


class Check(Play, frozen=True, tag="check"):
    """Stay in without adding chips."""


class Call(Play, frozen=True, tag="call"):
    """Match the bet, or go all in for less."""


class Bet(Play, frozen=True, tag="bet"):
    """Open the betting. `to` is the seat's total for this round."""

    to: Total


class Raise(Play, frozen=True, tag="raise"):
    """Raise the bet. `to` is the seat's new total for this round."""

    to: Total


BETTING_PLAYS: tuple[type[Play], ...] = (Fold, Check, Call, Bet, Raise)


class Betting(Phase):
    """A betting round. A rule set that uses it must have the option `min_bet`."""

    name = "betting"

    def order(self, state: State) -> Iterable[int]:
        hand = state.live_hand
        if hand.step < 0 and hand.big_blind is not None:
            return left_of(hand.big_blind, hand.live)
        return self.usual_order(state)

    def usual_order(self, state: State) -> Iterable[int]:
        """The order of turns in a round that does not open with blinds."""
        return state.live_hand.live

    def next_seat(self, state: State) -> int | None:
        """The next seat that must act, or None once all have matched (BET-7)."""
        hand, seats = state.live_hand, state.table.seats
        seats_in_hand, order = hand.seats, hand.order
        start = 0 if state.turn is None else order.index(state.turn) + 1
        for seat in order[start:] + order[:start]:
            in_hand = seats_in_hand[seat]
            if in_hand.folded or not seats[seat].stack:
                continue
            if in_hand.acted_at is not None and in_hand.bet == hand.to_match:
                continue
            for other, rival in seats_in_hand.items():
                can_answer = seats[other].stack or rival.bet > in_hand.bet
                if other != seat and not rival.folded and can_answer:
                    return seat
        return None

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        hand = state.live_hand
        smallest, _ = _limits(state, seat)
        stay = Call() if hand.to_match > hand.seats[seat].bet else Check()
        return Fold(), stay, Raise(smallest) if hand.to_match else Bet(smallest)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        hand = state.live_hand
        owed = hand.to_match - hand.seats[seat].bet
        if isinstance(play, Check):
            if not owed:
                return None
            or_raise = "" if _raise_barred(state, seat) else ", raise"
            return illegal(
                "BET-3", f"You must call {min(owed, state.stack(seat))}{or_raise} or fold"
            )
        if isinstance(play, Call):
            return None if owed else illegal("BET-3", "There is nothing to call, so check")
        if isinstance(play, Bet | Raise):
            return _bet_refusal(state, seat, play)
        if isinstance(play, Fold):
            return None
        return illegal("BET-3", "This is a betting turn: fold, check, call, bet or raise")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        state = context.state
        bet = state.live_hand.seats[seat].bet
        if isinstance(play, Check):
            context.emit(SeatChecked(seat))
        elif isinstance(play, Call):
            context.emit(BetCalled(seat, min(state.live_hand.to_match - bet, state.stack(seat))))
        elif isinstance(play, Bet):
            context.emit(BetMade(seat, play.to - bet, play.to))
        elif isinstance(play, Raise):
            context.emit(BetRaised(seat, play.to - bet, play.to))
        else:
            self.fold(context, seat)
        return True

    def fold(self, context: DecisionContext, seat: int) -> None:
        context.emit(SeatFolded(seat))

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Fold() if self.refusal(context.state, seat, Check()) else Check()

    def close(self, context: DecisionContext) -> None:
        return_unmatched(context)

    def stakes(self, state: State, seat: int) -> Stakes:
        hand = state.live_hand
        to_call = min(hand.to_match - hand.seats[seat].bet, state.stack(seat))
        if _raise_barred(state, seat):
            return Stakes(to_call, None, None)
        return Stakes(to_call, *_limits(state, seat))


def _full_raise(state: State) -> int:
    """The least by which a bet or raise must exceed the amount to match."""
    return max(state.live_hand.full_raise, int(state.options["min_bet"]))


def _limits(state: State, seat: int) -> tuple[int, int]:
    """The smallest and largest totals that the seat could bet or raise to (BET-4)."""
    all_in = state.live_hand.seats[seat].bet + state.stack(seat)
    return min(state.live_hand.to_match + _full_raise(state), all_in), all_in


def _raise_barred(state: State, seat: int) -> Refusal | None:
    hand = state.live_hand
    in_hand = hand.seats[seat]
    if in_hand.bet + state.stack(seat) <= hand.to_match:
        return illegal("BET-4", "You have too few chips to raise: call all in, or fold")
    if in_hand.acted_at is not None and hand.to_match - in_hand.acted_at < _full_raise(state):
        return illegal("BET-5", "There has been no full raise since you acted: call or fold")
    for other, rival in hand.seats.items():
        if other != seat and not rival.folded and rival.bet + state.stack(other) > hand.to_match:
            return None
    return illegal("BET-6", "Nobody else could put in any more, so you may not bet or raise")


def _bet_refusal(state: State, seat: int, play: Bet | Raise) -> Refusal | None:
    to_match = state.live_hand.to_match
    if isinstance(play, Bet) and to_match:
        return illegal("BET-3", f"The bet is already {to_match}, so raise instead")
    if isinstance(play, Raise) and not to_match:
        return illegal("BET-3", "There is no bet to raise, so bet instead")
    if barred := _raise_barred(state, seat):
        return barred
    smallest, all_in = _limits(state, seat)
    if play.to > all_in:
        return illegal("BET-4", f"You can go to at most {all_in}, which is all in")
    if play.to < smallest:
        full = to_match + _full_raise(state)
        short = f", or all in for {all_in}" if all_in < full else ""
        return illegal("BET-4", f"A {play.kind()} must be to at least {full}{short}")
    return None
