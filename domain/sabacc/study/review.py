"""A seat's decisions in a hand, each with its chances, its other choices and any mistake."""

from typing import Annotated, Final

from sabacc.bots import suggest
from sabacc.calculators.odds import odds_in
from sabacc.engine import legal_plays
from sabacc.events.narrator import counted
from sabacc.model.chance import Stream
from sabacc.model.refusal import conflict
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, ActionJson, Value, about
from sabacc.model.view import View
from sabacc.play.command import Play
from sabacc.rulesets import RULESETS, rules_of
from sabacc.strategy.probability import Odds
from sabacc.study.hand_record import HandRecord, PlayMade
from sabacc.study.knowledge import Knowledge
from sabacc.study.mistakes import Choice, Mistake, Weighed, as_json, weigh
from sabacc.study.playout import after, is_free
from sabacc.views import view

# In plays made while estimating: for a whole review, and the least and most for one decision.
WORK: Final = 26_000
LEAST_WORK: Final = 400
MOST_WORK: Final = 6_000
WORK_TO_DEAL: Final = 700  # what a decision costs before any play is tried
MOST_WEIGHED: Final = 30  # a seat's last decisions in one hand

ASSUMPTIONS: Final = (
    "Chances and gains are estimates, from only what this seat could know. They assume rivals who"
    " play their cards as the easy bot does and call every bet, and that nobody bets again."
)
TOKENS_HIDDEN: Final = (
    " This seat's shift tokens are still hidden from you, so it is taken to hold only those that it"
    " went on to play in this hand. Its own review may differ."
)
NO_PLAYS_RECORDED: Final = conflict(
    "A game with real cards records only how each hand ended, so it has no decisions to study."
)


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
    suggested: Annotated[
        ActionJson,
        about(
            "The play with which the `hard` bot would end the turn or take a card, from the same"
            " view. Any free play that it would make first, such as `protect`, is left out."
        ),
    ]
    win_chance: Annotated[
        float | None,
        about(
            "Of taking the main pot, alone or shared, if everyone still in stays to the showdown."
            f" Null for a decision before the seat's last {MOST_WEIGHED} of the hand."
        ),
    ]
    choices: Annotated[list[Choice], about("Best first. Empty where `win_chance` is null.")]
    mistake: Annotated[Mistake | None, about("How the hand turned out plays no part in it.")]


