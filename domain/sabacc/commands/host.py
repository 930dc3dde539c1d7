"""Running a game: the commands of the host and its referees, the clock's and the operator's."""

from sabacc.commands.base import TableCommand, unfinished_hand
from sabacc.commands.seats import SitOut
from sabacc.events.game import EndRequested, HandDisclosed, HandVoided, SeedReplaced, seed_secret
from sabacc.events.seats import SeatSatOut
from sabacc.events.turns import ClockRestarted, DealsHeld, GamePaused, GameResumed
from sabacc.model import timestamps
from sabacc.model.refusal import Refusal, conflict, illegal
from sabacc.model.state import BETWEEN_HANDS
from sabacc.model.types import HandNumber
from sabacc.play.command import CLOCK, HOST, OPERATOR, REFEREE
from sabacc.play.context import DecisionContext
from sabacc.play.play_time import read_timer
from sabacc.play.rules import Rules
from sabacc.play.turn_clock import TIMEOUTS_TO_SIT_OUT, deadline
from sabacc.play.turn_loop import play_for, start_hand


class Pause(TableCommand, frozen=True, tag="pause"):
    """Stop play and the clock."""

    SENDERS = (HOST, REFEREE)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if context.state.table.status == "paused":
            return conflict("The game is already paused.")
        due = context.state.deadline
        context.emit(
            GamePaused(max(0, timestamps.from_text(due) - context.envelope.at) if due else None)
        )
        read_timer(context)
        return None


class Resume(TableCommand, frozen=True, tag="resume"):
    """Go on after a pause, with the time that was left."""

    SENDERS = (HOST, REFEREE)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if context.state.table.status != "paused":
            return conflict("The game is not paused.")
        if context.state.table.held and context.state.hand is None:
            return illegal("TRN-11", "The tournament is paused, so resume that")
        left = context.state.frozen_ms
        context.emit(
            GameResumed(None if left is None else timestamps.to_text(context.envelope.at + left))
        )
        read_timer(context)
        return None


class HoldDeals(TableCommand, frozen=True, tag="hold_deals"):
    """Tell a tournament's table that the tournament has been paused, or goes on."""

    SENDERS = (HOST,)

    held: bool

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table = context.state.table
        if not table.settings.tournament or table.held == self.held:
            return Refusal("stale", "This table has no such news from a tournament.")
        context.emit(DealsHeld(self.held))
        # A hand that the host has paused stays so.
        if not self.held and table.status == "paused" and context.state.hand is None:
            return Resume().carry_out(rules, context)
        return None


class VoidHand(TableCommand, frozen=True, tag="void_hand"):
    """Call off the hand in play, and give every chip back."""

    SENDERS = (HOST, REFEREE)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if context.state.hand is None:
            return illegal("TBL-12", "Only a hand in play can be voided")
        _void_hand(context)
        return None


class Disclose(TableCommand, frozen=True, tag="disclose"):
    """Open a finished hand's secrets to everyone."""

    SENDERS = (HOST, REFEREE)
    AFTER_THE_END = True

    hand: HandNumber

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if refusal := unfinished_hand(context, self.hand):
            return refusal
        context.emit(HandDisclosed(self.hand))
        return None


class EndGame(TableCommand, frozen=True, tag="end_game"):
    """End the game, after the hand in play if there is one."""

    SENDERS = (HOST,)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if context.state.table.ending:
            return conflict("The game will already end after this hand.")
        context.emit(EndRequested())
        return None


class TimeOut(TableCommand, frozen=True, tag="time_out"):
    """The deadline has passed for the turn that began at event `turn`."""

    SENDERS = (CLOCK,)

    turn: int

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        state, seat = context.state, context.state.turn
        if seat is None or self.turn != state.turn_seq or state.deadline is None:
            return Refusal("stale", "That turn has no clock running.")
        if context.envelope.at < timestamps.from_text(state.deadline):
            return illegal("TBL-9", f"The turn lasts until {state.deadline}")
        if state.phase == BETWEEN_HANDS:
            start_hand(rules, context)
            return None
        play_for(rules, context, seat, "clock")
        player = context.state.table.seats[seat]
        gone = player.timeouts >= TIMEOUTS_TO_SIT_OUT and not player.sitting_out
        if gone and not SitOut.ruled_out(rules, context.state.table):
            context.emit(SeatSatOut(seat))
        return None


class RestartClock(TableCommand, frozen=True, tag="restart_clock"):
    """After an outage, give the turn that began at event `turn` its full time again."""

    SENDERS = (CLOCK,)

    turn: int

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        state = context.state
        if self.turn != state.turn_seq or state.deadline is None:
            return Refusal("stale", "That turn has no clock running.")
        context.emit(ClockRestarted(deadline(rules, context, state.phase, state.turn)))
        return None


class Reseed(TableCommand, frozen=True, tag="reseed"):
    """After a restore, replace the next seed and void the live hand: players may know both."""

    SENDERS = (OPERATOR,)

    keep_hand: bool = False  # for an upgrade, after which the live hand goes on

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        context.emit(
            SeedReplaced((seed_secret(context.state.table.hand + 1, context.envelope.seed),))
        )
        if context.state.hand is not None and not self.keep_hand:
            _void_hand(context)
        return None


def _void_hand(context: DecisionContext) -> None:
    context.emit(HandVoided())
    context.end_hand("void", "TBL-12")
