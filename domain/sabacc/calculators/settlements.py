"""Settling a hand that was played with real cards, by the showdown code that a game runs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from sabacc.events.base import Account, ChipsMoved, Event, evolve
from sabacc.events.bets import BetReturned
from sabacc.events.payouts import PotForfeited
from sabacc.model.chance import Die, HandChance, Script
from sabacc.model.options import Options
from sabacc.model.ranking import Rank, Terms
from sabacc.model.refusal import Invalid
from sabacc.model.state import DRAW, Hand, SeatInHand, State, left_of
from sabacc.model.table import Seat, Settings, ShownHand, Table
from sabacc.model.types import HIDDEN, CardCode, Name, SeatNumber, Total, Value, about
from sabacc.play.all_in import must_pay_in_full
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.play.context import DecisionContext
from sabacc.play.pots import pay_last_seat, return_unmatched
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet

PostedCards = Annotated[
    tuple[CardCode | Annotated[int, Meta(ge=-100, le=100)], ...], Meta(max_length=78)
]


class PlayedSeat(Value, frozen=True):
    """A seat as the showdown begins. It has `stake` in the hand pot, and `stack` left over.

    Any part of a stake that nobody matched is given back first.
    `cards` are codes or bare values, protected cards included; a folded seat needs none.
    `tie_cards` and `tie_dice` are what it then got to break a tie, in order.
    """

    stack: Total
    stake: Total = 0
    cards: PostedCards = ()
    folded: bool = False
    name: Name | None = None
    tie_cards: PostedCards = ()
    tie_dice: Annotated[tuple[Die, ...], Meta(max_length=100)] = ()
    skipped_ante: Annotated[
        bool, about("It was too short for the sabacc ante, so it cannot win that pot (HOU-22).")
    ] = False


class PlayedHand(Value, frozen=True):
    """A hand played with real cards: the seats dealt in, clockwise, and who dealt and called.

    `dead_chips` are in the hand pot but are nobody's stake, such as the cost of a card or a
    fold fee. A fold fee that went to the sabacc pot is part of `sabacc_pot`.
    """

    seats: Annotated[tuple[PlayedSeat, ...], Meta(min_length=2, max_length=8)]
    ruleset: str = "standard"
    options: dict[str, Any] = field(default_factory=dict)
    dealer: SeatNumber = 0
    caller: SeatNumber | None = None
    sabacc_pot: Total = 0
    dead_chips: Total = 0


class Payment(Value, frozen=True):
    """Chips that move. `kind` is the type of the event that would record it in a game."""

    seat: int | None
    chips: int
    kind: str
    source: Account = field(name="from")
    target: Account = field(name="to")
    rule: str
    text: str


class TieBreakNeeded(Value, frozen=True):
    """Post the hand again with one more of this field for each of these seats."""

    seats: tuple[int, ...]
    field: Literal["tie_cards", "tie_dice"]


class Settlement(Value, frozen=True):
    """Who is paid what, in order. While a `tie_break` is needed, no chip has moved."""

    settled: bool
    tie_break: TieBreakNeeded | None
    winners: tuple[int, ...]
    rule: str
    explanation: str
    hands: tuple[ShownHand, ...]
    payments: tuple[Payment, ...]
    stacks: tuple[int, ...]
    sabacc_pot: int


def settlement(played: PlayedHand, terms: Terms) -> Settlement:
    """Runs the showdown of a posted hand. Raises Invalid if the hand cannot have been played.

    `terms` must be of the type `rules.settlement.terms`.
    """
    rules = find_ruleset(played.ruleset)
    state = _state_at_showdown(rules, played, terms)
    context = DecisionContext(state, CommandEnvelope(Deal(), HOST, 0))
    if rules.has_betting(state.options):
        return_unmatched(context)
    try:
        if len(state.live_hand.live) == 1:
            pay_last_seat(context)
        else:
            rules.showdown(context, _PostedTieBreaks(context, rules, played))
    except _TieUnbroken as tie:
        return _unsettled(rules, state, tie.needed)
    result = context.state.table.last_result
    assert result is not None
    return Settlement(
        settled=True,
        tie_break=None,
        winners=result.winners,
        rule=result.rule,
        explanation=rules.wording.narrator(state).result(result),
        hands=result.shown,
        payments=tuple(_payments(rules, state, context.events, result.rule)),
        stacks=result.stacks,
        sabacc_pot=result.sabacc_pot,
    )


class _TieUnbroken(Exception):
    """Stops a showdown that needs a tie-break card or die which was not posted."""

    def __init__(self, needed: TieBreakNeeded) -> None:
        self.needed = needed


class _PostedTieBreaks(TieBreaks):
    def __init__(self, context: DecisionContext, rules: RuleSet, played: PlayedHand) -> None:
        super().__init__(context)
        self._rules, self._seats = rules, played.seats
        hand, seats = context.state.live_hand, played.seats
        top = iter(hand.pile(DRAW))
        self._cards = {s: list(islice(top, len(seats[s].tie_cards))) for s in hand.live}
        self._dice = {s: list(seats[s].tie_dice) for s in hand.live}

    def best_of(self, ranks: Mapping[int, Rank]) -> list[int]:
        posted = {seat: self._seats[seat].cards + self._dealt(seat) for seat in ranks}
        options = self.context.state.options
        self._rules.settlement.check_suits(ranks, posted, options, "seats.{}.cards")
        return super().best_of(ranks)

    def _dealt(self, seat: int) -> PostedCards:
        """The seat's `tie_cards` that have joined its hand so far."""
        joined = len(self.context.state.live_hand.seats[seat].cards) - len(self._seats[seat].cards)
        return self._seats[seat].tie_cards[:joined]

    def cards(self, seats: Sequence[int]) -> Iterator[tuple[int, str]]:
        if lacking := tuple(seat for seat in seats if not self._cards[seat]):
            raise _TieUnbroken(TieBreakNeeded(lacking, "tie_cards"))
        return iter([(seat, self._cards[seat].pop(0)) for seat in seats])

    def dice(self, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
        if lacking := tuple(seat for seat in seats if not self._dice[seat]):
            raise _TieUnbroken(TieBreakNeeded(lacking, "tie_dice"))
        return iter([(seat, self._dice[seat].pop(0)) for seat in seats])


def _state_at_showdown(rules: RuleSet, played: PlayedHand, terms: Terms) -> State:
    """The state that a game would be in as this showdown began."""
    options, posted = rules.pin(played.options), played.seats
    _check_seats(rules, played)
    if rules.side_pots:
        _check_stakes(posted)
    _check_all_ins(posted, options)
    seats = tuple(Seat("given", s.stack, s.name, f"p{n + 1}", 1) for n, s in enumerate(posted))
    settings = Settings(HOST, rules.id, options, "after_hand")
    table = Table(settings, "active", seats, 1, played.dealer, played.sabacc_pot, len(seats))
    seats_in_hand = {
        seat: SeatInHand(
            folded=posted[seat].folded,
            skipped_ante=posted[seat].skipped_ante,
            stake=posted[seat].stake,
        )
        for seat in left_of(played.dealer, range(len(posted)))
    }
    pot = played.dead_chips + sum(seat.stake for seat in posted)
    hand = Hand(HandChance(HIDDEN, (), Script()), seats_in_hand, table, {}, pot=pot)
    for number, seat in enumerate(posted):
        # A folded hand may have been reshuffled and dealt again, so its cards use up no copy.
        for card in seat.cards if seat.folded else ():
            rules.deck_for(options).supply([[card]], f"seats.{number}.cards")
    # The only seat left wins without showing, so its cards are optional too.
    hands = {s: posted[s].cards for s in hand.live if posted[s].cards or len(hand.live) > 1}
    for number, cards in hands.items():
        rules.settlement.check_size(cards, options, f"seats.{number}.cards")
    state = State(table, hand=hand, rules_version=rules.version)
    top = [card for seat in hand.live for card in posted[seat].tie_cards]
    return rules.settlement.lay_out(state, hands, top, played.caller, terms)


def _check_seats(rules: RuleSet, played: PlayedHand) -> None:
    seats = played.seats
    if len(seats) > rules.max_seats:
        raise Invalid("seats", f"{rules.title} takes 2 to {rules.max_seats} seats.")
    for name, seat in (("dealer", played.dealer), ("caller", played.caller)):
        if seat is not None and seat >= len(seats):
            raise Invalid(name, f"This hand has seats 0 to {len(seats) - 1}.")
    if all(seat.folded for seat in seats):
        raise Invalid("seats", "Every seat has folded, but the last one in wins (POT-1).")


def _check_stakes(seats: Sequence[PlayedSeat]) -> None:
    most = max(seat.stake for seat in seats if not seat.folded)
    for number, seat in enumerate(seats):
        if seat.stake > most:
            cause = f"Seat {number} cannot have folded with more at stake than any seat still in."
        elif seat.stake < most and seat.stack and not seat.folded:
            cause = (
                f"Seat {number} is still in and has chips left, so it must have matched "
                f"{most:,}, not {seat.stake:,} (BET-7)."
            )
        else:
            continue
        raise Invalid(f"seats.{number}.stake", cause)


def _check_all_ins(seats: Sequence[PlayedSeat], options: Options) -> None:
    """Raises Invalid for a short stack that did what the option `all_in` forbids (HOU-22)."""
    stakes = [seat.stake for seat in seats if not seat.folded]
    for number, seat in enumerate(seats):
        if seat.skipped_ante and options.get("all_in") != "antes_too":
            cause = "A seat skips the sabacc ante only where all_in is antes_too (HOU-22)."
            raise Invalid(f"seats.{number}.skipped_ante", cause)
        if must_pay_in_full(options) and not seat.folded and seat.stake < max(stakes):
            cause = (
                f"Seat {number} is still in and all_in is never, so it must have matched "
                f"{max(stakes):,}, not {seat.stake:,} (HOU-22)."
            )
            raise Invalid(f"seats.{number}.stake", cause)


def _unsettled(rules: RuleSet, state: State, needed: TieBreakNeeded) -> Settlement:
    names = rules.wording.narrator(state).names(needed.seats)
    wanted = "a card" if needed.field == "tie_cards" else "a roll of one die"
    need = "needs" if len(needed.seats) == 1 else "each need"
    rule = rules.tie_rule_under(state.options)
    return Settlement(
        settled=False,
        tie_break=needed,
        winners=(),
        rule=rule,
        explanation=f"{names} {need} {wanted} to break a tie ({rule}).",
        hands=(),
        payments=(),
        stacks=tuple(seat.stack for seat in state.table.seats),
        sabacc_pot=state.table.sabacc_pot,
    )


def _payments(rules: RuleSet, state: State, events: list[Event], rule: str) -> Iterator[Payment]:
    for event in events:
        if isinstance(event, ChipsMoved | PotForfeited):
            kind = str(event.__struct_config__.tag)
            cited = "BET-8" if isinstance(event, BetReturned) else getattr(event, "rule", rule)
            text = event.tell(rules.wording.narrator(state)) or ""
            if isinstance(event, ChipsMoved):
                yield Payment(
                    event.seat, event.chips, kind, event.SOURCE, event.TARGET, cited, text
                )
            else:
                yield Payment(None, event.chips, kind, "hand_pot", "sabacc_pot", cited, text)
        state = evolve(state, event)