class Review(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    hand: int
    seat: int
    summary: Annotated[str, about("A sentence on the seat's whole hand, whatever the page.")]
    assumptions: Annotated[str, about("What the estimates rest on, to show beside them.")]
    decisions: list[ReviewedDecision]
    next: int | None


class _Decision:
    def __init__(self, record: HandRecord, play: PlayMade, work: int | None) -> None:
        self.play, seq = play, play.before.seq
        self._game = record.entries[0]["game"]
        # `play.before` gives rivals the tokens that they went on to play, which is hindsight.
        player = play.before.table.seats[play.seat].player or ""
        self.state = record.state_at(seq)
        if player in self.state.kept:
            self.state = self.state.with_kept(play.seat, play.before.kept.get(player, ()))
        self.state = self.state.with_table(status="active")
        knowledge = Knowledge(self.state, play.seat, record.events_to(seq))
        self.suggested = self._suggestion(knowledge.sample(Stream(b"suggestion", "")))
        self.weighed: Weighed | None = None
        if work is not None:
            self.weighed = weigh(knowledge, play.play, self.suggested, work)

    def _suggestion(self, state: State) -> Play:
        seat = self.play.seat
        legal, play = legal_plays(state, seat), suggest(view(self._game, state, seat), "hard")
        kinds = {type(each) for each in legal}
        while is_free(state, state := after(state, play)):
            later = suggest(view(self._game, state, seat), "hard")
            if type(later) not in kinds:  # only the free play made it possible
                break
            play = later
        return play

    def reviewed(self) -> ReviewedDecision:
        play, weighed = self.play, self.weighed
        seen = view(self._game, self.state, play.seat)
        return ReviewedDecision(
            seq=play.seqs[0],
            phase=seen.phase,
            round=self.state.live_hand.round,
            played=play.action,
            timed_out=play.sent_by == "clock",
            text=" ".join(line.text for line in play.history),
            odds=odds_in(seen),
            price=_price(seen, play.seat),
            suggested=as_json(self.suggested),
            win_chance=weighed.win_chance if weighed else None,
            choices=weighed.choices if weighed else [],
            mistake=weighed.mistake if weighed else None,
        )


def review(record: HandRecord, seat: int, after: int, limit: int, work: int = WORK) -> Review:
    """Up to `limit` of the seat's decisions after event `after`, from entries as it saw them."""
    plays = [play for play in record.plays() if play.seat == seat]
    last = plays[-MOST_WEIGHED:]
    each = work_for_each(len(last), work)
    weighed = {play.seqs[0]: _Decision(record, play, each) for play in last}
    asked = [play for play in plays if play.seqs[0] > after]
    decisions = [
        (weighed.get(play.seqs[0]) or _Decision(record, play, None)).reviewed()
        for play in asked[:limit]
    ]
    summary = _summary(record, seat, list(weighed.values()), len(plays))
    more = decisions[-1].seq if asked[limit:] else None
    assumptions = ASSUMPTIONS
    if plays and _tokens_hidden(record.state_at(plays[0].before.seq), seat):
        assumptions += TOKENS_HIDDEN
    return Review(record.entries[0]["hand"], seat, summary, assumptions, decisions, more)


def _tokens_hidden(state: State, seat: int) -> bool:
    return HIDDEN in state.kept.get(state.table.seats[seat].player or "", ())


def work_for_each(decisions: int, work: int = WORK) -> int:
    return min(max(work // max(decisions, 1) - WORK_TO_DEAL, LEAST_WORK), MOST_WORK)


def _summary(record: HandRecord, seat: int, weighed: list[_Decision], made: int) -> str:
    result = record.result
    if result is None:
        outcome = "The hand is still in play"
    elif seat not in result.dealt_in:
        return "This seat was not dealt in."
    elif result.outcome == "void":
        outcome = "The hand was voided"
    elif net := result.net[seat]:
        outcome = f"This seat {'won' if net > 0 else 'lost'} {counted(abs(net), 'chip')}"
    else:
        outcome = "This seat broke even"
    if not made:
        return f"{outcome}, with no decision made."
    decisions = counted(len(weighed), "decision")
    decisions = decisions if made == len(weighed) else f"the last {decisions}"
    mistakes = [
        (one.weighed.mistake.chips, one.state, one.play.play, one.weighed.better)
        for one in weighed
        if one.weighed and one.weighed.mistake and one.weighed.better and one.play.play
    ]
    if not mistakes:
        return f"{outcome}, with no clear mistake in {decisions}."
    chips, state, played, better = max(mistakes, key=lambda mistake: mistake[0])
    narrator = rules_of(state).wording.narrator(state)
    return (
        f"{outcome}, with {counted(len(mistakes), 'clear mistake')} in {decisions}:"
        f' {"at worst, " if mistakes[1:] else ""}"{better.label(narrator)}" was worth about'
        f' {counted(max(round(chips), 1), "chip")} more than "{played.label(narrator)}".'
    )


def _price(seen: View, seat: int) -> CallPrice | None:
    own = seen.seats[seat]
    if seen.betting is None or not (to_call := min(seen.betting.to_call, own.stack)):
        return None
    pot = seen.hand_pot
    if RULESETS[seen.ruleset].side_pots:  # a short stack cannot win what it does not match
        pot -= sum(max(0, other.bet - own.bet - to_call) for other in seen.seats)
    return CallPrice(to_call, pot, to_call / (pot + to_call))
