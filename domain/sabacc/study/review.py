"""A seat's decisions in a hand, each beside its odds and what a bot would have played."""

from typing import Annotated

import msgspec

from sabacc.bots import suggest
from sabacc.calculators.odds import odds_in
from sabacc.model.types import ActionJson, Value, about
from sabacc.model.view import View
from sabacc.rulesets import RULESETS
from sabacc.strategy.probability import Odds
from sabacc.study.hand_record import HandRecord, PlayMade
from sabacc.views import view


class CallPrice(Value, frozen=True):
    """A call of `to_call` can win `pot`, so it pays if it wins more often than `break_even`."""

    to_call: int
    pot: int
    break_even: float


class ReviewedDecision(Value, frozen=True):
    """One play, whose first event is `seq`. The seat had the view at the step before."""

    seq: int
    phase: str
    round: int
    played: Annotated[ActionJson | None, about("Null if the server played for the seat.")]
    timed_out: bool
    text: str
    odds: Odds | None
    price: Annotated[CallPrice | None, about("Null if there was nothing to call.")]
    suggested: Annotated[ActionJson, about("What the `hard` bot would play, from the same view.")]


class Review(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    hand: int
    seat: int
    decisions: list[ReviewedDecision]
    next: int | None


def review(record: HandRecord, seat: int, after: int, limit: int) -> Review:
    """Up to `limit` of the seat's decisions after event `after`, from entries as it saw them."""
    game, hand = record.entries[0]["game"], record.entries[0]["hand"]
    decisions: list[ReviewedDecision] = []
    for play in record.plays():
        if play.seat == seat and play.seqs[0] > after:
            if len(decisions) == limit:
                return Review(hand, seat, decisions, decisions[-1].seq)
            decisions.append(_reviewed(play, view(game, play.before, seat)))
    return Review(hand, seat, decisions, None)


def _reviewed(play: PlayMade, seen: View) -> ReviewedDecision:
    return ReviewedDecision(
        seq=play.seqs[0],
        phase=seen.phase,
        round=play.before.live_hand.round,
        played=play.action,
        timed_out=play.sent_by == "clock",
        text=" ".join(line.text for line in play.history),
        odds=odds_in(seen),
        price=_price(seen, play.seat),
        suggested=msgspec.to_builtins(suggest(seen, "hard")),
    )


def _price(seen: View, seat: int) -> CallPrice | None:
    own = seen.seats[seat]
    if seen.betting is None or not (to_call := min(seen.betting.to_call, own.stack)):
        return None
    pot = seen.hand_pot
    if RULESETS[seen.ruleset].side_pots:  # a short stack cannot win what it does not match
        pot -= sum(max(0, other.bet - own.bet - to_call) for other in seen.seats)
    return CallPrice(to_call, pot, to_call / (pot + to_call))
