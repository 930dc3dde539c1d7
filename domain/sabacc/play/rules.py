"""What a rule set supplies. Shared code knows a rule set only through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sabacc.events.base import Event
from sabacc.events.narrator import Voice
from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Option, Options, pin
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import DRAW, State
from sabacc.model.table import ShownHand, Table
from sabacc.model.types import Value
from sabacc.play.command import Play
from sabacc.play.context import Flow
from sabacc.play.phase import Phase, Step
from sabacc.play.tie_breaks import TieBreaks
from sabacc.strategy.bot_turn import Turn
from sabacc.strategy.probability import Odds, Sight, WrittenCards, unseen

if TYPE_CHECKING:  # views are built from the rule sets
    from sabacc.views import View


class NoTerms(Value, frozen=True):
    """For a rule set whose hands are judged by their cards alone."""


class RuleSet(ABC):
    id: str
    title: str
    summary: str
    deck: Deck
    options: Sequence[Option]
    phases: Mapping[str, Phase]
    plays: Sequence[type[Play]]
    rulebook: Mapping[str, str]  # its own numbered rules, by id
    tie_rule: str  # the rule that applies when the best hands are level
    hand_sizes: range  # that a verdict accepts

    # Each hand records it. Raise it with a fix, and keep the old way for a lower `hand.version`.
    version = 1
    events: Mapping[str, type[Event]] = {}
    max_seats = 8
    side_pots = True  # whether a short stake limits what a seat can win
    open_piles: tuple[str, ...] = ()  # that lie face up
    stacks_fixed_by: str | None = None  # the rule, if any, by which the host never adds chips
    keeps_secrets = False  # from hand to hand, for which the game gets a seed of its own
    terms: type[Value] = NoTerms  # what else a verdict needs to know, such as a target
    term_choices: Mapping[str, dict[str, Any]] = {}  # for a client to offer, like options' ranges
    odds_terms: type[Value] = NoTerms  # what else the odds need, such as the top discard

    # Setting up

    def pin(self, chosen: Options) -> dict[str, Any]:
        """Every option's value. Raises Invalid."""
        return pin(self.options, chosen)

    def deck_for(self, options: Options) -> Deck:
        """The deck with the values that these options give its cards."""
        return self.deck

    def starting_stack(self, options: Options, asked: int | None) -> int:
        """What a new seat gets, which need not be what the host asked for."""
        return 1000 if asked is None else asked

    def chips_needed(self, options: Options) -> int:
        """The smallest stack that is dealt in (TBL-5)."""
        return int(options.get("sabacc_ante", 0)) + 1

    def has_betting(self, options: Options) -> bool:
        """Whether betting rounds come before a showdown, and so return unmatched chips (BET-8)."""
        return True

    def closed_by(self, table: Table) -> str | None:
        """The rule, if any, by which nobody may now join, sit out or add chips."""
        return None

    def dealt_in(self, table: Table) -> list[int]:
        """The seats that a hand dealt now would include (TBL-5)."""
        needed, last = self.chips_needed(table.settings.options), table.last_result
        entrants = last.dealt_in if last and self.closed_by(table) else None
        return [
            number
            for number, seat in enumerate(table.seats)
            if seat.player
            and seat.stack >= needed
            and (number in entrants if entrants else not (seat.sitting_out or seat.away))
        ]

    # Playing

    @abstractmethod
    def open_hand(self, flow: Flow) -> None:
        """Takes the antes, shuffles and deals."""

    @abstractmethod
    def step(self, state: State, index: int) -> tuple[int, Step]:
        """The hand's step at this index, with its round. The last step ends the hand."""

    def between_hands(self, flow: Flow) -> tuple[Phase, int] | None:
        """Runs after each command while no hand is in play, and may end the game.

        Returns a turn that must be taken before the next deal, if there is one.
        """
        return None

    # Judging

    @abstractmethod
    def rank(self, cards: Cards, options: Options, terms: Any) -> Rank:
        """How good a hand is."""

    def holding(self, state: State, seat: int) -> Rank | None:
        """How good the seat's cards are now, if that can be said."""
        place = state.play.places[seat]
        cards = place.cards + place.field
        return self.rank(cards, state.options, NoTerms()) if cards else None

    def judge(
        self, hands: Sequence[Sequence[str | int]], options: Options, terms: Any
    ) -> list[Rank]:
        """Ranks hands as people write them. Raises Invalid if they cannot have been dealt."""
        for hand in hands:
            self.check_size(hand, options, "hands")
        supplied = self.deck_for(options).supply(hands, "hands")
        return [self.rank(cards, options, terms) for cards in supplied]

    # Advising

    def odds(self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: Any) -> Odds:
        """The exact chances of each choice. `terms` are its `odds_terms`. Raises Invalid."""
        raise Invalid("ruleset", f"{self.title} has no odds to give.")

    def odds_in(self, view: "View", sight: Sight) -> Odds | None:
        """The same for the viewer's hand in a game, or None if it can no longer change."""
        return None

    def bot_play(self, turn: Turn) -> Play:
        """One of `turn.legal`, or a legal bet of another size. Left as it is, bots play blind."""
        return turn.any_of(turn.legal)

    def check_size(self, hand: Sequence[str | int], options: Options, field: str) -> None:
        """Raises Invalid unless a seat can bring this many cards to a showdown."""
        least, most = self.hand_sizes[0], options.get("max_hand_size", self.hand_sizes[-1])
        if not least <= len(hand) <= most:
            wanted = f"{least} to {most}" if least < most else str(least)
            limit = " (max_hand_size)" if len(hand) > most and "max_hand_size" in options else ""
            raise Invalid(field, f"A hand has {wanted} cards{limit}, not {len(hand)}.")

    # Settling

    def showdown(self, flow: Flow, tie_breaks: TieBreaks) -> None:
        """Judges the hands still in, pays, and ends the hand: in a game and in a settlement."""
        raise NotImplementedError

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, Sequence[str | int]],
        top: Sequence[str | int],
        caller: int | None,
        terms: Any,
    ) -> State:
        """Readies a posted hand for `showdown`. Raises Invalid if it cannot have been played.

        The state has its chips already. The cards of `top` go on top of the draw pile.
        """
        if caller is not None:
            raise Invalid("caller", f"Nobody calls the hand in {self.title}.")
        deck = self.deck_for(state.options)
        *held, on_top = supplied = deck.supply([*hands.values(), top], "seats")
        for seat, cards in zip(hands, held, strict=True):
            state = state.with_place(seat, cards=cards)
        rest = unseen(deck, (card for cards in supplied for card in cards))
        return state.with_pile(DRAW, (*on_top, *rest.elements()))

    # Showing

    @abstractmethod
    def describe(self, name: str, total: int) -> str:
        """A hand in a few words, to follow "wins with"."""

    def describe_rank(self, rank: Rank | ShownHand) -> str:
        """The same, for a rule set whose words need the hand's `details`."""
        return self.describe(rank.name, rank.total)

    def voice(self, state: State) -> Voice:
        return Voice(state, self.deck, self.describe, self.describe_rank)

    def details(self, state: State) -> dict[str, Any]:
        """Public facts that only this rule set has, for the view."""
        return {}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        """The same for one seat. Its secrets may go in only if it is the viewer's `own`."""
        return {}
