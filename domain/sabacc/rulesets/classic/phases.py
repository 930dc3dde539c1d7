"""Drawing, protecting and calling (CLS-10 to CLS-15), and the shift."""

from collections.abc import Iterable

from sabacc.events.cards import DiceRolled, OneCard, SeatStood
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State, left_of
from sabacc.model.types import CardCode
from sabacc.play.betting import Betting
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import cards_left, deal_cards, discard, draw_card
from sabacc.play.phase import Phase
from sabacc.rulesets.classic.events import CardProtected, HandCalled, progress
from sabacc.rulesets.classic.style import Style


class Draw(Play, frozen=True, tag="draw"):
    """Take the top card."""


class Trade(Play, frozen=True, tag="trade"):
    """Discard an unprotected card, then take the top card."""

    SECRET = "hand"

    card: CardCode


class Protect(Play, frozen=True, tag="protect"):
    """Move a card into the interference field, safe from shifts."""

    SECRET = "hand"

    card: CardCode


class CallHand(Play, frozen=True, tag="call_hand"):
    """Call the hand, to bring on the showdown."""


class ClassicBetting(Betting):
    def __init__(self, style: Style) -> None:
        self.style = style

    def usual_order(self, state: State) -> Iterable[int]:
        hand = state.live_hand
        if not self.style.bets_from_the_right:
            return hand.live
        *others, right, dealer = hand.seats
        return [seat for seat in (right, dealer, *others) if not hand.seats[seat].folded]

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        held = _held(state, seat) if self.style.protects_while_betting else ()
        return *super().candidates(state, seat), *map(Protect, held)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if not isinstance(play, Protect):
            return super().refusal(state, seat, play)
        if not self.style.protects_while_betting:
            return illegal("CLS-13", "Protect a card on your drawing turn, not now")
        return _protect_refusal(state, seat, play.card)

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if not isinstance(play, Protect):
            return super().perform(context, seat, play)
        _protect(context, seat, play.card)
        return False


class Drawing(Phase):
    name = "drawing"

    def __init__(self, style: Style) -> None:
        self.style = style

    def order(self, state: State) -> Iterable[int]:
        caller = progress(state).caller
        return (
            state.live_hand.live if caller is None else left_of(caller, state.live_hand.live)[:-1]
        )

    def next_seat(self, state: State) -> int | None:
        just_called = progress(state).called_at == state.live_hand.step
        if just_called and self.style.after_call != "finish_phase":
            return None
        return super().next_seat(state)

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        held = _held(state, seat)
        return Stand(), Draw(), *map(Trade, held), *map(Protect, held), CallHand()

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if isinstance(play, Stand):
            return None
        if isinstance(play, Trade):
            return _trade_refusal(state, seat, play.card)
        if self.style.after_call == "last_trade" and progress(state).caller is not None:
            return illegal("CLS-15", "The hand has been called: trade one card, or stand")
        if isinstance(play, Draw):
            return _draw_refusal(state, seat)
        if isinstance(play, Protect):
            return _protect_refusal(state, seat, play.card)
        if isinstance(play, CallHand):
            return self._call_refusal(state)
        return illegal("CLS-11", "This is a drawing turn: draw, trade or stand")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if isinstance(play, Protect):
            _protect(context, seat, play.card)
            return self.style.protecting_ends_turn
        if isinstance(play, Draw | Trade):
            if isinstance(play, Trade):
                discard(
                    context,
                    seat,
                    [context.state.live_hand.seats[seat].cards.index(play.card)],
                    "trade",
                )
            draw_card(context, seat)
            return not self.style.long_turns
        context.emit(HandCalled(seat) if isinstance(play, CallHand) else SeatStood(seat))
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Stand()

    def _call_refusal(self, state: State) -> Refusal | None:
        if self.style.after_call is None:
            return illegal("CLS-15", "Nobody calls the hand in this rule set")
        if state.live_hand.round < 2:
            return illegal("CLS-15", "The hand can be called from the second drawing phase on")
        if progress(state).caller is not None:
            return illegal("CLS-15", "The hand has already been called")
        if "draw" in state.moves:
            return illegal("CLS-15", "You cannot call the hand in a turn in which you took a card")
        return None


def shift(context: DecisionContext) -> None:
    """CLS-14."""
    options = context.state.options
    trigger = options["shift_trigger"]
    dice = context.state.live_hand.chance.roll(2 if trigger == "doubles" else 1)
    strikes = {"even": dice[0] % 2 == 0, "six": dice[0] == 6, "doubles": dice[0] == dice[-1]}
    context.emit(DiceRolled(dice, shift=strikes[trigger]))
    if not strikes[trigger]:
        return
    picked = options["shift_cards"] == "one"
    for seat in context.state.live_hand.live:
        hand = context.state.live_hand
        if held := len(hand.seats[seat].cards):
            lost = [hand.chance.pick(held)] if picked else range(held)
            discard(context, seat, lost, "shift", picked=picked)
            deal_cards(context, seat, len(lost))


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


def _trade_refusal(state: State, seat: int, card: str) -> Refusal | None:
    in_hand = state.live_hand.seats[seat]
    if "draw" in state.moves:
        return illegal("CLS-12", "You have taken a card in this turn, so you cannot trade")
    if card in in_hand.cards:
        return None
    if card in in_hand.field:
        return illegal("CLS-13", "A card in the interference field cannot be traded")
    return illegal("CLS-11", f"You hold no {card} to trade")
