"""The interface through which the engine sets up and plays a rule set's games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from sabacc.events.base import Event
from sabacc.model.cards import Deck
from sabacc.model.options import Option, Options, pin
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase, Step
from sabacc.play.tie_breaks import TieBreaks


class Rules(ABC):
    id: str
    title: str
    deck: Deck
    options: Sequence[Option]
    phases: Mapping[str, Phase]
    plays: Sequence[type[Play]]
    tie_rule: str  # the rule that applies when the best hands are level

    # Creation and each deal record it. A fix raises it, and keeps the old way for a lower
    # `state.rules_version`.
    version = 1
    events: Mapping[str, type[Event]] = {}
    max_seats = 8
    side_pots = True  # whether a short stake limits what a seat can win
    open_piles: tuple[str, ...] = ()  # the piles that lie face up
    stacks_fixed_by: str | None = None  # the rule, if any, by which the host never adds chips
    keeps_secrets = False  # whether secrets outlast a hand; if so the game gets its own seed

    # Setting up

    def pin(self, chosen: Options, version: int | None = None) -> dict[str, Any]:
        """Every option's value, checked by this version of the rules. Raises Invalid."""
        options = pin(self.options, chosen)
        self.check_options(options, version or self.version)
        return options

    def check_options(self, options: Options, version: int) -> None:  # noqa: B027
        """Raises Invalid if options that are each valid contradict one another."""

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
    def open_hand(self, context: DecisionContext) -> None:
        """Takes the antes, shuffles and deals."""

    @abstractmethod
    def step(self, state: State, index: int) -> tuple[int, Step]:
        """The hand's step at this index, with its round. The last step ends the hand."""

    def between_hands(self, context: DecisionContext) -> tuple[Phase, int] | None:
        """Runs after each command while no hand is in play, and may end the game.

        Returns a turn that must be taken before the next deal, if there is one.
        """
        return None

    @abstractmethod
    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        """Judges the hands still in, pays, and ends the hand: in a game and in a settlement."""

    def tie_rule_under(self, options: Options) -> str:
        """The rule that these options apply when the best hands are level."""
        return self.tie_rule

    # Showing

    @abstractmethod
    def holding(self, state: State, seat: int) -> Rank | None:
        """The rank of the seat's cards now, or None if they have no rank yet."""

    def details(self, state: State) -> dict[str, Any]:
        """Public facts that only this rule set has, for the view."""
        return {}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        """Facts about one seat that only this rule set has. Secret ones only if `own`."""
        return {}
