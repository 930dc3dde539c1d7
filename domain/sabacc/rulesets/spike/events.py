"""The events of Corellian Spike's face-up discard pile."""

from typing import Literal

from sabacc.events.base import ChipsMoved, Event
from sabacc.events.cards import lay, take, turn_over
from sabacc.events.narrator import Narrator
from sabacc.model.cards import Cards, without
from sabacc.model.state import DISCARD, State
from sabacc.model.types import replace


class CardTurnedUp(Event, frozen=True, tag="card_turned_up"):
    """The top card of the draw pile goes face up on the discards."""

    card: str

    def apply(self, state: State) -> State:
        return turn_over(state, self.card)

    def tell(self, narrator: Narrator) -> str:
        return f"The dealer turns up {narrator.cards((self.card,))}."


class DiscardTaken(Event, frozen=True, tag="discard_taken"):
    """A seat takes the top discard, to swap it for a card of its own."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        return take(state, self.seat, DISCARD, (self.card,))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} takes {narrator.cards((self.card,))} from the discards."


class CardsLaidDown(Event, frozen=True, tag="cards_laid_down"):
    """A seat discards face up, so that the last of `cards` is on top.

    Junked cards are in random order, and shifted ones in the deck's published order.
    """

    seat: int
    cards: Cards
    cause: Literal["gain", "swap", "junk", "shift"]

    def apply(self, state: State) -> State:
        hand = state.live_hand
        held = hand.seats[self.seat].cards
        for card in self.cards:
            held = without(held, card)
        if self.cause == "junk":
            picks = hand.chance.picks + len(self.cards)
            state = state.with_hand(chance=replace(hand.chance, picks=picks))
        return lay(state.with_seat_in_hand(self.seat, cards=held), DISCARD, self.cards)

    def tell(self, narrator: Narrator) -> str:
        name, cards = narrator.name(self.seat), narrator.cards(self.cards)
        if self.cause == "shift":
            return f"{name} loses {cards} to the shift."
        return f"{name} {'junks' if self.cause == 'junk' else 'discards'} {cards}."


class CardCostPaid(ChipsMoved, frozen=True, tag="card_cost_paid"):
    """A seat pays the main pot for a gain or a swap. This is no part of its stake."""

    SOURCE = "stack"
    TARGET = "hand_pot"

    cause: Literal["gain", "swap"]

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} pays {self.chips:,} to {self.cause}."
