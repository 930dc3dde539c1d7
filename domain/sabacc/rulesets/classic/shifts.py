"""The roll for a shift, and the cards that it replaces (CLS-14, HOU-9, HOU-11)."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Final, NamedTuple

from sabacc.events.cards import CardsDealt, DiceRolled, PileShuffled, SomeCards
from sabacc.model.state import POOL
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_cards, discard


class Trigger(NamedTuple):
    dice: int
    strikes: Callable[[tuple[int, ...]], bool]

    def chance(self) -> Fraction:
        rolls = list(product(range(1, 7), repeat=self.dice))
        return Fraction(sum(map(self.strikes, rolls)), len(rolls))


TRIGGERS: Final = {
    "even": Trigger(1, lambda roll: roll[0] % 2 == 0),
    "six": Trigger(1, lambda roll: roll[0] == 6),
    "doubles": Trigger(2, lambda roll: roll[0] == roll[1]),
    "one_or_two": Trigger(1, lambda roll: roll[0] <= 2),
}
SHIFT_CHANCE: Final = {name: trigger.chance() for name, trigger in TRIGGERS.items()}


def shift(context: DecisionContext) -> None:
    options, hand = context.state.options, context.state.live_hand
    trigger = TRIGGERS[options["shift_trigger"]]
    dice = hand.chance.roll(trigger.dice)
    context.emit(DiceRolled(dice, shift=trigger.strikes(dice)))
    if not trigger.strikes(dice):
        return
    exposed = [seat for seat in hand.live if hand.seats[seat].cards]
    if options["shift_source"] == "pool":
        _deal_from_pool(context, {seat: _lose_cards(context, seat, POOL) for seat in exposed})
    else:
        for seat in exposed:
            deal_cards(context, seat, _lose_cards(context, seat))


def _lose_cards(context: DecisionContext, seat: int, pile: str | None = None) -> int:
    """Takes one unprotected card from the seat, or all of them, and returns how many."""
    hand = context.state.live_hand
    held, picked = len(hand.seats[seat].cards), context.state.options["shift_cards"] == "one"
    lost = [hand.chance.pick(held)] if picked else range(held)
    discard(context, seat, lost, "shift", picked=picked, pile=pile)
    return len(lost)


def _deal_from_pool(context: DecisionContext, given: dict[int, int]) -> None:
    """Shuffles the lost cards together, and gives each seat as many as it lost."""
    if not given:
        return
    hand = context.state.live_hand
    # A pile has its last card on top, and the shuffle takes them in the order in which they came.
    order = hand.chance.shuffled(hand.pile(POOL)[::-1])
    context.emit(PileShuffled(POOL, len(order), context.hide(None, SomeCards(order))))
    for seat, count in given.items():
        cards = context.state.live_hand.pile(POOL)[:count]
        context.emit(CardsDealt(seat, POOL, count, context.hide(seat, SomeCards(cards))))
