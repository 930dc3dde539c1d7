"""What may be asked of a tournament, and what each request brings about."""

from typing import Annotated, ClassVar, Final

from msgspec import Meta

from sabacc.commands.accounts import Ciphertext
from sabacc.events.game import seed_secret
from sabacc.model import timestamps
from sabacc.model.refusal import Invalid, Refusal, conflict, illegal
from sabacc.model.table import BotLevel
from sabacc.model.types import Name
from sabacc.play.command import (
    CLOCK,
    GUEST,
    HOST,
    OPERATOR,
    REFEREE,
    SEAT,
    Command,
    CommandEnvelope,
)
from sabacc.tournament import draw, events
from sabacc.tournament.events import TournamentEvent, evolve
from sabacc.tournament.standings import entries_open, missed_the_cut, next_stage, placings
from sabacc.tournament.state import MAX_ENTRANTS, EntrantNumber, TableResult, Tournament

MAX_PAUSES: Final = 1000  # a tournament is loaded from its first event, so its log must be bounded
ENTRANT: Final = SEAT  # the role of a sender that is a number

NamedTable = Annotated[tuple[EntrantNumber, ...], Meta(max_length=8)]


class Context:
    """Collects a command's events, and applies each at once so that `state` is always current."""

    def __init__(self, state: Tournament, envelope: CommandEnvelope) -> None:
        self.state = state
        self.envelope = envelope
        self.events: list[TournamentEvent] = []

    def emit(self, event: TournamentEvent) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)


class TournamentCommand(Command, frozen=True):
    SENDERS: ClassVar[tuple[str, ...]] = (HOST,)

    def carry_out(self, context: Context) -> Refusal | None:
        """Emits the command's events, or refuses."""
        raise NotImplementedError


class Enter(TournamentCommand, frozen=True, tag="enter"):
    """Enter a person or a bot. An account that is out names its latest entry as `again`."""

    SENDERS = (HOST, GUEST)

    name: Name | None = None
    bot: BotLevel | None = None
    ciphertext: Ciphertext | None = None
    again: EntrantNumber | None = None

    def carry_out(self, context: Context) -> Refusal | None:
        state = context.state
        if context.envelope.by == GUEST:
            if not state.terms.open:
                return Refusal("forbidden", "Only the host enters people in this tournament.")
            if self.bot or self.ciphertext or self.again:
                return Refusal("forbidden", "Only the host enters a bot or an account.")
        if not entries_open(state):
            return illegal("TRN-9", "Entries have closed")
        if len(state.entrants) >= MAX_ENTRANTS:
            return conflict(f"A tournament takes at most {MAX_ENTRANTS:,} entries.")
        if self.bot and state.terms.real_cards:
            raise Invalid("bot", "A game with real cards has no bots (REA-1).")
        if self.again:
            _check_known(state, self.again, "again")
            earlier = state.entrant(self.again)
            if not (earlier.ciphertext and self.ciphertext):
                raise Invalid("account", "Only an account can enter again (TRN-9).")
            if earlier.out is None or earlier.entered_again:
                since = "has already entered again" if earlier.out else "is still in"
                message = f"This account is entrant {self.again}, who {since}."
                if earlier.out is None and state.status == "playing":
                    message += " A player who has lost every chip is in until their table ends."
                raise Invalid("account", message)
        number = len(state.entrants) + 1
        name = self.name or (f"{self.bot.title()} bot {number}" if self.bot else None)
        context.emit(events.EntrantEntered(number, name, self.bot, self.ciphertext, self.again))
        return None


class Withdraw(TournamentCommand, frozen=True, tag="withdraw"):
    """Leave the tournament. The host names the `entrant`."""

    SENDERS = (HOST, ENTRANT)

    entrant: EntrantNumber | None = None

    def carry_out(self, context: Context) -> Refusal | None:
        by, number = context.envelope.by, self.entrant
        if isinstance(by, int):
            if number not in (None, by):
                return Refusal("forbidden", "Only the host withdraws another entrant.")
            number = by
        if number is None:
            raise Invalid("entrant", "Name the entrant who withdraws.")
        _check_known(context.state, number, "entrant")
        if context.state.entrant(number).out:
            return conflict(f"Entrant {number} is already out.")
        context.emit(events.EntrantWithdrew(number))
        state = context.state
        if state.status == "break" and next_stage(state, len(state.still_in)) is None:
            _end(context)
        return None


class AddEntropy(TournamentCommand, frozen=True, tag="entropy"):
    """Stir the next draw with any text, once. It is public."""

    SENDERS = (ENTRANT,)

    value: Annotated[str, Meta(min_length=1, max_length=256)]

    def carry_out(self, context: Context) -> Refusal | None:
        number = int(context.envelope.by)
        if context.state.entrant(number).out:
            return conflict("You are out, so you are not in the next draw.")
        if number in context.state.entropy:
            return conflict("You have already added entropy to the next draw.")
        context.emit(events.DrawEntropyAdded(number, self.value))
        return None


