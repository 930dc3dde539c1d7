"""The words that events use to tell a hand."""

from collections.abc import Callable, Iterable

from sabacc.model.cards import Deck
from sabacc.model.state import State
from sabacc.model.table import Result, ShownHand
from sabacc.model.types import HIDDEN


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


class Narrator:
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
        if result.outcome == "uncontested":
            winner = self._name_in(result.hand, result.winners[0])
            return f"{winner} wins, as all the others are out ({result.rule})."
        won: list[str] = []
        lost: list[str] = []
        for shown in result.shown:
            told = f"{self._name_in(result.hand, shown.seat)} with {self.hand(shown)}"
            (won if shown.seat in result.winners else lost).append(told)
        if not won:
            return f"Nobody wins: {listed(lost)} ({result.rule})."
        if not lost:
            return f"{listed(won)} share the win ({result.rule})."
        return (
            f"{listed(won)} {'beats' if len(won) == 1 else 'beat'} {listed(lost)} ({result.rule})."
        )

    def _name_in(self, hand: int, seat: int) -> str:
        """A seat may have changed hands since, and its new player did not play that hand."""
        table = self.state.table
        return (
            table.name(seat) if table.seats[seat].held_in(hand) else f"Seat {seat}'s former player"
        )
