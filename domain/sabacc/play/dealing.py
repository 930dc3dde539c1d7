"""Moving cards: the pieces that a rule set builds its steps from."""

from collections.abc import Callable, Sequence

from sabacc.events.cards import (
    CardDrawn,
    CardsDealt,
    CardsDiscarded,
    DiceRolled,
    HeldCards,
    OneCard,
    PileShuffled,
    SomeCards,
)
from sabacc.model.cards import Cards
from sabacc.model.state import DISCARD, DRAW, State
from sabacc.play.context import DecisionContext


def shuffle_deck(context: DecisionContext, deck: Cards, pile: str = DRAW) -> None:
    order = context.state.live_hand.chance.stacked(deck)
    context.emit(PileShuffled(pile, len(order), context.hide(None, SomeCards(order))))


def deal_round(context: DecisionContext, each: int, pile: str = DRAW) -> None:
    """Deals one card at a time, from the dealer's left (TBL-7)."""
    hand = context.state.live_hand
    seats = hand.live
    top = hand.pile(pile)[: each * len(seats)]
    for index, seat in enumerate(seats):
        cards = top[index :: len(seats)]
        context.emit(CardsDealt(seat, pile, each, context.hide(seat, SomeCards(cards))))


def cards_left(state: State) -> int:
    """How many cards can still be drawn, counting the discards that would be reshuffled."""
    return len(state.live_hand.pile(DRAW)) + len(state.live_hand.pile(DISCARD))


def draw_pile(context: DecisionContext, pile: str = DRAW, discards: str = DISCARD) -> Cards:
    """The cards of the draw pile, after reshuffling the discards if it is empty (TBL-8)."""
    hand = context.state.live_hand
    if not hand.pile(pile) and hand.pile(discards):
        order = hand.chance.shuffled(hand.pile(discards))
        context.emit(PileShuffled(pile, len(order), context.hide(None, SomeCards(order)), discards))
    return context.state.live_hand.pile(pile)


def draw_card(
    context: DecisionContext, seat: int, restock: Callable[[DecisionContext], Cards] = draw_pile
) -> None:
    context.emit(CardDrawn(seat, context.hide(seat, OneCard(restock(context)[0]))))


def deal_cards(
    context: DecisionContext,
    seat: int,
    count: int,
    restock: Callable[[DecisionContext], Cards] = draw_pile,
) -> None:
    """Deals a seat several cards at once, in two lots if the pile runs out."""
    while count and (cards := restock(context)[:count]):
        context.emit(CardsDealt(seat, DRAW, len(cards), context.hide(seat, SomeCards(cards))))
        count -= len(cards)


def discard(
    context: DecisionContext,
    seat: int,
    positions: Sequence[int],
    cause: str,
    *,
    picked: bool = False,
    pile: str | None = None,
) -> None:
    held = context.state.live_hand.seats[seat].cards
    gone = HeldCards(tuple(held[at] for at in positions), tuple(positions))
    secrets = context.hide(seat, gone)
    context.emit(CardsDiscarded(seat, len(positions), cause, secrets, picked, pile))


def roll_for(context: DecisionContext, seat: int, count: int = 1) -> tuple[int, ...]:
    dice = context.state.live_hand.chance.roll(count)
    context.emit(DiceRolled(dice, seat))
    return dice
