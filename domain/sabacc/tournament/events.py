"""A tournament's events. None lists more than one table, so none grows with the field."""

from collections.abc import Callable
from typing import Final, Literal

from sabacc.events.base import Secret
from sabacc.events.game import Carried, seed_in
from sabacc.events.narrator import counted, listed, ordinal
from sabacc.model.table import BotLevel
from sabacc.model.types import Value, replace
from sabacc.tournament.state import DrawnTable, Entrant, TableResult, Terms, Tournament

Names = Callable[[int], str]  # what prose calls each entrant


class TournamentEvent(Value, frozen=True, tag_field="type"):
    """All of its fields are public except `secrets`, whose `hand` is the round that they serve."""

    def apply(self, state: Tournament) -> Tournament:
        raise NotImplementedError

    def tell(self, before: Tournament, name: Names) -> str:
        raise NotImplementedError


def evolve(state: Tournament, event: TournamentEvent) -> Tournament:
    """The state after an event. It needs no rules, and never refuses."""
    return replace(event.apply(state), seq=state.seq + 1, head=None)


class TournamentCreated(TournamentEvent, frozen=True, tag="tournament_created"):
    """The terms. Its secret is the seed of the first draw."""

    terms: Terms
    secrets: tuple[Secret[Carried], ...]

    def apply(self, state: Tournament) -> Tournament:
        return replace(state, terms=self.terms, next_seed=seed_in(self.secrets[0]))

    def tell(self, before: Tournament, name: Names) -> str:
        terms = self.terms
        return (
            f"A tournament of {terms.ruleset} opens, with stacks of {terms.stack:,}"
            f" and tables of up to {terms.table_size}."
        )


class EntrantEntered(TournamentEvent, frozen=True, tag="entrant_entered"):
    """Someone enters, or enters `again` after an earlier entry went out."""

    entrant: int
    name: str | None = None
    bot: BotLevel | None = None
    ciphertext: str | None = None
    again: int | None = None

    def apply(self, state: Tournament) -> Tournament:
        first = self.entrant
        if self.again:
            first = state.entrant(self.again).first_entry
            state = state.with_entrant(self.again, entered_again=True)
        new = Entrant(self.entrant, first, self.name, self.bot, self.ciphertext, state.terms.stack)
        return replace(state, entrants=(*state.entrants, new))

    def tell(self, before: Tournament, name: Names) -> str:
        return f"{name(self.entrant)} enters{' again' if self.again else ''}."


class EntrantWithdrew(TournamentEvent, frozen=True, tag="entrant_withdrew"):
    """An entrant is out, by its own word or the host's. If it has a table, it must leave it."""

    entrant: int

    def apply(self, state: Tournament) -> Tournament:
        return state.with_entrant(self.entrant, out="withdrew")

    def tell(self, before: Tournament, name: Names) -> str:
        return f"{name(self.entrant)} withdraws (TRN-10)."


class DrawEntropyAdded(TournamentEvent, frozen=True, tag="draw_entropy_added"):
    """An entrant stirs the next draw."""

    entrant: int
    value: str

    def apply(self, state: Tournament) -> Tournament:
        return replace(state, entropy=state.entropy | {self.entrant: self.value})

    def tell(self, before: Tournament, name: Names) -> str:
        return f"{name(self.entrant)} adds entropy to the next draw."


class DrawSeedReplaced(TournamentEvent, frozen=True, tag="draw_seed_replaced"):
    """The operator commits to a new seed for the next draw, as after restoring a backup."""

    secrets: tuple[Secret[Carried], ...]

    def apply(self, state: Tournament) -> Tournament:
        # Entropy counts only if it came after the commitment.
        return replace(state, next_seed=seed_in(self.secrets[0]), entropy={})

    def tell(self, before: Tournament, name: Names) -> str:
        return "The operator replaces the seed of the next draw."


class RoundStarted(TournamentEvent, frozen=True, tag="round_started"):
    """A round begins, as entry `stage` of the terms' rounds says. Its secret is the next seed."""

    round: int
    stage: int
    seed: str
    seated_by: Literal["draw", "host"]
    secrets: tuple[Secret[Carried], ...]

    def apply(self, state: Tournament) -> Tournament:
        return replace(
            state,
            status="playing",
            round=self.round,
            stage=self.stage,
            tables=(),
            next_seed=seed_in(self.secrets[0]),
            entropy={},
            next_round_at=None,
        )

    def tell(self, before: Tournament, name: Names) -> str:
        how = "The host names the tables" if self.seated_by == "host" else "Seats are drawn"
        return f"Round {self.round} starts, with {len(before.still_in):,} in. {how} (TRN-2)."


