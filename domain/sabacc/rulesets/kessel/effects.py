"""When a shift token may be played, and what it does at once (KES-13 to KES-29)."""

from typing import Final

from sabacc.events.cards import CardsDealt, SomeCards
from sabacc.events.narrator import listed
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, Hidden
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import roll_for
from sabacc.rulesets.kessel.card_events import HandExhausted, HandsExchanged
from sabacc.rulesets.kessel.chip_events import ChipEmbezzled, InvestmentReturned
from sabacc.rulesets.kessel.deck import DRAW_PILES
from sabacc.rulesets.kessel.plays import PlayToken
from sabacc.rulesets.kessel.progress import TURNS, next_to_act, progress
from sabacc.rulesets.kessel.showdown import known_cards, tax
from sabacc.rulesets.kessel.token_events import ShiftTokenPlayed
from sabacc.rulesets.kessel.tokens import AIMED, RULE_OF, held_tokens

REFUNDS: Final = {"refund": 2, "extra-refund": 3}
TAXES: Final = {"general-tariff": 1, "target-tariff": 2, "general-audit": 2, "target-audit": 3}


def within_reach(state: State, seat: int, token: str) -> list[int]:
    """The opponents that this token could affect now. The answer depends on nothing secret."""
    seats_in_hand, immune = state.live_hand.seats, progress(state).immune
    seats = [other for other in seats_in_hand if other != seat and other not in immune]
    if token == "embargo":
        following, turn = next_to_act(state, seat)
        return [following] if following in seats and turn <= TURNS else []
    if token in ("general-audit", "target-audit"):
        return [other for other in seats if seats_in_hand[other].stood]
    return seats


def token_refusal(state: State, seat: int, play: PlayToken) -> Refusal | None:
    token, held = play.token, held_tokens(state, seat)
    if state.moves:
        return illegal("KES-4", "You may play only one token a turn: stand or draw")
    if token not in held and HIDDEN not in held:
        return illegal("KES-13", f"You hold no unplayed {token} token")
    if refusal := _target_refusal(state, seat, play):
        return refusal
    if token not in held:
        raise Hidden
    return None


def play_token(context: DecisionContext, seat: int, play: PlayToken) -> None:
    token, seats_in_hand = play.token, context.state.live_hand.seats
    reached = within_reach(context.state, seat, token) if play.target is None else [play.target]
    context.emit(ShiftTokenPlayed(seat, token, reached[0] if token == "embargo" else play.target))
    if token in REFUNDS:
        if chips := min(REFUNDS[token], seats_in_hand[seat].stake):
            context.emit(InvestmentReturned(seat, chips, RULE_OF[token]))
    elif token in TAXES:
        for other in reached:
            tax(context, other, TAXES[token], RULE_OF[token])
    elif token == "embezzlement":
        for other in reached:
            if seats_in_hand[other].stake:
                context.emit(ChipEmbezzled(seat, 1, other))
    elif token == "exhaustion":
        _exhaust(context, reached[0])
    elif token == "direct-transaction":
        _exchange(context, seat, reached[0])
    elif token == "prime-sabacc":
        roll_for(context, seat, 2)


def _target_refusal(state: State, seat: int, play: PlayToken) -> Refusal | None:
    token, target = play.token, play.target
    if token not in AIMED and token != "embargo":
        return None if target is None else illegal("KES-13", f"Play {token} without a target")
    seats = within_reach(state, seat, token)
    if target in seats or (seats and target is None and token == "embargo"):
        return None
    if not seats:
        return illegal("KES-13", f"Nobody can be the target of {token} now")
    choices = listed(map(str, sorted(seats))).replace(" and ", " or ")
    return illegal("KES-13", f"The target of {token} must be seat {choices}")


def _exhaust(context: DecisionContext, target: int) -> None:
    context.emit(HandExhausted(target, known_cards(context.state, target)))
    for pile in DRAW_PILES:
        top = SomeCards(context.state.live_hand.pile(pile)[:1])
        context.emit(CardsDealt(target, pile, 1, context.hide(target, top)))


def _exchange(context: DecisionContext, seat: int, target: int) -> None:
    ours, theirs = (SomeCards(known_cards(context.state, each)) for each in (seat, target))
    context.emit(
        HandsExchanged(seat, target, context.hide(seat, theirs) + context.hide(target, ours))
    )
