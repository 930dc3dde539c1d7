"""A classic seat's turns: betting, drawing and protecting (CLS-10 to CLS-13, HOU-8)."""

from collections.abc import Iterable
from typing import Final, cast

from sabacc.events.bets import SeatFolded
from sabacc.events.cards import OneCard, SeatStood
from sabacc.events.narrator import Narrator
from sabacc.model.options import Options
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State, left_of
from sabacc.model.types import CardCode
from sabacc.play.betting import Betting, fold_fee
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import cards_left, discard, draw_card
from sabacc.rulesets.classic.calling import CallHand, drawing_call_refusal
from sabacc.rulesets.classic.events import CardProtected, HandCalled, progress
from sabacc.rulesets.classic.style import TurnStyle
from sabacc.rulesets.house.rounds.drawing import DrawingPhase
from sabacc.rulesets.house.rounds.plays import (
    Discard,
    Junk,
    PaidFor,
    Prices,
    junk_refusal,
    pay,
    payable,
    price_refusal,
    too_few_to_discard,
)

_USUAL_PRICES: Final = {"draw": 0, "trade": 0}


def prices_of(options: Options) -> Prices:
    return _USUAL_PRICES if options["plays"] is None else options["plays"]


class Draw(Play, frozen=True, tag="draw"):
    """Take the top card."""


class Trade(Play, frozen=True, tag="trade"):
    """Discard an unprotected card, then take the top card."""

    SECRET = "hand"

    card: CardCode

    def label(self, narrator: Narrator) -> str:
        return f"Trade {narrator.cards((self.card,))}"


class Protect(Play, frozen=True, tag="protect"):
    """Move a card into the interference field, safe from shifts."""

    SECRET = "hand"

    card: CardCode

    def label(self, narrator: Narrator) -> str:
        return f"Protect {narrator.cards((self.card,))}"


class ClassicBetting(Betting):
    def __init__(self, style: TurnStyle) -> None:
        self.style = style

    def usual_order(self, state: State) -> Iterable[int]:
        hand = state.live_hand
        if (caller := progress(state).caller) is not None:
            return left_of(caller - 1, hand.live)  # the caller bets first (HOU-4)
        if not self.style.bets_from_the_right:
            return hand.live
        *others, right, dealer = hand.seats
        return [seat for seat in (right, dealer, *others) if not hand.seats[seat].folded]

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        bets = super().candidates(state, seat)
        if not self.style.protects_while_betting:
            return bets
        return *bets, *map(Protect, _held(state, seat))

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if type(play) is not Protect:
            return super().refusal(state, seat, play)
        if not self.style.protects_while_betting:
            return illegal("CLS-13", "Protect a card on your drawing turn, not now")
        return _protect_refusal(state, seat, play.card)

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if type(play) is not Protect:
            return super().perform(context, seat, play)
        _protect(context, seat, play.card)
        return False


