"""The events that only classic Sabacc has."""

from msgspec import field

from sabacc.events.base import Event, Secret
from sabacc.events.cards import OneCard, card_in, take
from sabacc.events.narrator import Narrator
from sabacc.model.cards import without
from sabacc.model.state import DRAW, HandProgress, State
from sabacc.model.types import replace


class Progress(HandProgress, frozen=True):
    """What a classic hand remembers."""

    caller: int | None = None
    called_at: int | None = None  # the step
    announced: dict[int, int] = field(default_factory=dict)


_NOTHING_YET = Progress()


def progress(state: State) -> Progress:
    return state.progress(Progress) or _NOTHING_YET


class TotalAnnounced(Event, frozen=True, tag="total_announced"):
    """The server announces a seat's total after the deal."""

    seat: int
    total: int

    def apply(self, state: State) -> State:
        so_far = progress(state)
        return state.with_hand(
            progress=replace(so_far, announced={**so_far.announced, self.seat: self.total})
        )

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} announces {self.total}."


class CardProtected(Event, frozen=True, tag="card_protected"):
    """A card goes into the interference field: face up as `card`, or face down as a secret."""

    seat: int
    card: str | None = None
    secrets: tuple[Secret[OneCard], ...] = ()

    def apply(self, state: State) -> State:
        in_hand, card = state.live_hand.seats[self.seat], self.card or card_in(self.secrets)
        return state.with_move("protect").with_seat_in_hand(
            self.seat,
            cards=without(in_hand.cards, card),
            field=(*in_hand.field, card),
            field_up=self.card is not None,
        )

    def tell(self, narrator: Narrator) -> str:
        card = narrator.cards((self.card or card_in(self.secrets),))
        return f"{narrator.name(self.seat)} puts {card} in the interference field."


class HandCalled(Event, frozen=True, tag="hand_called"):
    """A seat calls the hand, which brings on the showdown."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_hand(
            progress=replace(progress(state), caller=self.seat, called_at=state.live_hand.step)
        )

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} calls the hand."


class SeatPassed(Event, frozen=True, tag="seat_passed"):
    """In a calling step, a seat leaves the hand uncalled."""

    seat: int

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} passes."


class ExtraCardDealt(Event, frozen=True, tag="extra_card_dealt"):
    """A tied seat gets one more card, face up, which gives it this hand."""

    seat: int
    card: str
    name: str
    total: int

    def apply(self, state: State) -> State:
        return take(state, self.seat, DRAW, (self.card,))

    def tell(self, narrator: Narrator) -> str:
        card, hand = narrator.cards((self.card,)), narrator.describe(self.name, self.total)
        return f"To break the tie, {narrator.name(self.seat)} is dealt {card}: {hand}."