class TableDrawn(TournamentEvent, frozen=True, tag="table_drawn"):
    """Who sits at one table, by seat, and with what. That game's first event cites this one."""

    table: int
    game: str
    entrants: tuple[int, ...]
    stacks: tuple[int, ...]

    def apply(self, state: Tournament) -> Tournament:
        reset = state.terms.rounds[state.stage].chips == "reset"
        for number, stack in zip(self.entrants, self.stacks, strict=True):
            entrant = state.entrant(number)
            if reset and entrant.round:
                state = replace(
                    state,
                    chips_handed_in=state.chips_handed_in + entrant.stack,
                    chips_handed_out=state.chips_handed_out + stack,
                )
            state = state.with_entrant(number, stack=stack, round=state.round, table=self.table)
        drawn = DrawnTable(self.table, self.game, self.entrants, self.stacks)
        return replace(state, tables=(*state.tables, drawn))

    def tell(self, before: Tournament, name: Names) -> str:
        seats = zip(self.entrants, self.stacks, strict=True)
        return f"Table {self.table} seats {listed(f'{name(n)} ({s:,})' for n, s in seats)}."


class TableClosed(TournamentEvent, frozen=True, tag="table_closed"):
    """A table has ended, with this result."""

    table: int
    game: str
    result: TableResult

    def apply(self, state: Tournament) -> Tournament:
        table, seats = state.tables[self.table - 1], self.result.seats
        state = state.with_seats([(table, seats)])
        spent = sum(table.stacks) - sum(seat.stack for seat in seats)
        state = replace(state, chips_spent=state.chips_spent + spent)
        return state.with_table(self.table, result=self.result)

    def tell(self, before: Tournament, name: Names) -> str:
        seats = [
            f"{name(number)} out after {counted(seat.going_out.hand, 'hand')}"
            if seat.going_out
            else f"{name(number)} {seat.stack:,}"
            for number, seat in zip(
                before.tables[self.table - 1].entrants, self.result.seats, strict=True
            )
        ]
        hands = counted(self.result.hands, "hand")
        return f"Table {self.table} ends after {hands}: {', '.join(seats)}."


class RoundEndRequested(TournamentEvent, frozen=True, tag="round_end_requested"):
    """Each table is to end after its hand in play. If the round is the `last`, so is the rest."""

    last: bool = False

    def apply(self, state: Tournament) -> Tournament:
        return replace(state, closing=True, ending=self.last)

    def tell(self, before: Tournament, name: Names) -> str:
        what = "tournament" if self.last else "round"
        return f"The host will end the {what} after the hands in play."


class EntrantCut(TournamentEvent, frozen=True, tag="entrant_cut"):
    """An entrant's stack is too small to go on, and leaves play."""

    entrant: int

    def apply(self, state: Tournament) -> Tournament:
        return state.with_entrant(self.entrant, out="cut")

    def tell(self, before: Tournament, name: Names) -> str:
        stack = before.entrant(self.entrant).stack
        return f"{name(self.entrant)} misses the cut with {stack:,} (TRN-4)."


class RoundClosed(TournamentEvent, frozen=True, tag="round_closed"):
    """Every table has ended. The round adds these `hands` and this time to the levels."""

    hands: int
    played_ms: int
    next_round_at: str | None = None
    frozen_ms: int | None = None

    def apply(self, state: Tournament) -> Tournament:
        return replace(
            state,
            status="break",
            closing=False,
            hands=state.hands + self.hands,
            played_ms=state.played_ms + self.played_ms,
            next_round_at=self.next_round_at,
            frozen_ms=self.frozen_ms,
        )

    def tell(self, before: Tournament, name: Names) -> str:
        return f"Round {before.round} closes, with {len(before.still_in):,} still in."


class TournamentPaused(TournamentEvent, frozen=True, tag="tournament_paused"):
    """Each hand may finish, and then deals and time stop. A break has `frozen_ms` left."""

    frozen_ms: int | None = None

    def apply(self, state: Tournament) -> Tournament:
        state = replace(state, paused=True, pauses=state.pauses + 1)
        return replace(state, next_round_at=None, frozen_ms=self.frozen_ms)

    def tell(self, before: Tournament, name: Names) -> str:
        return "The tournament is paused."


class TournamentResumed(TournamentEvent, frozen=True, tag="tournament_resumed"):
    """Deals and time go on."""

    next_round_at: str | None = None

    def apply(self, state: Tournament) -> Tournament:
        return replace(state, paused=False, next_round_at=self.next_round_at, frozen_ms=None)

    def tell(self, before: Tournament, name: Names) -> str:
        return "The tournament is resumed."


class EntrantPlaced(TournamentEvent, frozen=True, tag="entrant_placed"):
    """An entrant's final place. Of one account's entries, only the best has points."""

    entrant: int
    place: int
    points: int = 0

    def apply(self, state: Tournament) -> Tournament:
        return state.with_entrant(self.entrant, place=self.place, points=self.points)

    def tell(self, before: Tournament, name: Names) -> str:
        points = f", for {counted(self.points, 'point')}" if self.points else ""
        return f"{name(self.entrant)} finishes {ordinal(self.place)}{points} (TRN-8)."


class TournamentEnded(TournamentEvent, frozen=True, tag="tournament_ended"):
    """No more rounds."""

    def apply(self, state: Tournament) -> Tournament:
        state = replace(state, status="ended", ending=False, paused=False)
        return replace(state, next_round_at=None, frozen_ms=None)

    def tell(self, before: Tournament, name: Names) -> str:
        return f"The tournament ends after {counted(before.round, 'round')}."


EVENTS: Final[dict[str, type[TournamentEvent]]] = {
    str(kind.__struct_config__.tag): kind for kind in TournamentEvent.__subclasses__()
}
