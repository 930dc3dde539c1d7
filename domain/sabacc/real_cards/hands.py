"""A reported hand: its chips go in, and the rule set's own showdown pays it (REA-2, REA-3)."""

from typing import Annotated, Any

from msgspec import Meta

from sabacc.events.bets import SeatFolded
from sabacc.events.reports import StakeReported
from sabacc.model.chance import Die
from sabacc.model.refusal import Invalid
from sabacc.model.spelling import name_meant
from sabacc.model.types import SeatNumber, Total, Value, about, replace
from sabacc.play.antes import collect_antes
from sabacc.play.betting import charge_fold_fee
from sabacc.play.context import DecisionContext
from sabacc.play.posted_hands import TieUnbroken, laid_out, pay_posted
from sabacc.play.pots import return_unmatched
from sabacc.play.rules import Rules
from sabacc.play.seating import next_seating
from sabacc.real_cards.commands import ReportCommand, why_not_dealt_in
from sabacc.rulesets import rules_of
from sabacc.rulesets.base import RuleSet

Written = Annotated[str, Meta(max_length=64)]
WrittenCards = Annotated[
    tuple[Written | Annotated[int, Meta(ge=-100, le=100)], ...], Meta(max_length=78)
]


class ReportedSeat(Value, frozen=True):
    """A seat that was dealt in. `cards` are codes or bare values, as in a settlement.

    Everyone can read them, so give none for a seat that folded or did not have to show.
    """

    seat: SeatNumber
    stake: Annotated[
        Total | None, about("Its hand ante, blinds and bets. By default, the hand ante.")
    ] = None
    spent: Annotated[
        Total, about("What it paid for cards. In Kessel, what shift tokens taxed it.")
    ] = 0
    cards: WrittenCards = ()
    folded: bool = False
    tie_cards: WrittenCards = ()
    tie_dice: Annotated[tuple[Die, ...], Meta(max_length=100)] = ()
    embezzled: Annotated[
        int,
        Meta(ge=-20, le=20),
        about("In Kessel, the chips that Embezzlement added to its `stake`, or took if negative."),
    ] = 0


class ReportHand(ReportCommand, frozen=True, kw_only=True, tag="report_hand"):
    """Report a hand that was played with real cards. The rules take sabacc antes and fold fees."""

    seats: Annotated[tuple[ReportedSeat, ...], Meta(min_length=2, max_length=8)]
    dealer: Annotated[SeatNumber | None, about("By default, the deal passes left.")] = None
    caller: SeatNumber | None = None
    target: Annotated[int | None, about("In Coruscant Shift, the gold die.")] = None
    suit: Annotated[Written | None, about("In Coruscant Shift, the silver die.")] = None
    tokens: Annotated[
        tuple[Written, ...], Meta(max_length=16), about("In Kessel, the shift tokens in force.")
    ] = ()

    def record(self, rules: Rules, context: DecisionContext) -> None:
        posted = self._checked_seats(rules, context)
        self.begin(rules, context, sorted(posted), self.dealer)
        try:
            self._settle(rules_of(context.state), context, posted)
        except Invalid as invalid:
            raise Invalid(self._own_field(invalid.field), invalid.message) from None

    def _checked_seats(self, rules: Rules, context: DecisionContext) -> dict[int, ReportedSeat]:
        table, posted = context.state.table, dict[int, ReportedSeat]()
        for index, each in enumerate(self.seats):
            twice = f"Seat {each.seat} is listed twice." if each.seat in posted else None
            if cause := twice or why_not_dealt_in(rules, table, each.seat):
                raise Invalid(f"seats.{index}.seat", cause)
            posted[each.seat] = each
        rule = rules.closed_by(replace(table, hand=self.hand))
        if rule and (missing := sorted(set(next_seating(rules, table)) - posted.keys())):
            raise Invalid("seats", f"Seat {missing[0]} is still in, and plays every hand ({rule}).")
        for name, seat in (("dealer", self.dealer), ("caller", self.caller)):
            if seat is not None and seat not in posted:
                raise Invalid(name, f"Seat {seat} is not among the seats dealt in.")
        return posted

    def _settle(
        self, rules: RuleSet, context: DecisionContext, posted: dict[int, ReportedSeat]
    ) -> None:
        terms, settlement = self._terms(rules), rules.settlement
        _take_chips(rules, context, posted)
        hand = laid_out(settlement, context.state, posted, self.caller, terms).live_hand
        for event in settlement.announcements(replace(context.state, hand=hand)):
            context.emit(event)
        # No event lays the cards out. Those of the showdown say what was shown and drawn.
        context.state = replace(context.state, hand=hand)
        try:
            pay_posted(settlement, context, posted)
        except TieUnbroken as tie:
            cause = tie.explained(rules.wording.narrator(context.state), rules)
            raise Invalid(f"seats.{tie.needed.seats[0]}.{tie.needed.field}", cause) from None

    def _terms(self, rules: RuleSet) -> Any:
        """What the rule set needs to know beside the cards, as a settlement takes it."""
        wanted, terms = rules.settlement.term_choices, {}
        for name in ("target", "suit", "tokens"):
            value = getattr(self, name)
            if name not in wanted:
                if value not in (None, ()):
                    raise Invalid(name, f"{rules.title} has no {name}.")
                continue
            if wanted[name]["type"] == "choice":
                choices = wanted[name]["choices"]
                value = name_meant(value, choices) if isinstance(value, str) else value
                if value not in choices:
                    raise Invalid(name, f"Must be one of {', '.join(map(str, choices))}.")
            terms[name] = value
        return rules.settlement.terms(**terms)

    def _own_field(self, field: str) -> str:
        """A settlement names a seat by its number, and a report by its place in the list."""
        match field.split("."):
            case ["seats", seat, *rest]:
                index = [each.seat for each in self.seats].index(int(seat))
                return ".".join(["seats", str(index), *rest])
            case ["dead_chips"]:
                return "seats"
        return field


def _take_chips(rules: RuleSet, context: DecisionContext, posted: dict[int, ReportedSeat]) -> None:
    options = context.state.options
    collect_antes(context, options.get("sabacc_ante", 0), options.get("hand_ante", 0))
    anted = context.state.live_hand.seats
    if rules.has_betting(options):
        return_unmatched(context)  # so that the seat can spend it
    refunds = {}
    for seat, in_hand in context.state.live_hand.seats.items():
        each, ante, stack = posted[seat], in_hand.stake, context.state.stack(seat)
        stake = ante if each.stake is None or each.stake == anted[seat].stake else each.stake
        more = stake - each.embezzled - ante
        if more < 0 < each.embezzled:
            refunds[seat], more = -more, 0
        if more < 0:
            least = f"its hand ante of {ante:,}"
            raise Invalid(f"seats.{seat}.stake", f"The stake of seat {seat} must include {least}.")
        if more + each.spent > stack:
            raise Invalid(
                f"seats.{seat}.{'stake' if more > stack else 'spent'}",
                f"Seat {seat} had {ante + stack:,} to play with, so it cannot have put in "
                f"{ante + more + each.spent:,} (REA-3).",
            )
        if each.spent:
            context.emit(rules.settlement.spending(seat, each.spent))
        if more:
            context.emit(StakeReported(seat, more))
        if each.folded:
            context.emit(SeatFolded(seat))
            charge_fold_fee(context, seat)
    if embezzled := {seat: each.embezzled for seat, each in posted.items() if each.embezzled}:
        for event in rules.settlement.embezzlements(embezzled, refunds):
            context.emit(event)
