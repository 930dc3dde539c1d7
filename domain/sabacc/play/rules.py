"""The interface through which the engine sets up and plays a rule set's games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from sabacc.events.base import Event
from sabacc.model.cards import Deck
from sabacc.model.options import Option, Options, after_changes, pin
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.play.all_in import smallest_stack
from sabacc.play.antes import sabacc_ante_due
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase, Step
from sabacc.play.stake_options import check_stake_options, refuse_missing_parts
from sabacc.play.tie_breaks import TieBreaks


class Rules(ABC):
    id: str
    title: str
    deck: Deck
    options: Sequence[Option]
    phases: Mapping[str, Phase]
    plays: Sequence[type[Play]]
    tie_rule: str  # the rule that applies when the best hands are level

    # A game keeps the version that it was created under. A release that changes a rule raises this,
    # and keeps the old way where `state.predates` the new number.
    version = 2
    events: Mapping[str, type[Event]] = {}
    max_seats = 8
    side_pots = True  # whether a short stake limits what a seat can win
    open_piles: tuple[str, ...] = ()  # the piles that lie face up
    stacks_fixed_by: str | None = None  # the rule, if any, by which the host never adds chips
    options_fixed = False  # whether the first deal fixes every option, so there are no levels
    chips_leave_play = False  # whether a hand can take chips out of the game
    keeps_secrets = False  # whether secrets outlast a hand; if so the game gets its own seed

    # Setting up

    def pin(
        self, chosen: Options, version: int | None = None, before: Options | None = None
    ) -> dict[str, Any]:
        """Every option's value, checked by this version of the rules. Raises Invalid."""
        refuse_missing_parts(self.title, {option.name for option in self.options}, chosen)
        options = pin(self.options, chosen, before)
        self.check_options(options, version or self.version)
        check_stake_options(options, self.chips_needed(options))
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
        """The rule, if any, by which nobody may now join, miss a hand or add chips."""
        if table.settings.tournament:
            return "TRN-3"
        return "HOU-26" if table.is_knock_out else None

    def next_options(self, table: Table) -> dict[str, Any]:
        """The options of the next deal, after any level and the host's changes (HOU-27, HOU-28)."""
        options = table.changed_options or table.settings.options
        for level in table.due_levels:
            options = after_changes(self.options, options, level.options)
        return options

    def options_changed(self, context: DecisionContext, before: Options) -> None:  # noqa: B027
        """Runs once the host has changed the next deal's options from `before`."""

    def with_chips(self, table: Table) -> list[int]:
        """The seats whose players have enough chips for the next hand (TBL-5, HOU-22, HOU-24)."""
        options, seats = self.next_options(table), []
        for number, seat in enumerate(table.seats):
            due = sabacc_ante_due(table, options, number)
            owed = options if due else options | {"sabacc_ante": 0}
            if seat.player and seat.stack >= smallest_stack(owed, self.chips_needed(owed)):
                seats.append(number)
        return seats

    def dealt_in(self, table: Table) -> list[int]:
        """The seats that can be dealt in now (TBL-5). Some may have to wait by HOU-25."""
        seats, last = self.with_chips(table), table.last_result
        if table.is_knock_out:
            return [seat for seat in seats if not table.is_placed(seat)]
        if last and self.closed_by(table):
            return [seat for seat in seats if seat in last.dealt_in]
        return [n for n in seats if not (table.seats[n].sitting_out or table.seats[n].away)]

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
