"""The events that only Coruscant Shift has."""

from sabacc.events.base import Event, Secret
from sabacc.events.cards import HeldCards, cards_in
from sabacc.events.narrator import Voice
from sabacc.model.state import State
from sabacc.rulesets.coruscant.ranking import Target, Total
from sabacc.rulesets.spike.deck import Suit


def target_of(state: State) -> Target | None:
    """The hand's target, once the dice are rolled."""
    return state.hand.own if state.hand else None


class TargetSet(Event, frozen=True, tag="target_set"):
    """The gold die gives the hand its `target`, and the silver die its `suit`."""

    target: Total
    suit: Suit

    def apply(self, state: State) -> State:
        return state.with_hand(own=Target(self.target, self.suit))

    def tell(self, voice: Voice) -> str:
        return f"That makes the target {self.target}, in {self.suit.title()}s."


class CardsSelected(Event, frozen=True, tag="cards_selected"):
    """A seat moves cards, face down, to its selection, which a view shows as its `field`."""

    seat: int
    count: int
    secrets: tuple[Secret[HeldCards], ...]

    def apply(self, state: State) -> State:
        place, secret = state.play.places[self.seat], self.secrets[0]
        chosen = secret.value.positions if secret.value else range(self.count)
        rest = tuple(card for at, card in enumerate(place.cards) if at not in chosen)
        return state.with_place(
            self.seat, cards=rest, field=place.field + cards_in(secret, self.count)
        )

    def tell(self, voice: Voice) -> str:
        name, cards = voice.name(self.seat), voice.cards(cards_in(self.secrets[0], self.count))
        if voice.state.play.places[self.seat].field:
            return f"{name} adds {cards} to the selection."
        return f"{name} selects {cards}."
