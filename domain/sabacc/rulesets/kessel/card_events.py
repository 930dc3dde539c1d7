"""How Kessel's cards move."""

from sabacc.events.base import Event, Secret
from sabacc.events.cards import OneCard, SomeCards, card_in, cards_in, lay, take, turn_over
from sabacc.events.narrator import Narrator
from sabacc.model.cards import Cards, without
from sabacc.model.state import State
from sabacc.rulesets.kessel.deck import DISCARD_PILES, DRAW_PILES, SUITS, pile_name, slot_of
from sabacc.rulesets.kessel.progress import progress, with_progress


def _discard(state: State, card: str) -> State:
    return lay(state, DISCARD_PILES[slot_of(card)], (card,))


class DiscardPileStarted(Event, frozen=True, tag="discard_pile_started"):
    """The top card of a Kessel deck is turned up, to start that deck's discard pile."""

    card: str

    def apply(self, state: State) -> State:
        slot = slot_of(self.card)
        return turn_over(state, self.card, DRAW_PILES[slot], DISCARD_PILES[slot])

    def tell(self, narrator: Narrator) -> str:
        pile = pile_name(DISCARD_PILES[slot_of(self.card)])
        return f"The dealer starts {pile} with {narrator.cards((self.card,))}."


class PileDrawnFrom(Event, frozen=True, tag="pile_drawn_from"):
    """A seat takes a pile's top card: a discard as `card`, and any other as a secret."""

    seat: int
    pile: str
    card: str | None = None
    secrets: tuple[Secret[OneCard], ...] = ()

    def apply(self, state: State) -> State:
        state = take(state, self.seat, self.pile, (self.card or card_in(self.secrets),))
        return state.with_seat_in_hand(self.seat, stood=False)

    def tell(self, narrator: Narrator) -> str:
        card = narrator.cards((self.card or card_in(self.secrets),))
        return f"{narrator.name(self.seat)} draws {card} from {pile_name(self.pile)}."


class SpareCardDiscarded(Event, frozen=True, tag="spare_card_discarded"):
    """After a draw, a seat lays a card face up. Whether it was the one just drawn is not said."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        *cards, drawn = state.live_hand.seats[self.seat].cards
        slot = slot_of(self.card)
        [cards[slot]] = without((cards[slot], drawn), self.card)
        return _discard(state.with_seat_in_hand(self.seat, cards=tuple(cards)), self.card)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} discards {narrator.cards((self.card,))}."


class HandExhausted(Event, frozen=True, tag="hand_exhausted"):
    """Exhaustion makes a seat lay both its cards face up on the discard piles."""

    seat: int
    cards: Cards

    def apply(self, state: State) -> State:
        for card in self.cards:
            state = _discard(state, card)
        return state.with_seat_in_hand(self.seat, cards=())

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} must discard {narrator.cards(self.cards)}."


class HandsExchanged(Event, frozen=True, tag="hands_exchanged"):
    """Two seats exchange hands. Its secrets are what `seat` receives, then what `target` does."""

    seat: int
    target: int
    secrets: tuple[Secret[SomeCards], ...]

    def apply(self, state: State) -> State:
        for seat, secret in zip((self.seat, self.target), self.secrets, strict=True):
            state = state.with_seat_in_hand(seat, cards=cards_in(secret, 2))
        return state

    def tell(self, narrator: Narrator) -> str:
        received = "".join(
            f" {narrator.name(seat)} gets {narrator.cards(secret.value.cards)}."
            for seat, secret in zip((self.seat, self.target), self.secrets, strict=True)
            if secret.value
        )
        return f"{narrator.names((self.seat, self.target))} exchange hands.{received}"


class ImposterValued(Event, frozen=True, tag="imposter_valued"):
    """A seat picks a die as the value of its sand or blood imposter."""

    seat: int
    suit: str
    value: int

    def apply(self, state: State) -> State:
        own = progress(state)
        imposters = {**own.imposters, (self.seat, SUITS.index(self.suit)): self.value}
        return with_progress(state, imposters=imposters, dice_picked=own.dice_picked + 1)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} makes the {self.suit.title()} Imposter a {self.value}."
