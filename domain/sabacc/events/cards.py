"""Shuffling, dealing, discarding and showing cards, and rolling dice."""

from sabacc.events.base import Event, Secret
from sabacc.events.narrator import Narrator, counted, listed
from sabacc.model.cards import Cards
from sabacc.model.state import DISCARD, DRAW, POOL, State
from sabacc.model.types import HIDDEN, Value, replace


class OneCard(Value, frozen=True):
    card: str


class SomeCards(Value, frozen=True):
    cards: Cards


class HeldCards(Value, frozen=True):
    """Cards, and where each lay in the seat's `cards`."""

    cards: Cards
    positions: tuple[int, ...]


def card_in(secrets: tuple[Secret[OneCard], ...]) -> str:
    return secrets[0].value.card if secrets[0].value else HIDDEN


def cards_in(secret: Secret[SomeCards] | Secret[HeldCards], count: int) -> Cards:
    return secret.value.cards if secret.value else (HIDDEN,) * count


def take(state: State, seat: int, pile: str, cards: Cards) -> State:
    """Moves cards from the top of a pile to the end of a seat's hand."""
    hand = state.live_hand
    in_hand = replace(hand.seats[seat], cards=hand.seats[seat].cards + cards)
    piles = {**hand.piles, pile: hand.pile(pile)[len(cards) :]}
    return replace(state, hand=replace(hand, seats={**hand.seats, seat: in_hand}, piles=piles))


def lay(state: State, pile: str, cards: Cards) -> State:
    """Lays cards on a pile one by one, so that the last is on top."""
    return state.with_pile(pile, cards[::-1] + state.live_hand.pile(pile))


def turn_over(state: State, card: str, pile: str = DRAW, onto: str = DISCARD) -> State:
    """Moves the top card of `pile` face up onto another. `card` says which card it is."""
    return lay(state.with_pile(pile, state.live_hand.pile(pile)[1:]), onto, (card,))


class PileShuffled(Event, frozen=True, tag="pile_shuffled"):
    """A new pile, from a fresh deck or from all of `source`. Its order is a secret for nobody."""

    pile: str
    count: int
    secrets: tuple[Secret[SomeCards], ...]
    source: str | None = None

    def apply(self, state: State) -> State:
        hand = state.live_hand
        piles = {**hand.piles, self.pile: cards_in(self.secrets[0], self.count)}
        if self.source is not None:
            piles[self.source] = ()
        return state.with_hand(
            piles=piles, chance=replace(hand.chance, shuffles=hand.chance.shuffles + 1)
        )

    def tell(self, narrator: Narrator) -> str | None:
        if self.pile == POOL:
            return "The lost cards are shuffled together."
        return "The discards are shuffled into a new draw pile." if self.source else None

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"The dealer shuffles {counted(self.count, 'card')}."


class CardsDealt(Event, frozen=True, tag="cards_dealt"):
    """A seat is dealt cards face down."""

    seat: int
    pile: str
    count: int
    secrets: tuple[Secret[SomeCards], ...]

    def apply(self, state: State) -> State:
        return take(state, self.seat, self.pile, cards_in(self.secrets[0], self.count))

    def tell(self, narrator: Narrator) -> str:
        cards = narrator.cards(cards_in(self.secrets[0], self.count))
        return f"{narrator.name(self.seat)} is dealt {cards}."


class CardDrawn(Event, frozen=True, tag="card_drawn"):
    """A seat takes the top card of the draw pile."""

    seat: int
    secrets: tuple[Secret[OneCard], ...]

    def apply(self, state: State) -> State:
        return take(state, self.seat, DRAW, (card_in(self.secrets),)).with_move("draw")

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} draws {narrator.cards((card_in(self.secrets),))}."


class CardsDiscarded(Event, frozen=True, tag="cards_discarded"):
    """A seat gives up cards face down; `picked` if chance chose the card.

    They go to the discards, unless another `pile` is named.
    """

    seat: int
    count: int
    cause: str
    secrets: tuple[Secret[HeldCards], ...]
    picked: bool = False
    pile: str | None = None

    def apply(self, state: State) -> State:
        hand, secret = state.live_hand, self.secrets[0]
        gone = secret.value.positions if secret.value else range(self.count)
        held = [card for at, card in enumerate(hand.seats[self.seat].cards) if at not in gone]
        if self.picked:
            state = state.with_hand(chance=replace(hand.chance, picks=hand.chance.picks + 1))
        state = state.with_seat_in_hand(self.seat, cards=tuple(held)).with_move(self.cause)
        return lay(state, self.pile or DISCARD, cards_in(secret, self.count))

    def tell(self, narrator: Narrator) -> str:
        name, cards = (
            narrator.name(self.seat),
            narrator.cards(cards_in(self.secrets[0], self.count)),
        )
        if self.cause == "shift":
            return f"{name} loses {cards} to the shift."
        return f"{name} {'trades away' if self.cause == 'trade' else 'discards'} {cards}."


class SeatStood(Event, frozen=True, tag="seat_stood"):
    """A seat ends its turn and takes no more cards."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat_in_hand(self.seat, stood=True)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} stands."


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    """Dice are rolled in public: for a seat, or for the table, where they may bring a `shift`."""

    dice: tuple[int, ...]
    seat: int | None = None
    shift: bool | None = None

    def apply(self, state: State) -> State:
        chance = state.live_hand.chance
        return state.with_hand(
            dice=self.dice, chance=replace(chance, dice=chance.dice + len(self.dice))
        )

    def tell(self, narrator: Narrator) -> str:
        faces = listed(map(str, self.dice))
        if self.seat is not None:
            return f"{narrator.name(self.seat)} rolls {faces}."
        outcome = {True: ": a shift!", False: ": no shift.", None: "."}[self.shift]
        return f"The {'die shows' if len(self.dice) == 1 else 'dice show'} {faces}{outcome}"


class CardsShown(Event, frozen=True, tag="cards_shown"):
    """A seat turns its cards face up. They have no `name` or `total` while one awaits a value."""

    seat: int
    cards: Cards
    field: Cards
    name: str | None
    total: int | None

    def apply(self, state: State) -> State:
        return state.with_seat_in_hand(self.seat, cards=self.cards, field=self.field, shown=True)

    def tell(self, narrator: Narrator) -> str:
        shows = f"{narrator.name(self.seat)} shows {narrator.cards(self.cards + self.field)}"
        if self.name is None or self.total is None:
            return f"{shows}."
        return f"{shows}: {narrator.describe(self.name, self.total)}."
