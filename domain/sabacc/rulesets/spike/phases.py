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
from sabacc.play.context import Flow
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
    def fold(self, flow: Flow, seat: int) -> None:
        _junk(flow, seat)


class Drawing(Phase):
    name = "drawing"

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        held = dict.fromkeys(state.play.places[seat].cards)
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
        places = state.play.places
        if all(places[s].stake < places[seat].stake for s in state.play.live if s != seat):
            return illegal("SPK-4", "Nobody still in has staked as much as you, so you cannot junk")
        return None

    def perform(self, flow: Flow, seat: int, play: Play) -> bool:
        if isinstance(play, Gain):
            _pay(flow, seat, "gain")
            if play.discard is not None:
                flow.emit(CardsLaidDown(seat, (play.discard,), "gain"))
            draw_card(flow, seat, restocked)
        elif isinstance(play, Swap):
            _pay(flow, seat, "swap")
            flow.emit(DiscardTaken(seat, flow.state.play.pile(DISCARD)[0]))
            flow.emit(CardsLaidDown(seat, (play.card,), "swap"))
        elif isinstance(play, Junk):
            _junk(flow, seat)
        else:
            flow.emit(SeatStood(seat))
        return True

    def fallback(self, flow: Flow, seat: int) -> Play:
        return Stand()


def roll_dice(flow: Flow) -> None:
    """SPK-7."""
    hand = flow.state.play
    first, second = dice = hand.luck.roll(2)
    flow.emit(DiceRolled(dice, shift=first == second))
    if first != second:
        return
    for seat in hand.live:
        # Sorted, or the pile would tell in which order the seat got its cards.
        cards = sorted(_held(flow, seat), key=DECK.codes.index)
        flow.emit(CardsLaidDown(seat, tuple(cards), "shift"))
    for seat in hand.live:
        deal_cards(flow, seat, len(hand.places[seat].cards), restocked)
    turn_up(flow)


def _held(flow: Flow, seat: int) -> list[str]:
    return list(known(flow.state.play.places[seat].cards))


def _not_held(state: State, seat: int, card: str) -> Refusal | None:
    if card in state.play.places[seat].cards:
        return None
    return illegal("SPK-4", f"You hold no {card}: name a card of your own to discard")


def _pay(flow: Flow, seat: int, cause: Literal["gain", "swap"]) -> None:
    """SPK-5."""
    if chips := min(flow.state.options[f"{cause}_cost"], flow.state.stack(seat)):
        flow.emit(CardCostPaid(seat, chips, cause))


def _junk(flow: Flow, seat: int) -> None:
    """Each card to go is picked at random from those that are left."""
    luck, held = flow.state.play.luck, _held(flow, seat)
    cards = tuple(
        held.pop(replace(luck, picks=luck.picks + n).pick(len(held))) for n in range(len(held))
    )
    flow.emit(CardsLaidDown(seat, cards, "junk"))
    flow.emit(SeatFolded(seat))
