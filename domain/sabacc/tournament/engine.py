"""A whole tournament as two pure functions, `decide` and `evolve`."""

from typing import Final

from sabacc.events.game import seed_secret
from sabacc.model.refusal import Invalid, Refusal, conflict
from sabacc.model.types import Value
from sabacc.play.command import Command, CommandEnvelope
from sabacc.tournament import commands
from sabacc.tournament.commands import Context, Enter, TournamentCommand
from sabacc.tournament.events import TournamentCreated, TournamentEvent, evolve
from sabacc.tournament.state import Tournament
from sabacc.tournament.terms import CreateTournament

__all__ = ["ACTIONS", "COMMANDS", "Decision", "decide", "evolve"]

# What a client may post as an action.
ACTIONS: Final[tuple[type[Command], ...]] = (
    commands.StartRound,
    commands.EndRound,
    commands.Pause,
    commands.Resume,
    commands.Withdraw,
    commands.AddEntropy,
    commands.End,
)
OTHER_COMMANDS: Final[tuple[type[Command], ...]] = (Enter, commands.CloseTable, commands.Reseed)
COMMANDS: Final = {kind.kind(): kind for kind in (*ACTIONS, *OTHER_COMMANDS)}


class Decision(Value, frozen=True):
    events: list[TournamentEvent]
    state: Tournament  # after them


def decide(state: Tournament, envelope: CommandEnvelope) -> Decision | Refusal:
    """The events that a command brings about, or why it may not. A tournament starts from BLANK.

    An entrant sends a command `by` its number.
    """
    command, context = envelope.command, Context(state, envelope)
    refusal = _barred(state, envelope)
    try:
        if not refusal and isinstance(command, CreateTournament):
            refusal = _create(context, command)
        elif not refusal and isinstance(command, TournamentCommand):
            refusal = command.carry_out(context)
    except Invalid as invalid:
        return invalid.refusal()
    return refusal or Decision(context.events, context.state)


def _barred(state: Tournament, envelope: CommandEnvelope) -> Refusal | None:
    command, by = envelope.command, envelope.by
    if isinstance(command, CreateTournament) == bool(state.seq):
        return conflict("A tournament is created once, by its first command.")
    if envelope.role not in command.SENDERS:
        who = "An entrant" if isinstance(by, int) else f"A {envelope.role}"
        return Refusal("forbidden", f"{who} may not send {command.kind()}.")
    if isinstance(by, int) and not 1 <= by <= len(state.entrants):
        return Refusal("forbidden", f"There is no entrant {by}.")
    return conflict("The tournament has ended.") if state.status == "ended" else None


def _create(context: Context, command: CreateTournament) -> Refusal | None:
    terms = command.terms(context.envelope.rules_version)
    context.emit(TournamentCreated(terms, (seed_secret(1, context.envelope.seed),)))
    for index, new in enumerate(command.entrants):
        try:
            if refusal := Enter(new.name, new.bot, new.ciphertext).carry_out(context):
                return refusal
        except Invalid as invalid:
            raise Invalid(f"entrants.{index}.{invalid.field}", invalid.message) from None
    return None
