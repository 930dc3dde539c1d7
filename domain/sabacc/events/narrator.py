"""The words that events use to tell a hand."""

from collections.abc import Callable, Iterable

from sabacc.model.cards import Deck
from sabacc.model.options import Options
from sabacc.model.seat_labels import seat_labels
from sabacc.model.state import State
from sabacc.model.table import Result, ShownHand, Table
from sabacc.model.ties import Tie
from sabacc.model.types import HIDDEN


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def either(choices: Iterable[str], between: str = ", ") -> str:
    *most, last = choices
    return f"{between.join(most)}{between.strip(', ')} or {last}" if most else last


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[0].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def ordinal(number: int) -> str:
    last_digit = 0 if 11 <= number % 100 <= 13 else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")


def seat_label(table: Table, seat: int) -> str:
    """What prose calls a seat: its name, and its number if the name alone would not do."""
    return seat_labels(tuple([each.name for each in table.seats]))[seat]


class Narrator:
    """Names seats, cards and hands as they stood just before the event being told."""

    def __init__(
        self,
        state: State,
        deck: Deck,
        describe: Callable[[str, int], str],
        hand: Callable[[ShownHand], str],
        find_tie: Callable[[Result, Options], Tie | None],
        why: Callable[[Result, Options], str],
        referee: str | None,
    ) -> None:
        self.state = state
        self.deck = deck
        self.describe = describe
        self.hand = hand
        self.find_tie = find_tie
        self.why = why
        self.referee = referee  # who sent the command, if a referee did
        self.official = f"Referee {referee}" if referee else "The host"

    def name(self, seat: int) -> str:
        return seat_label(self.state.table, seat)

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
        if result.outcome == "counted":
            return f"The chips were counted, so the hand has no winner ({result.rule})."
        if result.outcome == "uncontested":
            winner = self._name_in(result.hand, result.winners[0])
            return f"{winner} wins, as all the others are out ({result.rule})."
        tie = self.find_tie(result, self.state.options) or Tie()
        hands = {
            shown.seat: f"{self._name_in(result.hand, shown.seat)} with {self.hand(shown)}"
            + (" after a side pot's tie-break" if shown.seat in tie.improved_for_side_pot else "")
            for shown in result.shown
        }
        won = [hand for seat, hand in hands.items() if seat in result.winners]
        lost = [hand for seat, hand in hands.items() if seat not in result.winners]
        if tie.method:
            text = f"{self._tie(result, tie, hands)} {self._tie_break(result, tie, hands)}"
        elif not won:
            text = f"Nobody wins: {listed(lost)}"
        elif len(won) == 1 and lost:
            text = f"{won[0]} beats {listed(lost)}{self.why(result, self.state.options)}"
        else:
            text = f"{listed(won)} share the win{_ahead_of(lost)}"
        return f"{text} ({result.rule})."

    def _tie(self, result: Result, tie: Tie, hands: dict[int, str]) -> str:
        """The sentence that says who tied."""
        tied_with = tie.hand
        if tie.method != "extra_cards":
            tied_with = next((self.hand(s) for s in result.shown if s.seat in tie.seats), None)
        holding = f" with {tied_with}" if tied_with else ""
        if not tie.seats:
            return f"The best hands tie{holding}."
        names = listed(self._name_in(result.hand, seat) for seat in tie.seats)
        behind = [hand for seat, hand in hands.items() if seat not in tie.seats]
        return f"{names} tie{holding}{_ahead_of(behind)}."

    def _tie_break(self, result: Result, tie: Tie, hands: dict[int, str]) -> str:
        """The sentence, less its rule, that says what became of the tie."""
        if tie.method == "sabacc_pot":
            return "Nobody wins, and the pot goes to the sabacc pot"
        if tie.method != "extra_cards":
            means = "A roll of the dice" if tie.method == "dice" else "A blind draw"
            winners = listed(self._name_in(result.hand, seat) for seat in result.winners)
            return f"{means} breaks the tie, and {winners} wins"
        won = listed(hands[seat] for seat in result.winners)
        lost = [hands[seat] for seat in tie.seats or hands if seat not in result.winners]
        if tie.all_bombed:
            outcome = f"{won} share the win" if result.winners else "nobody wins"
            if tie.next_best and result.winners:
                wins = "wins" if len(result.winners) == 1 else "share the win"
                outcome = f"the other hands are judged: {won} {wins}"
            text = f"Extra cards make every hand still tied bomb out, so {outcome}"
        elif tie.out_of_cards:
            text = f"Too few cards are left to break the tie, so {won} share the win"
        elif len(result.winners) > 1:
            text = f"The tie remains after extra cards, so {won} share the win"
        else:
            text = f"Extra cards break the tie: {won} wins"
        return text + (f", leaving {listed(lost)}" if lost else "")

    def _name_in(self, hand: int, seat: int) -> str:
        """The seat's name, unless its player has changed since that hand."""
        if self.state.table.seats[seat].held_in(hand):
            return self.name(seat)
        return f"Seat {seat}'s former player"


def _ahead_of(hands: list[str]) -> str:
    return f", ahead of {listed(hands)}" if hands else ""
