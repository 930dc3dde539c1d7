"""A player's turn: perhaps a token, then a stand, or a draw and a discard (KES-4 and KES-5)."""

from collections.abc import Iterable, Iterator

from sabacc.events.cards import OneCard, SeatStood
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.model.types import HIDDEN
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase
from sabacc.rulesets.kessel.card_events import PileDrawnFrom, SpareCardDiscarded
from sabacc.rulesets.kessel.chip_events import ChipInvested
from sabacc.rulesets.kessel.deck import DISCARD_PILES, PILES, slot_of
from sabacc.rulesets.kessel.dice import die_picks, die_refusal
from sabacc.rulesets.kessel.effects import play_token, token_refusal
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PlayToken
from sabacc.rulesets.kessel.progress import embargoed, just_drawn, must_pick_die
from sabacc.rulesets.kessel.showdown import known_cards
from sabacc.rulesets.kessel.token_events import PrimeNamed
from sabacc.rulesets.kessel.tokens import AIMED, TOKENS, held_tokens


class Drawing(Phase):
    """A turn of a round.

    No draw pile can run out: each starts with at least 17 cards, and at most 16 are taken.
    """

    name = "drawing"

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        if must_pick_die(state):
            return die_picks(state)
        if just_drawn(state, seat):
            hidden = HIDDEN in state.live_hand.seats[seat].cards
            return () if hidden else map(DiscardOne, _spare_cards(state, seat))
        return Stand(), *map(DrawFromPile, PILES), *_token_plays(state, seat)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if must_pick_die(state):
            return die_refusal(state, play, "KES-29")
        if just_drawn(state, seat):
            spare = _spare_cards(state, seat)
            if isinstance(play, DiscardOne) and play.card in spare:
                return None
            return illegal("KES-5", f"You have drawn, so discard {' or '.join(spare)}")
        if isinstance(play, Stand):
            return None
        if isinstance(play, PlayToken):
            return token_refusal(state, seat, play)
        if isinstance(play, DrawFromPile):
            return _draw_refusal(state, seat)
        if isinstance(play, DiscardOne):
            return illegal("KES-5", "Draw a card before you discard one")
        return illegal("KES-4", "Play a token, stand or draw")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        if isinstance(play, PlayToken):
            play_token(context, seat, play)
        elif isinstance(play, PickDie):
            context.emit(PrimeNamed(seat, play.value))
        elif isinstance(play, DrawFromPile):
            _draw(context, seat, play.pile)
        elif isinstance(play, DiscardOne):
            context.emit(SpareCardDiscarded(seat, play.card))
        else:
            context.emit(SeatStood(seat))
        return isinstance(play, DiscardOne | Stand)

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        """Picks the lower die, discards the card just drawn, or else stands (KES-30)."""
        state = context.state
        if must_pick_die(state):
            return die_picks(state)[0]
        return DiscardOne(known_cards(state, seat)[2]) if just_drawn(state, seat) else Stand()

    def price(self, state: State, seat: int, play: Play) -> int:
        return int(isinstance(play, DrawFromPile) and "free-draw" not in state.moves)


def _token_plays(state: State, seat: int) -> Iterator[PlayToken]:
    held = held_tokens(state, seat)
    for token in TOKENS:
        if token in held:
            for target in sorted(state.live_hand.seats) if token in AIMED else (None,):
                yield PlayToken(token, target)


def _spare_cards(state: State, seat: int) -> list[str]:
    """The cards that a seat may discard after drawing: its two of the drawn card's suit."""
    cards = known_cards(state, seat)
    return list(dict.fromkeys((cards[slot_of(cards[2])], cards[2])))


def _draw_refusal(state: State, seat: int) -> Refusal | None:
    if embargoed(state, seat):
        return illegal("KES-22", "You are under an embargo, so you must stand")
    if not state.stack(seat) and "free-draw" not in state.moves:
        return illegal("KES-5", "A draw costs a chip and your stock is empty: stand")
    return None


def _draw(context: DecisionContext, seat: int, pile: str) -> None:
    if "free-draw" not in context.state.moves:
        context.emit(ChipInvested(seat, 1))
    card = context.state.live_hand.pile(pile)[0]
    if pile in DISCARD_PILES:
        context.emit(PileDrawnFrom(seat, pile, card))
    else:
        context.emit(PileDrawnFrom(seat, pile, secrets=context.hide(seat, OneCard(card))))
