"""Creating a tournament: what a host may ask for, its defaults, and what cannot work."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, field

from sabacc.commands.accounts import Ciphertext, Metadata
from sabacc.model.options import Options, as_recorded
from sabacc.model.refusal import Invalid
from sabacc.model.table import MAX_LEVELS, BotLevel, Ends, Level, Reveal
from sabacc.model.types import MAX_CHIPS, Name, OptionsJson, RuleSetId, Value, replace
from sabacc.play.all_in import smallest_stack
from sabacc.play.command import HOST, Command
from sabacc.play.option_changes import checked_levels
from sabacc.play.rules import Rules
from sabacc.rulesets import find_ruleset
from sabacc.tournament.state import MAX_ENTRANTS, MAX_ROUNDS, Advance, Round, Terms

MAX_STACK: Final = MAX_CHIPS // MAX_ENTRANTS  # so that one seat can hold every chip
DEFAULT_TABLE_SIZE: Final = 6
DOWN_TO_ONE: Final = Ends(players=1)

Seconds = Annotated[int, Meta(ge=1, le=30 * 86400)]
Points = Annotated[int, Meta(ge=0, le=10**9)]


class NewEntrant(Value, frozen=True):
    """A person or a `bot`. With a `ciphertext` of its account, it needs no name."""

    name: Name | None = None
    bot: BotLevel | None = None
    ciphertext: Ciphertext | None = None


class CreateTournament(Command, frozen=True, tag="create_tournament"):
    """Set up a tournament. Nobody is seated until the host starts the first round."""

    SENDERS = (HOST,)

    host: str
    name: Name | None = None
    entrants: Annotated[tuple[NewEntrant, ...], Meta(max_length=MAX_ENTRANTS)] = ()
    open: bool = False
    ruleset: RuleSetId = "standard"
    options: OptionsJson = field(default_factory=dict)
    levels: Annotated[tuple[Level, ...], Meta(max_length=MAX_LEVELS)] | None = None
    reveal: Reveal = "after_game"
    cards: Literal["dealt", "real"] = "dealt"
    turn_seconds: Seconds | None = None
    stack: Annotated[int, Meta(ge=1, le=MAX_STACK)] | None = None
    table_size: Annotated[int, Meta(ge=2, le=8)] | None = None
    rounds: Annotated[tuple[Round, ...], Meta(min_length=1, max_length=MAX_ROUNDS)] | None = None
    points: Annotated[tuple[Points, ...], Meta(max_length=MAX_ENTRANTS)] = ()
    late_entry_until: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    break_seconds: Annotated[int, Meta(ge=0, le=30 * 86400)] | None = 30
    metadata: Metadata = field(default_factory=dict)

    @classmethod
    def that_made(cls, terms: Terms, entrants: tuple[NewEntrant, ...]) -> "CreateTournament":
        """Rebuilds the command from the events that it brought about."""
        same = {name: getattr(terms, name) for name in terms.__struct_fields__}
        del same["rules_version"]
        real = same.pop("real_cards")
        return cls(entrants=entrants, cards="real" if real else "dealt", **same)

    def terms(self, rules_version: int | None = None) -> Terms:
        """Raises Invalid."""
        rules, real = find_ruleset(self.ruleset), self.cards == "real"
        version = rules_version or rules.version
        if len(self.entrants) < 2 and not self.open:
            raise Invalid("entrants", 'Give at least 2 entrants, or "open": true.')
        if real and self.turn_seconds:
            raise Invalid("turn_seconds", "A game with real cards has no clocks (REA-1).")
        table_size = self.table_size or min(DEFAULT_TABLE_SIZE, rules.max_seats)
        if table_size > rules.max_seats:
            raise Invalid("table_size", f"{rules.title} takes 2 to {rules.max_seats} seats.")
        options = _knock_out_options(rules, rules.pin(self.options, version))
        stack = rules.starting_stack(options, self.stack)
        if stack < (needed := smallest_stack(options, rules.chips_needed(options))):
            raise Invalid("stack", f"The first hand needs a stack of {needed:,} (TBL-5).")
        rounds = _checked_rounds(rules, self.rounds, table_size)
        if self.late_entry_until > len(rounds) and not any(each.repeat for each in rounds):
            message = f"The last round is round {len(rounds)}, so nobody can enter after it starts."
            raise Invalid("late_entry_until", message)
        for index in range(1, len(self.points)):
            if self.points[index] > self.points[index - 1]:
                message = f"Place {index + 1} would get more points than place {index}."
                raise Invalid(f"points.{index}", message)
        return Terms(
            host=self.host,
            name=self.name,
            ruleset=rules.id,
            options=as_recorded(rules.options, options),
            levels=_checked_levels(rules, options, self.levels, version),
            reveal=self.reveal,
            real_cards=real,
            turn_seconds=None if real else self.turn_seconds or 30,
            stack=stack,
            table_size=table_size,
            rounds=rounds,
            points=self.points,
            late_entry_until=self.late_entry_until,
            break_seconds=None if real else self.break_seconds,
            open=self.open,
            rules_version=version,
            metadata=self.metadata,
        )


def _knock_out_options(rules: Rules, options: dict[str, Any]) -> dict[str, Any]:
    """The options as a tournament's tables play them (TRN-3)."""
    if not rules.chips_needed(options):
        message = f"With no betting and no antes, {rules.title} moves no chips (TRN-5)."
        raise Invalid("options", message)
    if "game_ends" not in options:
        return options
    if options["game_ends"] not in ("host", "one_left"):
        raise Invalid("options.game_ends", "Each round's `ends` says when its tables end (TRN-3).")
    return _nobody_out_with_chips(options) | {"game_ends": "one_left"}


