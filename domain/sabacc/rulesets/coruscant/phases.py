"""The dice, selecting, the shift and improving (COR-3 to COR-8)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from sabacc.events.cards import DiceRolled, HeldCards
from sabacc.events.narrator import Narrator
from sabacc.model.cards import Cards
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, CardCode
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_cards, discard
from sabacc.play.phase import Phase
from sabacc.rulesets.coruscant.events import CardsSelected, TargetSet
from sabacc.rulesets.coruscant.ranking import GOLD_DIE, SILVER_DIE
from sabacc.rulesets.spike.deck import DECK, short_name

HAND_SIZE = 5


class Select(Play, frozen=True, tag="select"):
    """Set one to five cards aside, in any order, as the selection that will be scored."""

    SECRET = "hand"

    cards: Annotated[tuple[CardCode, ...], Meta(max_length=HAND_SIZE)]

    def label(self, narrator: Narrator) -> str:
        return f"Select {_with_total(narrator.state, self.cards)}"


class Improve(Play, frozen=True, tag="improve"):
    """Add any of the new cards to the selection, or none, and discard the others."""

    SECRET = "hand"

    cards: Annotated[tuple[CardCode, ...], Meta(max_length=HAND_SIZE)]

    def label(self, narrator: Narrator) -> str:
        return f"Add {_with_total(narrator.state, self.cards)}"


class Selecting(Phase):
    name = "selecting"

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return map(Select, choices(_visible_cards(state, seat)))

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if not isinstance(play, Select):
            return illegal("COR-4", "This is your turn to select: name one to five of your cards")
        if not play.cards:
            return illegal("COR-4", "Select at least one card")
        return _not_held(state, seat, play.cards, "COR-4")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        assert isinstance(play, Select)
        _select(context, seat, play.cards)
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Select(context.state.live_hand.seats[seat].cards[:1])


class Improving(Phase):
    name = "improving"

    def order(self, state: State) -> Iterable[int]:
        return [seat for seat in state.live_hand.live if state.live_hand.seats[seat].cards]

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return map(Improve, choices(_visible_cards(state, seat)))

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if not isinstance(play, Improve):
            return illegal("COR-8", "This is your turn to improve: name the cards to add, or none")
        return _not_held(state, seat, play.cards, "COR-8")

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        assert isinstance(play, Improve)
        if play.cards:
            _select(context, seat, play.cards)
        _discard_the_rest(context, seat, "improve")
        return True

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return Improve(())


def choices(cards: Cards) -> Iterator[Cards]:
    """Each distinct set of these cards, from none to all. The two sylops are alike."""
    seen = set()
    for size in range(len(cards) + 1):
        for chosen in combinations(cards, size):
            if (alike := tuple(sorted(chosen))) not in seen:
                seen.add(alike)
                yield chosen


def roll_target(context: DecisionContext) -> None:
    """Rolls the gold and silver dice, which set the hand's target and suit (COR-3)."""
    gold, silver = dice = context.state.live_hand.chance.roll(2)
    context.emit(DiceRolled(dice))
    context.emit(TargetSet(GOLD_DIE[gold - 1], SILVER_DIE[silver - 1]))


def shift(context: DecisionContext) -> None:
    """Replaces each card that is not in its seat's selection (COR-6)."""
    hand = context.state.live_hand
    for seat in hand.live:
        _discard_the_rest(context, seat, "shift")
    for seat in hand.live:
        deal_cards(context, seat, len(hand.seats[seat].cards))


def _with_total(state: State, cards: Cards) -> str:
    """For a label: these cards, and the total of the selection that the seat would then have."""
    assert state.turn is not None
    selection = state.live_hand.seats[state.turn].field + cards
    total = "" if HIDDEN in selection else f" (total {DECK.total(selection)})"
    return f"{' '.join(map(short_name, cards)) or 'nothing'}{total}"


def _visible_cards(state: State, seat: int) -> Cards:
    return tuple(card for card in state.live_hand.seats[seat].cards if card != HIDDEN)


def _not_held(state: State, seat: int, cards: Cards, rule: str) -> Refusal | None:
    in_hand = state.live_hand.seats[seat]
    for card in Counter(cards) - Counter(in_hand.cards):
        if card in in_hand.cards:
            return illegal(rule, f"You name {card} more often than you hold it")
        if card in in_hand.field:
            return illegal(rule, f"Your {card} is already selected: name only new cards")
        return illegal(rule, f"You hold no {card}")
    return None


def _select(context: DecisionContext, seat: int, cards: Cards) -> None:
    """Moves the cards to the selection, in the hand's order and not the order of naming."""
    held, wanted, positions = context.state.live_hand.seats[seat].cards, list(cards), []
    for at, card in enumerate(held):
        if card in wanted:
            wanted.remove(card)
            positions.append(at)
    chosen = HeldCards(tuple(held[at] for at in positions), tuple(positions))
    context.emit(CardsSelected(seat, len(positions), context.hide(seat, chosen)))


def _discard_the_rest(context: DecisionContext, seat: int, cause: str) -> None:
    if count := len(context.state.live_hand.seats[seat].cards):
        discard(context, seat, range(count), cause)