class StartRound(TournamentCommand, frozen=True, tag="start_round"):
    """Start the next round. `tables` lists each table's entrants by seat, in place of a draw."""

    SENDERS = (HOST, CLOCK)

    tables: Annotated[tuple[NamedTable, ...], Meta(max_length=MAX_ENTRANTS // 2)] | None = None

    def carry_out(self, context: Context) -> Refusal | None:
        state, terms = context.state, context.state.terms
        if refusal := self._too_soon(context):
            return refusal
        numbers = [entrant.number for entrant in state.still_in]
        if (stage := next_stage(state, len(numbers))) is None:
            message = f"A round needs at least 2 entrants, and the field is {len(numbers)} (TRN-1)."
            raise Invalid("entrants", message)
        if self.tables is not None:
            draw.check_named_tables(self.tables, numbers, terms.table_size)
        key = draw.draw_key(state.next_seed, state.entropy)
        secrets = (seed_secret(state.round + 2, context.envelope.seed),)
        context.emit(
            events.RoundStarted(
                state.round + 1, stage, state.next_seed, "host" if self.tables else "draw", secrets
            )
        )
        reset = terms.rounds[stage].chips == "reset"
        tables = self.tables or draw.drawn_tables(key, numbers, terms.table_size)
        for number, seated in enumerate(tables, 1):
            stacks = tuple(terms.stack if reset else state.entrant(n).stack for n in seated)
            context.emit(events.TableDrawn(number, draw.game_id(key, number), seated, stacks))
        return None

    def _too_soon(self, context: Context) -> Refusal | None:
        state, envelope = context.state, context.envelope
        if envelope.by == CLOCK:
            due = state.next_round_at
            if self.tables is not None or due is None or envelope.at < timestamps.from_text(due):
                return Refusal("stale", "No round is due to start.")
        if state.status == "playing":
            return conflict(f"Round {state.round} is still being played. Send end_round to end it.")
        return conflict("The tournament is paused. Resume it first.") if state.paused else None


class EndRound(TournamentCommand, frozen=True, tag="end_round"):
    """End every table of this round, after its hand in play."""

    def carry_out(self, context: Context) -> Refusal | None:
        if context.state.status != "playing":
            return conflict("No round is being played.")
        if context.state.closing:
            return conflict("The round will already end after the hands in play.")
        context.emit(events.RoundEndRequested())
        return None


class End(TournamentCommand, frozen=True, tag="end"):
    """End the tournament, after the hands in play if there are any."""

    def carry_out(self, context: Context) -> Refusal | None:
        if context.state.ending:
            return conflict("The tournament will already end after the hands in play.")
        if context.state.status == "playing":
            context.emit(events.RoundEndRequested(last=True))
        else:
            _end(context)
        return None


class Pause(TournamentCommand, frozen=True, tag="pause"):
    """Let each hand finish, and then hold the deals and the time."""

    SENDERS = (HOST, REFEREE)

    def carry_out(self, context: Context) -> Refusal | None:
        state = context.state
        if state.status == "registering":
            return conflict("The tournament has not started.")
        if state.paused:
            return conflict("The tournament is already paused.")
        if state.pauses >= MAX_PAUSES:
            return conflict(f"A tournament can be paused {MAX_PAUSES:,} times.")
        due = state.next_round_at
        left = max(0, timestamps.from_text(due) - context.envelope.at) if due else None
        context.emit(events.TournamentPaused(left))
        return None


class Resume(TournamentCommand, frozen=True, tag="resume"):
    """Go on after a pause, with the time that was left."""

    SENDERS = (HOST, REFEREE)

    def carry_out(self, context: Context) -> Refusal | None:
        if not context.state.paused:
            return conflict("The tournament is not paused.")
        context.emit(events.TournamentResumed(_time_in(context, context.state.frozen_ms)))
        return None


class CloseTable(TournamentCommand, frozen=True, tag="close_table"):
    """The server's word that a table has ended. The last of them closes the round."""

    SENDERS = (CLOCK,)

    game: str
    result: TableResult

    def carry_out(self, context: Context) -> Refusal | None:
        table, seats = context.state.table_with_game(self.game), self.result.seats
        if table is None or table.result:
            return Refusal("stale", "That game is not an open table of this round.")
        if len(seats) != len(table.entrants):
            raise Invalid("result.seats", f"Table {table.number} has {len(table.entrants)} seats.")
        stacks, chips = [seat.stack for seat in seats], sum(table.stacks)
        if min(stacks) < 0 or sum(stacks) > chips:
            message = f"The stacks do not fit the {chips:,} chips of table {table.number}."
            raise Invalid("result.seats", message)
        context.emit(events.TableClosed(table.number, table.game, self.result))
        results = [each.result for each in context.state.tables if each.result]
        if len(results) == len(context.state.tables):
            _close_round(context, results)
        return None


class Reseed(TournamentCommand, frozen=True, tag="reseed"):
    """After a restore, replace the seed of the next draw: entrants may know it."""

    SENDERS = (OPERATOR,)

    def carry_out(self, context: Context) -> Refusal | None:
        secret = seed_secret(context.state.round + 1, context.envelope.seed)
        context.emit(events.DrawSeedReplaced((secret,)))
        return None


def _close_round(context: Context, results: list[TableResult]) -> None:
    state = context.state
    cut = missed_the_cut(state)
    goes_on = next_stage(state, len(state.still_in) - len(cut)) is not None
    for number in cut if goes_on else ():
        context.emit(events.EntrantCut(number))
    seconds = state.terms.break_seconds
    break_ms = 1000 * seconds if goes_on and seconds is not None else None
    context.emit(
        events.RoundClosed(
            hands=max(result.hands for result in results),
            played_ms=max(result.played_ms for result in results),
            next_round_at=None if state.paused else _time_in(context, break_ms),
            frozen_ms=break_ms if state.paused else None,
        )
    )
    if not goes_on:
        _end(context)


def _end(context: Context) -> None:
    if context.state.round:
        for placing in reversed(placings(context.state)):
            context.emit(events.EntrantPlaced(*placing))
    context.emit(events.TournamentEnded())


def _time_in(context: Context, milliseconds: int | None) -> str | None:
    return None if milliseconds is None else timestamps.to_text(context.envelope.at + milliseconds)


def _check_known(state: Tournament, number: int, field: str) -> None:
    if not 1 <= number <= len(state.entrants):
        raise Invalid(field, f"There is no entrant {number}: {len(state.entrants):,} have entered.")
