"""A tournament at one step: its terms, its entrants, and the tables of its latest round."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, field

from sabacc.model.table import BotLevel, Citation, Ends, GoingOut, Level, Reveal
from sabacc.model.types import HIDDEN, OptionsJson, RuleSetId, Value, replace

MAX_ENTRANTS: Final = 1000  # each re-entry counts
MAX_ROUNDS: Final = 100

Status = Literal["registering", "playing", "break", "ended"]
OutBy = Literal["knocked_out", "cut", "withdrew"]
EntrantNumber = Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)]


class Advance(Value, frozen=True):
    """Who goes on, by stack: so many `per_table`, or so many `overall`. Give one."""

    per_table: Annotated[int, Meta(ge=1, le=7)] | None = None
    overall: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)] | None = None


class Round(Value, frozen=True):
    """When a round's tables end, who goes on from it, and the `chips` that it starts with."""

    ends: Ends
    advance: Advance | Literal["all"] | None = None
    chips: Literal["carry", "reset"] | None = None
    repeat: bool = False


class Terms(Value, frozen=True):
    """What a tournament is created with, with every default filled in. It never changes."""

    host: str
    name: str | None
    ruleset: RuleSetId
    options: OptionsJson
    levels: tuple[Level, ...] | None  # None doubles the stakes every ten hands (TRN-7)
    reveal: Reveal
    real_cards: bool
    turn_seconds: int | None
    stack: int
    table_size: int
    rounds: tuple[Round, ...]
    points: tuple[int, ...]
    late_entry_until: int
    break_seconds: int | None
    open: bool
    rules_version: int  # under which the terms were checked; no table has an older one
    metadata: dict[str, str] = field(default_factory=dict)


class Entrant(Value, frozen=True):
    """One entry. Someone who enters again is a new entrant, with the same `first_entry`."""

    number: int
    first_entry: int
    name: str | None  # None if it is kept out of the clear record
    bot: BotLevel | None
    ciphertext: str | None  # of the account
    stack: int  # as it last sat down or stood up
    round: int = 0  # the last that it was seated in
    table: int = 0  # in that round, from 1
    out: OutBy | None = None
    going_out: GoingOut | None = None  # if it went out at a table
    entered_again: bool = False
    place: int | None = None  # once the tournament has ended
    points: int = 0

    @property
    def label(self) -> str:
        return self.name or f"Entrant {self.number}"

    def after(self, seat: "SeatResult") -> "Entrant":
        """The entrant as its table has left it."""
        out = self.out
        if out is None and seat.going_out and not seat.going_out.left:
            out = "knocked_out"
        elif out is None and seat.left:
            out = "withdrew"
        return replace(self, stack=seat.stack, out=out, going_out=seat.going_out)


class SeatResult(Value, frozen=True):
    """What a player stood up with, and how it went out if it did."""

    stack: int
    going_out: GoingOut | None = None
    left: bool = False


class TableResult(Value, frozen=True):
    """How a table ended. `seq` and `hash` cite its record, at its end or later."""

    seq: Annotated[int, Meta(ge=1)]
    hash: str
    hands: Annotated[int, Meta(ge=0)]
    played_ms: Annotated[int, Meta(ge=0)]
    seats: Annotated[tuple[SeatResult, ...], Meta(max_length=8)]


class DrawnTable(Value, frozen=True):
    number: int
    game: str
    entrants: tuple[int, ...]  # by seat
    stacks: tuple[int, ...]
    cites: Citation | None = None  # the event that drew it, set by whoever reads the entries
    result: TableResult | None = None


class Tournament(Value, frozen=True):
    terms: Terms
    id: str = ""  # this and `head` are set by whoever reads the entries
    head: str | None = None
    seq: int = 0
    status: Status = "registering"
    entrants: tuple[Entrant, ...] = ()
    round: int = 0
    stage: int = -1  # the index in `terms.rounds` of the latest round
    tables: tuple[DrawnTable, ...] = ()  # of the latest round
    next_seed: str = HIDDEN
    entropy: dict[int, str] = field(default_factory=dict)  # for the next draw, by entrant
    hands: int = 0  # what the closed rounds add up to, for the levels (TRN-7)
    played_ms: int = 0
    closing: bool = False  # whether the host has asked this round's tables to end
    ending: bool = False  # whether the host has made this round the last
    paused: bool = False
    pauses: int = 0
    next_round_at: str | None = None
    frozen_ms: int | None = None  # what is left of a paused break
    chips_handed_in: int = 0  # at resets
    chips_handed_out: int = 0
    chips_spent: int = 0  # that tables ended with less than they began with, as in Kessel

    @property
    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.out is None]

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def table_of(self, entrant: Entrant) -> DrawnTable | None:
        """The entrant's table in the latest round, if it had one."""
        return self.tables[entrant.table - 1] if entrant.round == self.round > 0 else None

    def table_with_game(self, game: str) -> DrawnTable | None:
        return next((table for table in self.tables if table.game == game), None)

    def with_entrant(self, number: int, **changes: Any) -> "Tournament":
        changed = replace(self.entrant(number), **changes)
        return replace(
            self, entrants=(*self.entrants[: number - 1], changed, *self.entrants[number:])
        )

    def with_seats(self, tables: Iterable[tuple[DrawnTable, Sequence[SeatResult]]]) -> "Tournament":
        """With each of these tables' entrants as it has left them."""
        entrants = list(self.entrants)
        for table, seats in tables:
            for number, seat in zip(table.entrants, seats, strict=True):
                entrants[number - 1] = entrants[number - 1].after(seat)
        return replace(self, entrants=tuple(entrants))

    def with_table(self, number: int, **changes: Any) -> "Tournament":
        changed = replace(self.tables[number - 1], **changes)
        return replace(self, tables=(*self.tables[: number - 1], changed, *self.tables[number:]))


BLANK: Final = Tournament(
    Terms("", None, "", {}, None, "referee", False, None, 0, 0, (), (), 0, None, False, 0)
)
