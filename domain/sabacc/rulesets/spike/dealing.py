"""The steps of a Spike hand that deal cards: the deal, face-up cards, and the shift."""

from sabacc.events.cards import DiceRolled
from sabacc.model.cards import known
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_cards, deal_round, shuffle_deck
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.events import CardDealtUp, CardsLaidDown
from sabacc.rulesets.spike.piles import restocked, turn_up


def deal(context: DecisionContext) -> None:
    """Deals two cards to each seat, and starts the discard pile (SPK-2)."""
    shuffle_deck(context, DECK.codes)
    deal_round(context, 2)
    turn_up(context)


def deal_up(context: DecisionContext) -> None:
    """Deals each seat that is still in one card face up (HOU-2)."""
    for seat in context.state.live_hand.live:
        _deal_face_up(context, seat)


def shift(context: DecisionContext) -> None:
    """Rolls the dice, and on doubles replaces every face-down card (SPK-7, HOU-10)."""
    hand = context.state.live_hand
    first, second = dice = hand.chance.roll(2)
    context.emit(DiceRolled(dice, shift=first == second))
    if first != second:
        return
    double_spike = context.state.options["double_spike"] and first == 1
    face_up = {seat: hand.seats[seat].field if double_spike else () for seat in hand.live}
    for seat in hand.live:
        # Sorted, or the pile would tell in which order the seat got its cards.
        if lost := sorted(known(hand.seats[seat].cards + face_up[seat]), key=DECK.codes.index):
            context.emit(CardsLaidDown(seat, tuple(lost), "shift", face_up[seat]))
    for seat in hand.live:
        deal_cards(context, seat, len(hand.seats[seat].cards), restocked)
        for _ in face_up[seat]:
            _deal_face_up(context, seat)
    turn_up(context)


def _deal_face_up(context: DecisionContext, seat: int) -> None:
    context.emit(CardDealtUp(seat, restocked(context)[0]))
