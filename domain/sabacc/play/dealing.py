"""Antes, blinds and moving cards: the pieces that a rule set builds its steps from."""

from collections.abc import Callable, Sequence

from sabacc.events.bets import BlindPosted, HandAntePaid, SabaccAntePaid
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
from sabacc.play.context import Flow


def collect_antes(flow: Flow, sabacc_ante: int, hand_ante: int) -> None:
    """TBL-6."""
    for ante, paid in ((sabacc_ante, SabaccAntePaid), (hand_ante, HandAntePaid)):
        for seat in flow.state.play.places:
            if chips := min(ante, flow.state.stack(seat)):
                flow.emit(paid(seat, chips))


def post_blinds(flow: Flow, small: int, big: int, heads_up_dealer_small: bool) -> None:
    """BET-1."""
    first, second, *others = flow.state.play.places
    if heads_up_dealer_small and not others:
        first, second = second, first
    if small:
        flow.emit(BlindPosted(first, min(small, flow.state.stack(first)), "small", small))
    if big:
        flow.emit(BlindPosted(second, min(big, flow.state.stack(second)), "big", big))


def shuffle_deck(flow: Flow, deck: Cards, pile: str = DRAW) -> None:
    order = flow.state.play.luck.stacked(deck)
    flow.emit(PileShuffled(pile, len(order), flow.hide(None, SomeCards(order))))


def deal_round(flow: Flow, each: int, pile: str = DRAW) -> None:
    """Deals one card at a time, from the dealer's left (TBL-7)."""
    hand = flow.state.play
    top = hand.pile(pile)[: each * len(hand.places)]
    for index, seat in enumerate(hand.places):
        cards = top[index :: len(hand.places)]
        flow.emit(CardsDealt(seat, pile, each, flow.hide(seat, SomeCards(cards))))


def cards_left(state: State) -> int:
    return len(state.play.pile(DRAW)) + len(state.play.pile(DISCARD))


def draw_pile(flow: Flow, pile: str = DRAW, discards: str = DISCARD) -> Cards:
    """The pile, made anew from the discards if it is empty (TBL-8)."""
    hand = flow.state.play
    if not hand.pile(pile) and hand.pile(discards):
        order = hand.luck.shuffled(hand.pile(discards))
        flow.emit(PileShuffled(pile, len(order), flow.hide(None, SomeCards(order)), discards))
    return flow.state.play.pile(pile)


def draw_card(flow: Flow, seat: int, restock: Callable[[Flow], Cards] = draw_pile) -> None:
    flow.emit(CardDrawn(seat, flow.hide(seat, OneCard(restock(flow)[0]))))


def deal_cards(
    flow: Flow, seat: int, count: int, restock: Callable[[Flow], Cards] = draw_pile
) -> None:
    """Deals a seat several cards at once, in two lots if the pile runs out."""
    while count and (cards := restock(flow)[:count]):
        flow.emit(CardsDealt(seat, DRAW, len(cards), flow.hide(seat, SomeCards(cards))))
        count -= len(cards)


def discard(
    flow: Flow, seat: int, positions: Sequence[int], cause: str, *, picked: bool = False
) -> None:
    held = flow.state.play.places[seat].cards
    gone = HeldCards(tuple(held[at] for at in positions), tuple(positions))
    flow.emit(CardsDiscarded(seat, len(positions), cause, flow.hide(seat, gone), picked))


def roll_for(flow: Flow, seat: int, count: int = 1) -> tuple[int, ...]:
    dice = flow.state.play.luck.roll(count)
    flow.emit(DiceRolled(dice, seat))
    return dice
