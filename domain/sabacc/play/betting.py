"""A round of betting (BET-2 to BET-8), for any rule set that wants one."""

from collections.abc import Iterable

from sabacc.events.bets import (
    BetCalled,
    BetMade,
    BetRaised,
    FoldFeePaid,
    SabaccFoldFeePaid,
    SeatChecked,
    SeatFolded,
)
from sabacc.events.narrator import Narrator
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State, left_of
from sabacc.model.types import Total
from sabacc.model.view import Stakes
from sabacc.play.all_in import must_pay_in_full, unaffordable
from sabacc.play.bet_limits import bet_limits, raise_barred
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

    def label(self, narrator: Narrator) -> str:
        return f"Call {_staking(narrator.state, narrator.state.live_hand.to_match, added=True)}"


class Bet(Play, frozen=True, tag="bet"):
    """Open the betting. `to` is the seat's total for this round."""

    to: Total

    def label(self, narrator: Narrator) -> str:
        return f"Bet {_staking(narrator.state, self.to)}"


class Raise(Play, frozen=True, tag="raise"):
    """Raise the bet. `to` is the seat's new total for this round."""

    to: Total

    def label(self, narrator: Narrator) -> str:
        return f"Raise to {_staking(narrator.state, self.to)}"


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
            if in_hand.folded:
                continue
            if not seats[seat].stack:
                if in_hand.bet < hand.to_match and must_pay_in_full(state.options):
                    return seat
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
        smallest = bet_limits(state, seat).smallest
        stay = Call() if hand.to_match > hand.seats[seat].bet else Check()
        return Fold(), stay, Raise(smallest) if hand.to_match else Bet(smallest)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if type(play) is Fold:
            return None
        hand = state.live_hand
        owed = hand.to_match - hand.seats[seat].bet
        if owed and unaffordable(state, seat, owed):
            return illegal(
                "HOU-22", f"You owe {owed} and have {state.stack(seat)}, so you must fold"
            )
        if type(play) is Check:
            if not owed:
                return None
            or_raise = "" if raise_barred(state, seat) else ", raise"
            return illegal(
                "BET-3", f"You must call {min(owed, state.stack(seat))}{or_raise} or fold"
            )
        if type(play) is Call:
            return None if owed else illegal("BET-3", "There is nothing to call, so check")
        if type(play) is Bet or type(play) is Raise:
            return _bet_refusal(state, seat, play)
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

    def price(self, state: State, seat: int, play: Play) -> int:
        return fold_fee(state, seat) if isinstance(play, Fold) else 0

    def stakes(self, state: State, seat: int) -> Stakes:
        hand = state.live_hand
        owed = hand.to_match - hand.seats[seat].bet
        to_call = owed if must_pay_in_full(state.options) else min(owed, state.stack(seat))
        if raise_barred(state, seat):
            return Stakes(to_call, None, None)
        limits = bet_limits(state, seat)
        return Stakes(to_call, limits.smallest, limits.largest, limits.step)


def fold_fee(state: State, seat: int) -> int:
    """The fee for a fold or a junk, as far as the seat can pay it (HOU-23)."""
    fee = state.options.get("fold_fee")
    return min(int(fee["chips"]), state.stack(seat)) if fee else 0


def charge_fold_fee(context: DecisionContext, seat: int) -> None:
    if chips := fold_fee(context.state, seat):
        to_hand_pot = context.state.options["fold_fee"]["to"] == "hand_pot"
        context.emit((FoldFeePaid if to_hand_pot else SabaccFoldFeePaid)(seat, chips))


def _staking(state: State, to: int, *, added: bool = False) -> str:
    """For a label: the total that the seat on turn goes `to`, or else the chips that it adds."""
    assert state.turn is not None
    bet, stack = state.live_hand.seats[state.turn].bet, state.stack(state.turn)
    chips = min(to - bet, stack)
    return f"{chips if added else to:,}" + (" (all in)" if chips == stack else "")


def _bet_refusal(state: State, seat: int, play: Bet | Raise) -> Refusal | None:
    to_match = state.live_hand.to_match
    if type(play) is Bet and to_match:
        return illegal("BET-3", f"The bet is already {to_match}, so raise instead")
    if type(play) is Raise and not to_match:
        return illegal("BET-3", "There is no bet to raise, so bet instead")
    return raise_barred(state, seat) or bet_limits(state, seat).refusal(play.kind(), play.to)
