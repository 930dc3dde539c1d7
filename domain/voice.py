"""The words that events use to tell a hand."""

from collections.abc import Callable, Iterable

from domain.cards import Deck
from domain.state import State
from domain.table import Result, ShownHand
from domain.values import HIDDEN


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


class Voice:
    """Names seats, cards and hands as they stood just before the event being told."""

    def __init__(
        self,
        state: State,
        deck: Deck,
        describe: Callable[[str, int], str],
        hand: Callable[[ShownHand], str],
    ) -> None:
        self.state = state
        self.deck = deck
        self.describe = describe
        self.hand = hand

    def name(self, seat: int) -> str:
        return self.state.table.name(seat)

    def names(self, seats: Iterable[int]) -> str:
        return listed(self.name(seat) for seat in seats)

    def cards(self, cards: tuple[str, ...]) -> str:
        if HIDDEN in cards:
            return "a card" if len(cards) == 1 else counted(len(cards), "card")
        return listed(self.deck[card].name for card in cards)

    def heading(self, phase: str, number: int) -> str | None:
        """The line that opens a phase in this round of a hand."""
        phase = phase.replace("_", " ")
        return f"Round {number}, {phase}:" if number else f"Opening {phase}:"

    def result(self, result: Result) -> str:
        """Who beat whom, and by which rule."""
        if result.outcome == "void":
            return f"The hand is void, and every chip goes back ({result.rule})."
        # A seat may have changed hands since, and its new player did not play this hand.
        seats = self.state.table.seats
        names = {
            s: self.name(s) if seats[s].held_in(result.hand) else f"Seat {s}'s former player"
            for s in result.dealt_in
        }
        if result.outcome == "uncontested":
            return f"{names[result.winners[0]]} wins, as all the others are out ({result.rule})."
        hands = {shown.seat: self.hand(shown) for shown in result.shown}
        won = [f"{names[s]} with {hand}" for s, hand in hands.items() if s in result.winners]
        lost = [f"{names[s]} with {h}" for s, h in hands.items() if s not in result.winners]
        if not won:
            return f"Nobody wins: {listed(lost)} ({result.rule})."
        if not lost:
            return f"{listed(won)} share the win ({result.rule})."
        return (
            f"{listed(won)} {'beats' if len(won) == 1 else 'beat'} {listed(lost)} ({result.rule})."
        )
