"""The events that only Coruscant Shift has."""

from sabacc.events.base import Event, Secret
from sabacc.events.cards import HeldCards, cards_in
from sabacc.events.narrator import Narrator
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.rulesets.coruscant.ranking import Target, Total, rank_selection
from sabacc.rulesets.spike.deck import Suit


def target_of(state: State) -> Target | None:
    """The hand's target, once the dice are rolled."""
    return state.progress(Target)


def ranks_at_showdown(state: State) -> dict[int, Rank]:
    """The rank of each selection that is still in."""
    hand, target, pure_sabacc = state.live_hand, target_of(state), state.options["pure_sabacc"]
    assert target is not None
    return {seat: rank_selection(hand.seats[seat].field, target, pure_sabacc) for seat in hand.live}


class TargetSet(Event, frozen=True, tag="target_set"):
    """The gold die gives the hand its `target`, and the silver die its `suit`."""

    target: Total
    suit: Suit

    def apply(self, state: State) -> State:
        return state.with_hand(progress=Target(self.target, self.suit))

    def tell(self, narrator: Narrator) -> str:
        return f"That makes the target {self.target}, in {self.suit.title()}s."


class CardsSelected(Event, frozen=True, tag="cards_selected"):
    """A seat moves cards, face down, to its selection, which a view shows as its `field`."""

    seat: int
    count: int
    secrets: tuple[Secret[HeldCards], ...]

    def apply(self, state: State) -> State:
        in_hand, secret = state.live_hand.seats[self.seat], self.secrets[0]
        chosen = secret.value.positions if secret.value else range(self.count)
        rest = tuple(card for at, card in enumerate(in_hand.cards) if at not in chosen)
        return state.with_seat_in_hand(
            self.seat, cards=rest, field=in_hand.field + cards_in(secret, self.count)
        )

    def tell(self, narrator: Narrator) -> str:
        name, cards = (
            narrator.name(self.seat),
            narrator.cards(cards_in(self.secrets[0], self.count)),
        )
        if narrator.state.live_hand.seats[self.seat].field:
            return f"{name} adds {cards} to the selection."
        return f"{name} selects {cards}."
