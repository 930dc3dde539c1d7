"""Settling a hand that was played with real cards, by the showdown code that a game runs."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, field

from sabacc.events.base import Account, ChipsMoved, Event, evolve
from sabacc.events.bets import BetReturned
from sabacc.events.payouts import PotForfeited
from sabacc.model.chance import Die, HandChance, Script
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.state import Hand, SeatInHand, State, left_of
from sabacc.model.table import Seat, Settings, ShownHand, Table
from sabacc.model.types import HIDDEN, CardCode, Name, SeatNumber, Total, Value, about
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.play.context import DecisionContext
from sabacc.play.posted_hands import TieBreakNeeded, TieUnbroken, laid_out, pay_posted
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
    try:
        pay_posted(rules.settlement, context, dict(enumerate(played.seats)))
    except TieUnbroken as tie:
        return _unsettled(rules, state, tie)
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


def _state_at_showdown(rules: RuleSet, played: PlayedHand, terms: Terms) -> State:
    """The state that a game would be in as this showdown began."""
    options, posted = rules.pin(played.options), played.seats
    _check_seats(rules, played)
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
    state = State(table, hand=hand, rules_version=rules.version)
    return laid_out(rules.settlement, state, dict(enumerate(posted)), played.caller, terms)


def _check_seats(rules: RuleSet, played: PlayedHand) -> None:
    seats = played.seats
    if len(seats) > rules.max_seats:
        raise Invalid("seats", f"{rules.title} takes 2 to {rules.max_seats} seats.")
    for name, seat in (("dealer", played.dealer), ("caller", played.caller)):
        if seat is not None and seat >= len(seats):
            raise Invalid(name, f"This hand has seats 0 to {len(seats) - 1}.")


def _unsettled(rules: RuleSet, state: State, tie: TieUnbroken) -> Settlement:
    return Settlement(
        settled=False,
        tie_break=tie.needed,
        winners=(),
        rule=rules.tie_rule_under(state.options),
        explanation=tie.explained(rules.wording.narrator(state), rules),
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
