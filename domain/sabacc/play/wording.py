"""How a rule set puts its rules and hands into words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sabacc.events.narrator import Narrator
from sabacc.model.cards import Deck
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.model.table import Result, ShownHand
from sabacc.model.ties import Tie, TieBreakRule
from sabacc.model.view import SeatView, View
from sabacc.play.command import HOST, Sender, referee_in

Judged = Rank | ShownHand
# From the deciding rule, the winner, its rivals and the options: words to follow "because", or
# None if the hands' own descriptions show why it won.
FindReason = Callable[[str, Judged, Sequence[Judged], Options], str | None]


@dataclass(frozen=True)
class Wording:
    deck: Deck
    rule_text: Mapping[str, str]  # the rule set's own numbered rules, by id
    describe: Callable[[str, int], str]  # a hand's name and total, in words to follow "wins with"
    # The same, where the words need the hand's `details`.
    describe_in_detail: Callable[[Rank | ShownHand], str] | None = None
    narrator_class: type[Narrator] = Narrator
    # The titles that these options give to hands, by name, and the words for a hand that has one.
    titles: Callable[[Options], Mapping[str, str]] = lambda options: {}
    describe_titled: Callable[[str, int, str], str] = lambda name, total, title: title
    # How these options break a tie for the best hand, or None if the tied hands share the win.
    tie_break_rule: Callable[[Options], TieBreakRule | None] = lambda options: None
    # The tie-break behind a showdown's result, or None if it needed none.
    find_tie: Callable[[Result, Options], Tie | None] = lambda result, options: None
    find_reason: FindReason = lambda rule, winner, rivals, options: None
    # For a table as text: what a seat's `field` is, and the `details` of a view and of a seat.
    field_name: str = "set aside"
    table_notes: Callable[[View], Iterable[str]] = lambda view: ()
    seat_notes: Callable[[View, SeatView], Iterable[str]] = lambda view, seat: ()
    in_version_1: "Wording | None" = None  # if a game by that version is told otherwise

    def describe_rank(self, rank: Rank | ShownHand) -> str:
        if self.describe_in_detail:
            return self.describe_in_detail(rank)
        return self._titled(rank.name, rank.total, rank.details.get("title"))

    def describe_under(self, options: Options, name: str, total: int) -> str:
        return self._titled(name, total, self.titles(options).get(name))

    def narrator(self, state: State, by: Sender = HOST) -> Narrator:
        if self.in_version_1 and state.predates(2):
            return self.in_version_1.narrator(state, by)
        describe = partial(self.describe_under, state.options)
        return self.narrator_class(
            state,
            self.deck,
            describe,
            self.describe_rank,
            self._tie_in,
            self._why_in,
            referee_in(by),
        )

    def because(self, rule: str, winner: Judged, rivals: Sequence[Judged], options: Options) -> str:
        """The clause that ends "X beats Y", which is empty if it needs none."""
        reason = self.find_reason(rule, winner, rivals, options) if rivals else None
        return f", because {reason}" if reason else ""

    def _titled(self, name: str, total: int, title: str | None) -> str:
        return self.describe_titled(name, total, title) if title else self.describe(name, total)

    def _tie_in(self, result: Result, options: Options) -> Tie | None:
        return self.find_tie(result, options) if self._could_be_dealt(result) else None

    def _why_in(self, result: Result, options: Options) -> str:
        if not self._could_be_dealt(result):
            return ""
        winner = next(shown for shown in result.shown if shown.seat in result.winners)
        rivals = [shown for shown in result.shown if shown.seat not in result.winners]
        return self.because(result.rule, winner, rivals, options)

    def _could_be_dealt(self, result: Result) -> bool:
        """An audit also explains forged results, whose cards may be too many or no cards at all."""
        cards = [card for shown in result.shown for card in shown.cards]
        return len(cards) <= len(self.deck.codes) and self.deck.cards.keys() >= set(cards)
