"""Checking and paying a hand that was played with real cards, for a settlement or a report."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, Protocol

from sabacc.events.cards import DiceRolled
from sabacc.events.narrator import Narrator
from sabacc.model.ranking import Rank, Terms
from sabacc.model.refusal import Invalid
from sabacc.model.state import DRAW, State
from sabacc.model.types import Value
from sabacc.play.all_in import must_pay_in_full
from sabacc.play.context import DecisionContext
from sabacc.play.pots import pay_last_seat, return_unmatched
from sabacc.play.rules import Rules
from sabacc.play.settlement_rules import SettlementRules
from sabacc.play.tie_breaks import TieBreaks


class PostedSeat(Protocol):
    @property
    def cards(self) -> tuple[str | int, ...]: ...

    @property
    def tie_cards(self) -> tuple[str | int, ...]: ...

    @property
    def tie_dice(self) -> tuple[int, ...]: ...


Posted = Mapping[int, PostedSeat]


class TieBreakNeeded(Value, frozen=True):
    """Post the hand again with one more of this field for each of these seats."""

    seats: tuple[int, ...]
    field: Literal["tie_cards", "tie_dice"]


class TieUnbroken(Exception):
    """Stops a showdown that needs a tie-break card or die which was not posted."""

    def __init__(self, needed: TieBreakNeeded) -> None:
        self.needed = needed

    def explained(self, narrator: Narrator, rules: Rules) -> str:
        seats, rule = self.needed.seats, rules.tie_rule_under(narrator.state.options)
        wanted = "a card" if self.needed.field == "tie_cards" else "a roll of one die"
        need = "needs" if len(seats) == 1 else "each need"
        return f"{narrator.names(seats)} {need} {wanted} to break a tie ({rule})."


def laid_out(
    settlement: SettlementRules[Any], state: State, posted: Posted, caller: int | None, terms: Terms
) -> State:
    """Adds the cards to a hand that has its chips. Raises Invalid if it cannot have been played."""
    rules, options, live = settlement.rules, state.options, state.live_hand.live
    if not live:
        raise Invalid("seats", "Every seat has folded, but the last one in wins (POT-1).")
    if rules.side_pots:
        _check_stakes(state)
    _check_all_ins(state)
    for number, seat in posted.items():
        # A folded hand may have been reshuffled and dealt again, so its cards use up no copy.
        for card in () if number in live else seat.cards:
            rules.deck_for(options).supply([[card]], f"seats.{number}.cards")
    # The only seat left wins without showing, so its cards are optional too.
    hands = {seat: posted[seat].cards for seat in live if posted[seat].cards or len(live) > 1}
    for number, cards in hands.items():
        settlement.check_size(cards, options, f"seats.{number}.cards")
    top = [card for seat in live for card in posted[seat].tie_cards]
    return settlement.lay_out(state, hands, top, caller, terms)


def pay_posted(settlement: SettlementRules[Any], context: DecisionContext, posted: Posted) -> None:
    """Pays and ends a hand that has been laid out. Raises TieUnbroken or Invalid."""
    if settlement.rules.has_betting(context.state.options):
        return_unmatched(context)
    if len(context.state.live_hand.live) == 1:
        pay_last_seat(context)
    else:
        settlement.rules.showdown(context, _PostedTieBreaks(context, settlement, posted))


class _PostedTieBreaks(TieBreaks):
    def __init__(
        self, context: DecisionContext, settlement: SettlementRules[Any], seats: Posted
    ) -> None:
        super().__init__(context)
        self._settlement, self._seats = settlement, seats
        hand = context.state.live_hand
        top = iter(hand.pile(DRAW))
        self._cards = {s: list(islice(top, len(seats[s].tie_cards))) for s in hand.live}
        self._dice = {s: list(seats[s].tie_dice) for s in hand.live}

    def best_of(self, ranks: Mapping[int, Rank]) -> list[int]:
        posted = {seat: self._seats[seat].cards + self._dealt(seat) for seat in ranks}
        self._settlement.check_suits(ranks, posted, self.context.state.options, "seats.{}.cards")
        return super().best_of(ranks)

    def _dealt(self, seat: int) -> tuple[str | int, ...]:
        """The seat's `tie_cards` that have joined its hand so far."""
        joined = len(self.context.state.live_hand.seats[seat].cards) - len(self._seats[seat].cards)
        return self._seats[seat].tie_cards[:joined]

    def cards(self, seats: Sequence[int]) -> Iterator[tuple[int, str]]:
        if lacking := tuple(seat for seat in seats if not self._cards[seat]):
            raise TieUnbroken(TieBreakNeeded(lacking, "tie_cards"))
        return iter([(seat, self._cards[seat].pop(0)) for seat in seats])

    def dice(self, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
        if lacking := tuple(seat for seat in seats if not self._dice[seat]):
            raise TieUnbroken(TieBreakNeeded(lacking, "tie_dice"))
        return ((seat, self._posted_die(seat)) for seat in seats)

    def _posted_die(self, seat: int) -> int:
        face = self._dice[seat].pop(0)
        self.context.emit(DiceRolled((face,), seat))
        return face


def _highest_stake(state: State) -> int:
    return max(state.live_hand.seats[seat].stake for seat in state.live_hand.live)


def _check_stakes(state: State) -> None:
    most = _highest_stake(state)
    for number, seat in sorted(state.live_hand.seats.items()):
        if seat.stake > most:
            cause = f"Seat {number} cannot have folded with more at stake than any seat still in."
        elif seat.stake < most and state.stack(number) and not seat.folded:
            cause = (
                f"Seat {number} is still in and has chips left, so it must have matched "
                f"{most:,}, not {seat.stake:,} (BET-7)."
            )
        else:
            continue
        raise Invalid(f"seats.{number}.stake", cause)


def _check_all_ins(state: State) -> None:
    """Raises Invalid for a short stack that did what the option `all_in` forbids (HOU-22)."""
    options, most = state.options, _highest_stake(state)
    for number, seat in sorted(state.live_hand.seats.items()):
        if seat.skipped_ante and options.get("all_in") != "antes_too":
            cause = "A seat skips the sabacc ante only where all_in is antes_too (HOU-22)."
            raise Invalid(f"seats.{number}.skipped_ante", cause)
        if must_pay_in_full(options) and not seat.folded and seat.stake < most:
            cause = (
                f"Seat {number} is still in and all_in is never, so it must have matched "
                f"{most:,}, not {seat.stake:,} (HOU-22)."
            )
            raise Invalid(f"seats.{number}.stake", cause)