def _nobody_out_with_chips(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"all_in": "antes_too"} if options.get("all_in") == "always" else options


def _checked_levels(
    rules: Rules, options: Options, levels: tuple[Level, ...] | None, version: int
) -> tuple[Level, ...] | None:
    if levels is None:
        return () if rules.options_fixed else None
    checked = checked_levels(rules, options, levels, version)
    for index, level in enumerate(checked):
        if "game_ends" in level.options:
            message = "Each round's `ends` says when its tables end (TRN-3)."
            raise Invalid(f"levels.{index}.options.game_ends", message)
    return tuple(replace(level, options=_nobody_out_with_chips(level.options)) for level in checked)


def _checked_rounds(
    rules: Rules, rounds: tuple[Round, ...] | None, table_size: int
) -> tuple[Round, ...]:
    if rounds is None:
        ends = DOWN_TO_ONE if rules.stacks_fixed_by else Ends(hands=10)
        rounds = Round(ends, repeat=True), Round(DOWN_TO_ONE)
    if all(each.repeat for each in rounds):
        message = "Every round repeats, so none would be played at the last table (TRN-6)."
        raise Invalid("rounds", message)
    return tuple(
        _checked_round(rules, each, table_size, f"rounds.{index}")
        for index, each in enumerate(rounds)
    )


def _checked_round(rules: Rules, given: Round, table_size: int, path: str) -> Round:
    ends, advance = given.ends, given.advance if isinstance(given.advance, Advance) else None
    if [ends.hands, ends.minutes, ends.players].count(None) != 2:
        raise Invalid(f"{path}.ends", "Give one of hands, minutes and players (END-1).")
    if advance and (advance.per_table is None) == (advance.overall is None):
        raise Invalid(f"{path}.advance", 'Give "all", or one of per_table and overall (TRN-4).')
    if rules.stacks_fixed_by and ends != DOWN_TO_ONE:
        raise Invalid(f"{path}.ends", f"A table of {rules.title} plays down to 1 player (TRN-5).")
    if rules.stacks_fixed_by and given.chips == "carry":
        raise Invalid(f"{path}.chips", f"In {rules.title}, chips are always reset (TRN-5).")
    cuts = advance and (
        advance.per_table < table_size
        if advance.per_table
        else (advance.overall or 0) <= table_size
    )
    if given.repeat and (ends.players or 0) >= table_size and not cuts:
        message = (
            f"Tables of {table_size} that end at {ends.players} players put nobody out,"
            " so this round would repeat for ever (TRN-6)."
        )
        raise Invalid(f"{path}.ends", message)
    reset = rules.stacks_fixed_by or given.chips == "reset"
    return Round(ends, advance, "reset" if reset else None, given.repeat)
