"""Chips going into the pots."""

from typing import Literal

from sabacc.events.base import ChipsMoved, Event
from sabacc.events.cards import lay
from sabacc.events.narrator import Narrator
from sabacc.model.state import DISCARD, State
from sabacc.model.types import replace


class Staked(ChipsMoved, frozen=True):
    """Chips that count toward a seat's claim on the hand pot."""

    SOURCE = "stack"
    TARGET = "hand_pot"

    def apply(self, state: State) -> State:
        return self.staked(state)

    def staked(self, state: State, **changes: int) -> State:
        """Moves the chips, adds them to the seat's stake, and sets other SeatInHand fields."""
        stake = state.live_hand.seats[self.seat].stake + self.chips
        return super().apply(state).with_seat_in_hand(self.seat, stake=stake, **changes)

    def all_in(self, narrator: Narrator) -> str:
        """The words to add to the event's line if it takes the seat's last chip."""
        return " and is all in" if self.chips == narrator.state.stack(self.seat) else ""


class SabaccAntePaid(ChipsMoved, frozen=True, tag="sabacc_ante_paid"):
    """A seat antes to the sabacc pot."""

    SOURCE = "stack"
    TARGET = "sabacc_pot"

    def apply(self, state: State) -> State:
        anted, player = state.table.anted, state.table.seats[self.seat].player
        if anted is not None and player not in anted:
            state = state.with_table(anted=(*anted, player))
        return super().apply(state)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} antes {self.chips:,} to the sabacc pot."


class SabaccAnteSkipped(Event, frozen=True, tag="sabacc_ante_skipped"):
    """A seat is too short for the sabacc ante, and cannot win the sabacc pot in this hand."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat_in_hand(self.seat, skipped_ante=True)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.seat)
        return f"{name} is too short for the sabacc ante, and cannot win that pot (HOU-22)."


class SabaccPotRestarted(Event, frozen=True, tag="sabacc_pot_restarted"):
    """The sabacc pot is empty. These seats ante now, and any other player when next dealt in."""

    seats: tuple[int, ...]

    def apply(self, state: State) -> State:
        return state.with_table(anted=tuple(state.table.seats[seat].player for seat in self.seats))

    def tell(self, narrator: Narrator) -> str | None:
        if not narrator.state.options["sabacc_ante"]:
            return None
        return "The sabacc pot is empty, so its ante is due (HOU-24)."

    def tell_briefly(self, narrator: Narrator) -> str:
        return "The sabacc pot is empty."


class HandAntePaid(Staked, frozen=True, tag="hand_ante_paid"):
    """A seat antes to the hand pot."""

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.seat)
        return f"{name} antes {self.chips:,} to the hand pot{self.all_in(narrator)}."


class BlindPosted(Staked, frozen=True, tag="blind_posted"):
    """A seat posts a blind of `amount`, or all that it has if that is less."""

    blind: Literal["small", "big"]
    amount: int

    def apply(self, state: State) -> State:
        state = self.staked(state, bet=self.chips)
        if self.chips < self.amount:
            state = state.with_hand(unposted=state.live_hand.unposted + self.amount - self.chips)
        if self.blind == "small":
            return state
        return state.with_hand(to_match=self.amount, full_raise=self.amount, big_blind=self.seat)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.seat)
        return f"{name} posts {self.chips:,} as the {self.blind} blind{self.all_in(narrator)}."


class BlindMissed(Event, frozen=True, tag="blind_missed"):
    """The blinds pass a player who is sitting out, and who owes a big blind when next dealt in."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, owes_blind=True)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} is sitting out, and now owes a big blind (BET-9)."


class MissedBlindPaid(ChipsMoved, frozen=True, tag="missed_blind_paid"):
    """A player who is dealt in again pays the big blind that they owe. It is no stake."""

    SOURCE = "stack"
    TARGET = "hand_pot"

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} pays {self.chips:,} for a missed blind (BET-9)."


class SeatChecked(Event, frozen=True, tag="seat_checked"):
    """A seat stays in and adds nothing."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat_in_hand(self.seat, acted_at=state.live_hand.to_match)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} checks."


class BetCalled(Staked, frozen=True, tag="bet_called"):
    """A seat matches the bet, or as much of it as it can."""

    def apply(self, state: State) -> State:
        hand = state.live_hand
        bet = hand.seats[self.seat].bet + self.chips
        return self.staked(state, bet=bet, acted_at=hand.to_match)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} calls {self.chips:,}{self.all_in(narrator)}."


class BetMade(Staked, frozen=True, tag="bet_made"):
    """A seat opens the betting. `to` is its total for the round."""

    to: int

    def apply(self, state: State) -> State:
        hand = state.live_hand
        full_raise = max(hand.full_raise, self.to - hand.to_match)
        state = self.staked(state, bet=self.to, acted_at=self.to)
        raises = hand.raises + 1 if hand.to_match else 0
        return state.with_hand(to_match=self.to, full_raise=full_raise, raises=raises)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} bets {self.to:,}{self.all_in(narrator)}."


class BetRaised(BetMade, frozen=True, tag="bet_raised"):
    """A seat raises by adding `chips`. `to` is its total for the round."""

    def apply(self, state: State) -> State:
        raises = state.live_hand.seats[self.seat].raises + 1
        return super().apply(state).with_seat_in_hand(self.seat, raises=raises)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} raises to {self.to:,}{self.all_in(narrator)}."


class BetReturned(ChipsMoved, frozen=True, tag="bet_returned"):
    """The part of a stake that nobody matched goes back."""

    SOURCE = "hand_pot"
    TARGET = "stack"

    def apply(self, state: State) -> State:
        in_hand = state.live_hand.seats[self.seat]
        stake, bet = in_hand.stake - self.chips, max(0, in_hand.bet - self.chips)
        return super().apply(state).with_seat_in_hand(self.seat, stake=stake, bet=bet)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} takes back {self.chips:,} that nobody matched."


class SeatFolded(Event, frozen=True, tag="seat_folded"):
    """A seat leaves the hand, and its cards go face down to the discards."""

    seat: int

    def apply(self, state: State) -> State:
        in_hand = state.live_hand.seats[self.seat]
        folded = replace(in_hand, cards=(), field=(), folded=True)
        state = state.with_hand(seats={**state.live_hand.seats, self.seat: folded})
        return lay(state, DISCARD, in_hand.cards + in_hand.field)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} folds."


class ChargedForFolding(ChipsMoved, frozen=True):
    """The fee for a fold or a junk, which is no part of the seat's stake."""

    SOURCE = "stack"

    def tell(self, narrator: Narrator) -> str:
        name, pot = narrator.name(self.seat), self.TARGET.replace("_", " ")
        return f"{name} pays {self.chips:,} to the {pot} for folding (HOU-23)."


class FoldFeePaid(ChargedForFolding, frozen=True, tag="fold_fee_paid"):
    """A seat that has folded pays the fee to the hand pot."""

    TARGET = "hand_pot"


class SabaccFoldFeePaid(ChargedForFolding, frozen=True, tag="sabacc_fold_fee_paid"):
    """A seat that has folded pays the fee to the sabacc pot."""

    TARGET = "sabacc_pot"