class Drawing(DrawingPhase):
    """The drawing phase of a round, or the last trade that follows a call."""

    def __init__(self, style: TurnStyle) -> None:
        self.style = style

    def order(self, state: State) -> Iterable[int]:
        caller, live = progress(state).caller, state.live_hand.live
        return live if caller is None else [s for s in left_of(caller, live) if s != caller]

    def next_seat(self, state: State) -> int | None:
        just_called = progress(state).called_at == state.live_hand.step
        if just_called and "finish_drawing" not in state.options["after_call"]:
            return None
        return super().next_seat(state)

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        held, prices = _held(state, seat), prices_of(state.options)
        return (
            Stand(),
            Draw(),
            *map(Trade, held),
            *map(Discard, held if "discard" in prices else ()),
            *map(Protect, held),
            CallHand(),
            *([Junk()] if "junk" in prices else ()),
        )

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if type(play) is Stand:
            return None
        if type(play) is not Trade and _is_last_trade(state):
            return illegal("CLS-15", "The hand has been called: trade one card, or stand")
        if type(play) is Protect:
            return _protect_refusal(state, seat, play.card)
        if type(play) is CallHand:
            return drawing_call_refusal(state)
        if not isinstance(play, (Trade, Draw, Discard, Junk)):
            return self.wrong_kind_of_play(state, seat, "CLS-11")
        if refused := price_refusal(state, seat, prices_of(state.options), play.kind()):
            return refused
        if isinstance(play, Junk):
            return junk_refusal(state, seat, "HOU-8")
        if "discard" in state.moves:
            return illegal("HOU-8", "Your discard was this turn's trade, so stand")
        if isinstance(play, Draw):
            return _draw_refusal(state, seat)
        refused = _giving_up_refusal(state, seat, play)
        return refused or (too_few_to_discard(state, seat) if type(play) is Discard else None)

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if type(play) is Stand:
            context.emit(SeatStood(seat))
            return True
        if isinstance(play, Protect):
            _protect(context, seat, play.card)
            return self.style.protecting_ends_turn
        if isinstance(play, Draw | Trade | Discard):
            _change_cards(context, seat, play)
            return not self.style.long_turns or _is_last_trade(context.state)
        context.emit(SeatFolded(seat) if isinstance(play, Junk) else HandCalled(seat))
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Stand()

    def price(self, state: State, seat: int, play: Play) -> int:
        if isinstance(play, Junk):
            return fold_fee(state, seat)
        return payable(state, seat, prices_of(state.options), play.kind())


def _is_last_trade(state: State) -> bool:
    called_at = progress(state).called_at
    return called_at is not None and called_at < state.live_hand.step


def _change_cards(context: DecisionContext, seat: int, play: Draw | Trade | Discard) -> None:
    name = cast("PaidFor", play.kind())
    pay(context, seat, prices_of(context.state.options), name, name)
    if not isinstance(play, Draw):
        discard(context, seat, [context.state.live_hand.seats[seat].cards.index(play.card)], name)
    if not isinstance(play, Discard):
        draw_card(context, seat)


def _held(state: State, seat: int) -> Iterable[str]:
    return dict.fromkeys(state.live_hand.seats[seat].cards)


def _protect(context: DecisionContext, seat: int, card: str) -> None:
    if context.state.options["field_face_up"]:
        context.emit(CardProtected(seat, card))
    else:
        context.emit(CardProtected(seat, secrets=context.hide(seat, OneCard(card))))


def _protect_refusal(state: State, seat: int, card: str) -> Refusal | None:
    in_hand, size = state.live_hand.seats[seat], state.options["field_size"]
    if "protect" in state.moves:
        return illegal("CLS-13", "You may protect only one card a turn")
    if size is not None and len(in_hand.field) >= size:
        return illegal("CLS-13", f"Your interference field is full: it holds {size}")
    if card not in in_hand.cards:
        return illegal("CLS-13", f"You hold no unprotected {card}")
    return None


def _draw_refusal(state: State, seat: int) -> Refusal | None:
    in_hand, most = state.live_hand.seats[seat], state.options["max_hand_size"]
    if "trade" in state.moves:
        return illegal("CLS-12", "You have traded in this turn, so you cannot draw")
    if len(in_hand.cards) + len(in_hand.field) >= most:
        return illegal("CLS-11", f"A hand holds at most {most} cards: trade or stand")
    if not cards_left(state):
        return illegal("TBL-8", "No card is left to draw: trade or stand")
    return None


def _giving_up_refusal(state: State, seat: int, play: Trade | Discard) -> Refusal | None:
    in_hand, verb = state.live_hand.seats[seat], play.kind()
    if "draw" in state.moves:
        return illegal("CLS-12", f"You have taken a card in this turn, so you cannot {verb}")
    if play.card in in_hand.cards:
        return None
    if play.card in in_hand.field:
        done = "traded" if isinstance(play, Trade) else "discarded"
        return illegal("CLS-13", f"A card in the interference field cannot be {done}")
    return illegal("CLS-11", f"You hold no {play.card} to {verb}")
