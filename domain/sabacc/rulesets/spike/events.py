"""The events of Corellian Spike, whose discards and some of whose cards lie face up."""

from functools import reduce
from typing import Literal

from sabacc.events.base import Event
from sabacc.events.cards import lay, take, turn_over
from sabacc.events.narrator import Narrator
from sabacc.model.cards import Cards, without
from sabacc.model.state import DISCARD, DRAW, State
from sabacc.model.types import replace


class CardTurnedUp(Event, frozen=True, tag="card_turned_up"):
    """The top card of the draw pile goes face up on the discards."""

    card: str

    def apply(self, state: State) -> State:
        return turn_over(state, self.card)

    def tell(self, narrator: Narrator) -> str:
        return f"The dealer turns up {narrator.cards((self.card,))}."


class DiscardTaken(Event, frozen=True, tag="discard_taken"):
    """A seat takes the top discard."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        return take(state, self.seat, DISCARD, (self.card,))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} takes {narrator.cards((self.card,))} from the discards."


class CardsLaidDown(Event, frozen=True, tag="cards_laid_down"):
    """A seat discards face up, so that the last of `cards` is on top.

    Junked cards are in random order, and shifted ones in the deck's published order. `face_up`
    lists those of the cards that lay face up in the hand.
    """

    seat: int
    cards: Cards
    cause: Literal["gain", "swap", "junk", "shift", "discard"]
    face_up: Cards = ()

    def apply(self, state: State) -> State:
        hand = state.live_hand
        held, field = hand.seats[self.seat].cards, hand.seats[self.seat].field
        held = reduce(without, reduce(without, self.face_up, self.cards), held)
        field = reduce(without, self.face_up, field)
        if self.cause == "junk":
            picks = hand.chance.picks + len(self.cards)
            state = state.with_hand(chance=replace(hand.chance, picks=picks))
        return lay(state.with_seat_in_hand(self.seat, cards=held, field=field), DISCARD, self.cards)

    def tell(self, narrator: Narrator) -> str:
        name, cards = narrator.name(self.seat), narrator.cards(self.cards)
        if self.cause == "shift":
            return f"{name} loses {cards} to the shift."
        return f"{name} {'junks' if self.cause == 'junk' else 'discards'} {cards}."


class CardDealtUp(Event, frozen=True, tag="card_dealt_up"):
    """A seat is dealt the top card of the draw pile face up, into its `field`."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        state = state.with_pile(DRAW, state.live_hand.pile(DRAW)[1:])
        return _with_face_up(state, self.seat, self.card)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} is dealt {narrator.cards((self.card,))} face up."


class CardPlacedUp(Event, frozen=True, tag="card_placed_up"):
    """The card that a seat has just got goes face up, in place of the one that it gave up."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        state = state.with_seat_in_hand(
            self.seat, cards=state.live_hand.seats[self.seat].cards[:-1]
        )
        return _with_face_up(state, self.seat, self.card)

    def tell(self, narrator: Narrator) -> str:
        card = narrator.cards((self.card,))
        return f"{narrator.name(self.seat)} lays {card} face up in its place."


class CardKept(Event, frozen=True, tag="card_kept"):
    """After a peek, a seat keeps the new card and discards none."""

    seat: int

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} keeps the card."


def _with_face_up(state: State, seat: int, card: str) -> State:
    field = (*state.live_hand.seats[seat].field, card)
    return state.with_seat_in_hand(seat, field=field, field_up=True)
