"""A seat's turn (SPK-4, SPK-5), and the dice (SPK-7)."""

from collections.abc import Iterable
from typing import Literal

from sabacc.events.bets import SeatFolded
from sabacc.events.cards import DiceRolled, SeatStood
from sabacc.model.cards import known
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import DISCARD, State
from sabacc.model.types import CardCode, replace
from sabacc.play.betting import Betting
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_cards, draw_card
from sabacc.play.phase import Phase
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.events import CardCostPaid, CardsLaidDown, DiscardTaken
from sabacc.rulesets.spike.piles import restocked, turn_up

ROUNDS = 3


class Gain(Play, frozen=True, tag="gain"):
    """Take the top card of the draw pile, after giving up the card `discard` if one is named."""

    SECRET = "hand"

    discard: CardCode | None = None


class Swap(Play, frozen=True, tag="swap"):
    """Take the top discard, and discard `card` from the hand in its place."""

    SECRET = "hand"

    card: CardCode


class Junk(Play, frozen=True, tag="junk"):
    """Discard the whole hand face up, and leave the deal."""


class SpikeBetting(Betting):
    def fold(self, context: DecisionContext, seat: int) -> None:
        _junk(context, seat)


class Drawing(Phase):
    name = "drawing"

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        held = dict.fromkeys(state.live_hand.seats[seat].cards)
        return Stand(), Gain(), *map(Gain, held), *map(Swap, held), Junk()

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if isinstance(play, Stand):
            return None
        if isinstance(play, Gain):
            return None if play.discard is None else _not_held(state, seat, play.discard)
        if isinstance(play, Swap):
            return _not_held(state, seat, play.card)
        if not isinstance(play, Junk):
            return illegal("SPK-4", "This is a drawing turn: gain, swap, stand or junk")
        seats_in_hand = state.live_hand.seats
        if all(
            seats_in_hand[s].stake < seats_in_hand[seat].stake
            for s in state.live_hand.live
            if s != seat
        ):
            return illegal("SPK-4", "Nobody still in has staked as much as you, so you cannot junk")
        return None

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if isinstance(play, Gain):
            _pay(context, seat, "gain")
            if play.discard is not None:
                context.emit(CardsLaidDown(seat, (play.discard,), "gain"))
            draw_card(context, seat, restocked)
        elif isinstance(play, Swap):
            _pay(context, seat, "swap")
            context.emit(DiscardTaken(seat, context.state.live_hand.pile(DISCARD)[0]))
            context.emit(CardsLaidDown(seat, (play.card,), "swap"))
        elif isinstance(play, Junk):
            _junk(context, seat)
        else:
            context.emit(SeatStood(seat))
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Stand()


def roll_dice(context: DecisionContext) -> None:
    """SPK-7."""
    hand = context.state.live_hand
    first, second = dice = hand.chance.roll(2)
    context.emit(DiceRolled(dice, shift=first == second))
    if first != second:
        return
    for seat in hand.live:
        # Sorted, or the pile would tell in which order the seat got its cards.
        cards = sorted(_held(context, seat), key=DECK.codes.index)
        context.emit(CardsLaidDown(seat, tuple(cards), "shift"))
    for seat in hand.live:
        deal_cards(context, seat, len(hand.seats[seat].cards), restocked)
    turn_up(context)


def _held(context: DecisionContext, seat: int) -> list[str]:
    return list(known(context.state.live_hand.seats[seat].cards))


def _not_held(state: State, seat: int, card: str) -> Refusal | None:
    if card in state.live_hand.seats[seat].cards:
        return None
    return illegal("SPK-4", f"You hold no {card}: name a card of your own to discard")


def _pay(context: DecisionContext, seat: int, cause: Literal["gain", "swap"]) -> None:
    """SPK-5."""
    if chips := min(context.state.options[f"{cause}_cost"], context.state.stack(seat)):
        context.emit(CardCostPaid(seat, chips, cause))


def _junk(context: DecisionContext, seat: int) -> None:
    """Each card to go is picked at random from those that are left."""
    chance, held = context.state.live_hand.chance, _held(context, seat)
    cards = tuple(
        held.pop(replace(chance, picks=chance.picks + n).pick(len(held))) for n in range(len(held))
    )
    context.emit(CardsLaidDown(seat, cards, "junk"))
    context.emit(SeatFolded(seat))
