"""A seat's turn in Spike (SPK-4, SPK-5, HOU-2, HOU-5)."""

from collections.abc import Iterable
from typing import Literal, cast

from sabacc.events.bets import SeatFolded
from sabacc.events.cards import SeatStood
from sabacc.model.cards import known
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import DISCARD, State
from sabacc.model.types import replace
from sabacc.play.betting import Betting, fold_fee
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import draw_card
from sabacc.rulesets.house.rounds.drawing import DrawingPhase
from sabacc.rulesets.house.rounds.plays import (
    Discard,
    Junk,
    PaidFor,
    junk_refusal,
    pay,
    payable,
    price_refusal,
    too_few_to_discard,
)
from sabacc.rulesets.spike.events import CardKept, CardPlacedUp, CardsLaidDown, DiscardTaken
from sabacc.rulesets.spike.piles import restocked, turn_up
from sabacc.rulesets.spike.plays import (
    MOST_CARDS,
    Gain,
    Keep,
    Peek,
    Swap,
    Take,
    card_given,
    listed_as,
    peek_rule,
    prices_of,
)


class SpikeBetting(Betting):
    def fold(self, context: DecisionContext, seat: int) -> None:
        _junk(context, seat)


class Drawing(DrawingPhase):
    """A turn is one play, or a `peek` and then a `keep` or `discard`."""

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        in_hand, prices = state.live_hand.seats[seat], prices_of(state.options)
        held = dict.fromkeys(in_hand.cards + in_hand.field)
        if has_peeked(state):
            return Keep(), *map(Discard, held)
        return (
            Stand(),
            Gain(),
            *map(Gain, held),
            *([Peek()] if peek_rule(prices) else ()),
            *map(Swap, held),
            *([Take()] if "take" in prices else ()),
            *map(Discard, held if "discard" in prices else ()),
            Junk(),
        )

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if has_peeked(state):
            return _after_peek_refusal(state, seat, play)
        if isinstance(play, Stand):
            return None
        if isinstance(play, Keep):
            return illegal("HOU-5", "There is no new card to keep: that follows a peek")
        if not isinstance(play, Gain | Swap | Take | Peek | Discard | Junk):
            return self.wrong_kind_of_play(state, seat, "SPK-4")
        prices = prices_of(state.options)
        refused = price_refusal(state, seat, prices, listed_as(play, prices))
        return refused or _cards_refusal(state, seat, play)

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if isinstance(play, Stand):
            context.emit(SeatStood(seat))
        elif isinstance(play, Keep):
            context.emit(CardKept(seat))
        elif isinstance(play, Junk):
            _junk(context, seat)
        else:
            if not has_peeked(context.state):
                prices = prices_of(context.state.options)
                pay(context, seat, prices, listed_as(play, prices), cast("PaidFor", play.kind()))
            _change_cards(context, seat, play)
        return not isinstance(play, Peek)

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        state = context.state
        return Discard(_newest_card(state, seat)) if has_peeked(state) else Stand()

    def price(self, state: State, seat: int, play: Play) -> int:
        if isinstance(play, Junk):
            return fold_fee(state, seat)
        prices = prices_of(state.options)
        return 0 if has_peeked(state) else payable(state, seat, prices, listed_as(play, prices))


def has_peeked(state: State) -> bool:
    """Whether the seat on turn has drawn a card and must still keep or discard."""
    return "draw" in state.moves


def _newest_card(state: State, seat: int) -> str:
    return state.live_hand.seats[seat].cards[-1]


def _size(state: State, seat: int) -> int:
    in_hand = state.live_hand.seats[seat]
    return len(in_hand.cards) + len(in_hand.field)


def _cards_refusal(state: State, seat: int, play: Play) -> Refusal | None:
    """Why the seat's cards or stake rule out a play that the table has."""
    match play:
        case Gain(None) | Take() if _size(state, seat) >= MOST_CARDS:
            return illegal("HOU-6", f"A hand holds at most {MOST_CARDS} cards")
        case Gain(str(card)) | Swap(card):
            return _not_held(state, seat, card)
        case Discard(card) if card in state.live_hand.seats[seat].cards:
            return too_few_to_discard(state, seat)
        case Discard(card):
            face_up = illegal("HOU-2", "A face-up card can be given up only for another card")
            return _not_held(state, seat, card) or face_up
        case Junk():
            return junk_refusal(state, seat, "SPK-4")
    return None


def _after_peek_refusal(state: State, seat: int, play: Play) -> Refusal | None:
    rule = peek_rule(prices_of(state.options))
    if isinstance(play, Discard):
        if rule == "draw_or_return" and play.card != _newest_card(state, seat):
            return illegal("HOU-5", "You may discard only the card that you have just drawn")
        return _not_held(state, seat, play.card)
    if rule == "draw_must_discard":
        return illegal("HOU-5", "You have drawn a card, and must now discard one")
    if _size(state, seat) > MOST_CARDS:
        return illegal("HOU-6", f"A hand holds at most {MOST_CARDS} cards, so discard one")
    if isinstance(play, Keep):
        return None
    return illegal("HOU-5", "You have drawn a card, and must now keep it or discard")


def _not_held(state: State, seat: int, card: str) -> Refusal | None:
    in_hand = state.live_hand.seats[seat]
    if card in in_hand.cards or card in in_hand.field:
        return None
    return illegal("SPK-4", f"You hold no {card}: name a card of your own to discard")


def _change_cards(context: DecisionContext, seat: int, play: Play) -> None:
    """Moves the cards of a play. One that replaces a face-up card goes face up itself (HOU-2)."""
    hand = context.state.live_hand
    given = card_given(play)
    face_up = (given,) if given and given not in hand.seats[seat].cards else ()

    def lay_down(cause: Literal["gain", "swap", "discard"]) -> None:
        if given:
            context.emit(CardsLaidDown(seat, (given,), cause, face_up))

    if isinstance(play, Gain | Peek):
        lay_down("gain")
        draw_card(context, seat, restocked)
    elif isinstance(play, Swap | Take):
        context.emit(DiscardTaken(seat, hand.pile(DISCARD)[0]))
        lay_down("swap")
        if not context.state.live_hand.pile(DISCARD):
            turn_up(context)
    else:
        lay_down("discard")
    if face_up:
        context.emit(CardPlacedUp(seat, _newest_card(context.state, seat)))


def _junk(context: DecisionContext, seat: int) -> None:
    """Discards a whole hand, picking each card at random from those that are left."""
    chance, in_hand = context.state.live_hand.chance, context.state.live_hand.seats[seat]
    held = list(known(in_hand.cards + in_hand.field))
    cards = tuple(
        held.pop(replace(chance, picks=chance.picks + n).pick(len(held))) for n in range(len(held))
    )
    if cards:  # a seat can fold before the deal
        context.emit(CardsLaidDown(seat, cards, "junk", in_hand.field))
    context.emit(SeatFolded(seat))
