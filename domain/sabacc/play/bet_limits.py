"""How much a seat may bet or raise (BET-4 to BET-6, BET-10, HOU-19 to HOU-22)."""

from typing import Any, Final

from sabacc.model.options import Options
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import Hand, State
from sabacc.model.types import Value
from sabacc.play.all_in import must_pay_in_full

MOST_RAISES: Final = 100  # by one seat in one hand


class BetLimits(Value, frozen=True):
    """The totals that bound a seat's bet or raise in this round."""

    full: int  # a full bet or raise (BET-4)
    all_in: int
    cap: int  # `max_bet`'s, or else all in
    matchable: int  # what some rival can match under `all_in: "never"`, or else all in
    step: int
    smallest: int
    largest: int

    def refusal(self, kind: str, to: int) -> Refusal | None:
        """Why a seat that may bet or raise may not go to this total."""
        if to > (largest := self.largest):
            if largest == self.all_in:
                return illegal("BET-4", f"You can go to at most {largest}, which is all in")
            if self.matchable < min(self.cap, self.all_in):
                return illegal(
                    "HOU-22", f"You can go to at most {largest}, which a rival can match"
                )
            return illegal("HOU-19", f"You can go to at most {largest}, which is the limit")
        if to < self.smallest:
            least = _round_up(self.full, self.step)
            short = f", or all in for {self.all_in}" if self.all_in < least else ""
            return illegal("BET-4", f"A {kind} must be to at least {least}{short}")
        if to % self.step and to != self.all_in:
            or_all_in = f", or all in for {largest}" if largest % self.step else ""
            return illegal("HOU-21", f"A {kind} must be to a multiple of {self.step}{or_all_in}")
        return None


def bet_limits(state: State, seat: int) -> BetLimits:
    hand, options = state.live_hand, state.options
    most = cap = matchable = all_in = hand.seats[seat].bet + state.stack(seat)
    full, step = hand.to_match + _full_raise(hand, options), options.get("bet_step", 1)
    least = _round_up(full, step)
    if (max_bet := options.get("max_bet")) is not None:
        cap = max(hand.to_match + _cap_in_chips(state, seat, max_bet), least)
        most = min(most, cap)
    if must_pay_in_full(options):
        matchable = max(_reach(state, rival) for rival in hand.live if rival != seat)
        most = min(most, matchable)
    largest = most if most == all_in else most - most % step
    return BetLimits(full, all_in, cap, matchable, step, min(least, all_in), largest)


def raise_barred(state: State, seat: int) -> Refusal | None:
    """Why the seat may not bet or raise by any amount."""
    hand, options = state.live_hand, state.options
    in_hand, in_full = hand.seats[seat], must_pay_in_full(options)
    if in_hand.bet + state.stack(seat) <= hand.to_match and not in_full:
        return illegal("BET-4", "You have too few chips to raise: call all in, or fold")
    acted_at = in_hand.acted_at
    if acted_at is not None and hand.to_match - acted_at < _full_raise(hand, options):
        return illegal("BET-5", "There has been no full raise since you acted: call or fold")
    for other, rival in hand.seats.items():
        if other != seat and not rival.folded and rival.bet + state.stack(other) > hand.to_match:
            break
    else:
        return illegal("BET-6", "Nobody else could put in any more, so you may not bet or raise")
    most_raises = options.get("max_raises")
    if hand.to_match and most_raises is not None and hand.raises >= most_raises:
        return illegal("HOU-20", f"No more raises are allowed: a round has at most {most_raises}")
    if hand.to_match and in_hand.raises >= MOST_RAISES and not state.predates(2):
        return illegal("BET-10", f"You have raised {MOST_RAISES} times in this hand: call or fold")
    if in_full and (limits := bet_limits(state, seat)).largest < limits.full:
        least = _round_up(limits.full, limits.step)
        cause = "you cannot pay" if limits.all_in < limits.full else "no rival can match"
        return illegal("HOU-22", f"A bet or raise must be to at least {least}, which {cause}")
    return None


def _full_raise(hand: Hand, options: Options) -> int:
    """The least by which a bet or raise must exceed the amount to match."""
    return max(hand.full_raise, int(options["min_bet"]))


def _reach(state: State, seat: int) -> int:
    """The seat's total for this round if it went all in."""
    return state.live_hand.seats[seat].bet + state.stack(seat)


def _cap_in_chips(state: State, seat: int, max_bet: int | dict[str, Any]) -> int:
    """A share of the hand pot counts the call that the seat must first make (HOU-19)."""
    if isinstance(max_bet, int):
        return max_bet
    hand = state.live_hand
    after_call = hand.pot + hand.to_match - hand.seats[seat].bet
    if hand.big_blind is not None and not state.predates(2):
        after_call += hand.unposted
    pot = after_call if max_bet["of"] == "hand_pot" else state.table.sabacc_pot
    return pot * int(max_bet["percent"]) // 100


def _round_up(chips: int, step: int) -> int:
    return chips + -chips % step
