"""The whole game as two pure functions, `decide` and `evolve`."""

from collections.abc import Callable
from functools import partial

from sabacc.commands import accounts, disputes, host, seats
from sabacc.commands.base import TableCommand
from sabacc.commands.create import CreateGame
from sabacc.commands.keys import SetKey
from sabacc.commands.options import ChangeOptions
from sabacc.events.base import Event, evolve
from sabacc.events.turns import PlayerReturned
from sabacc.model.refusal import Invalid, Refusal, conflict, illegal
from sabacc.model.state import BETWEEN_HANDS, State
from sabacc.model.types import Value
from sabacc.play.bare_values import card_fields, with_own_cards
from sabacc.play.command import HOST, Command, CommandEnvelope, Deal, Play, Sender
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules
from sabacc.play.turn_loop import end_turn, finish_command, start_hand
from sabacc.real_cards.commands import WithdrawReport
from sabacc.real_cards.counts import ReportStacks
from sabacc.real_cards.hands import ReportHand
from sabacc.rulesets import find_ruleset, rules_of
from sabacc.rulesets.base import RuleSet

__all__ = ["Decision", "commands_of", "decide", "decide_as_written", "evolve", "legal_plays"]

# What a client may post as an action, beside the rule set's plays.
TABLE_ACTIONS: tuple[type[Command], ...] = (
    Deal,
    seats.AddEntropy,
    SetKey,
    seats.SitOut,
    seats.SitIn,
    seats.Leave,
    seats.AddChips,
    seats.RemovePlayer,
    host.Pause,
    host.Resume,
    host.VoidHand,
    host.Disclose,
    host.EndGame,
    accounts.SetMetadata,
    ChangeOptions,
    ReportHand,
    ReportStacks,
    WithdrawReport,
)
OTHER_COMMANDS: tuple[type[Command], ...] = (
    CreateGame,
    seats.OpenSeat,
    seats.ClaimSeat,
    seats.ReplaceToken,
    accounts.SetAccount,
    disputes.OpenDispute,
    disputes.RuleOnDispute,
    host.HoldDeals,
    host.TimeOut,
    host.RestartClock,
    host.Reseed,
)


class Decision(Value, frozen=True):
    events: list[Event]
    state: State  # after them


def commands_of(rules: RuleSet) -> dict[str, type[Command]]:
    return {kind.kind(): kind for kind in (*rules.plays, *TABLE_ACTIONS, *OTHER_COMMANDS)}


def decide(
    state: State,
    envelope: CommandEnvelope,
    new_context: Callable[[State, CommandEnvelope], DecisionContext] = DecisionContext,
) -> Decision | Refusal:
    """The events that a command brings about, or why it may not. A game starts from BLANK.

    An audit passes its own `new_context`, to see each event as it is emitted.
    """
    command = envelope.command
    if refusal := _barred(state, envelope):
        return refusal
    try:
        rules = find_ruleset(command.ruleset) if type(command) is CreateGame else rules_of(state)
        context = new_context(state, envelope)
        if isinstance(command, Play):
            refusal = _play(rules, context, command)
        elif isinstance(command, TableCommand):
            refusal = command.carry_out(rules, context)
    except Invalid as invalid:
        return invalid.refusal()
    if refusal:
        return refusal
    finish_command(rules, context)
    return Decision(context.events, context.state)


def decide_as_written(
    state: State, envelope: CommandEnvelope
) -> tuple[CommandEnvelope, Decision | Refusal]:
    """Decides a command whose cards are as a person wrote them.

    The envelope that it returns has their codes, and is the one to record.
    """
    if card_fields(type(envelope.command)):
        coded = with_own_cards(rules_of(state), state, envelope, partial(_refusal_of, state))
        if isinstance(coded, Refusal):
            return envelope, coded
        envelope = coded
    return envelope, decide(state, envelope)


def _refusal_of(state: State, envelope: CommandEnvelope) -> Refusal | None:
    decision = decide(state, envelope)
    return decision if isinstance(decision, Refusal) else None


def legal_plays(state: State, by: Sender) -> list[Play]:
    """What a seat, or the host, may play now. A bet or raise is listed at its smallest."""
    if state.turn is None or state.table.status != "active":
        return []
    if state.phase == BETWEEN_HANDS:
        return [Deal()] if by in (HOST, state.turn) else []
    if by != state.turn:
        return []
    phase, seat = rules_of(state).phases[state.phase], state.turn
    return [play for play in phase.candidates(state, seat) if not phase.refusal(state, seat, play)]


def _barred(state: State, envelope: CommandEnvelope) -> Refusal | None:
    """The refusals that need no rule set: a wrong sender, an ended or paused game, a stale play."""
    command, table, by = envelope.command, state.table, envelope.by
    if (type(command) is CreateGame) == bool(table.seats):
        return conflict("A game is created once, by its first command.")
    if envelope.role not in command.SENDERS:
        return Refusal("forbidden", f"A {envelope.role} may not send {command.kind()}.")
    is_play = isinstance(command, Play)
    after_the_end = not is_play and isinstance(command, TableCommand) and command.AFTER_THE_END
    if isinstance(by, int):
        if not 0 <= by < len(table.seats) or table.seats[by].player is None:
            return Refusal("forbidden", f"Nobody sits in seat {by}.")
        if table.seats[by].away and not after_the_end:
            return Refusal("forbidden", "You have left this table.")
    if table.status == "ended" and not after_the_end:
        return conflict("The game has ended.")
    if is_play:
        if table.settings.real_cards:
            return illegal("REA-1", "This game is played with real cards, so report each hand")
        if table.status == "paused":
            return conflict("The game is paused. Wait for the host to resume it.")
        if envelope.seen_seq is not None and not state.last_play <= envelope.seen_seq <= state.seq:
            message = (
                f"The game is at event {state.seq}, not {envelope.seen_seq}. Look at it again."
            )
            return Refusal("stale", message)
    return None


def _play(rules: Rules, context: DecisionContext, play: Play) -> Refusal | None:
    state, by = context.state, context.envelope.by
    seat = state.turn
    if seat is None:
        refusal = illegal("TBL-5", "A hand needs two seats that can be dealt in")
        return refusal if by == HOST else Refusal("not_your_turn", refusal.message, refusal.rule)
    if by not in (seat, HOST):
        return Refusal("not_your_turn", f"It is the turn of seat {seat}.", "TBL-1")
    if state.phase == BETWEEN_HANDS:
        if not isinstance(play, Deal):
            return illegal("TBL-7", "No hand is in play, so deal one")
        start_hand(rules, context)
        if by == seat and state.table.seats[seat].timeouts:
            context.emit(PlayerReturned(seat))
        return None
    if type(play) is Deal:
        return illegal("TBL-7", f"There is no deal now: seat {seat} has a {state.phase} turn")
    phase = rules.phases[state.phase]
    if refused := phase.refusal(state, seat, play):
        return refused
    turn_over = phase.perform(context, seat, play)
    if state.table.seats[seat].timeouts:
        context.emit(PlayerReturned(seat))
    if turn_over:
        end_turn(rules, context)
    return None
