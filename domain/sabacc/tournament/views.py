"""What anyone may see of a tournament. It holds no secret, account or token."""

from collections.abc import Mapping
from typing import Annotated, Literal

from sabacc.model.table import BotLevel
from sabacc.model.types import RuleSetId, Value, about
from sabacc.tournament.chips import ChipAccount, chip_account
from sabacc.tournament.standings import entries_open, placings
from sabacc.tournament.state import DrawnTable, OutBy, Round, Status, TableResult, Tournament


class TournamentTable(Value, frozen=True):
    table: int
    game: str
    entrants: Annotated[tuple[int, ...], about("By seat.")]
    status: Literal["playing", "ended"]
    hands: Annotated[int, about("How many it has finished.")]


class EntrantStanding(Value, frozen=True):
    entrant: int
    name: str
    account: Annotated[str | None, about("Null for everyone but the host and its staff.")]
    bot: BotLevel | None
    stack: Annotated[int, about("For an entrant who is out, what left play with it.")]
    out: bool
    out_by: OutBy | None
    round: Annotated[int, about("The last round that the entrant was seated in, or 0.")]
    place: Annotated[int | None, about("Null until nothing can change it. Equals share one.")]
    points: Annotated[int | None, about("Of one account's entries, only the best has any.")]


class TournamentView(Value, frozen=True):
    """`standings` lists every entrant, best first."""

    id: str
    seq: int
    head: str | None
    name: str | None
    status: Status
    paused: bool
    round: int
    stage: Annotated[int | None, about("Which of `rounds` the latest round follows, from 0.")]
    next_round_at: str | None
    entries_open: bool
    ruleset: RuleSetId
    cards: Literal["dealt", "real"]
    stack: int
    table_size: int
    rounds: tuple[Round, ...]
    points: tuple[int, ...]
    metadata: dict[str, str]
    tables: tuple[TournamentTable, ...]
    standings: tuple[EntrantStanding, ...]
    chips: ChipAccount


def view(
    state: Tournament,
    names: Mapping[int, str] | None = None,
    so_far: Mapping[str, TableResult] | None = None,
) -> TournamentView:
    """`names` adds to the record's. `so_far` has, by game, how open tables stand between hands."""
    terms, so_far = state.terms, so_far or {}
    playing = [(t, so_far[t.game].seats) for t in state.tables if t.game in so_far and not t.result]
    return TournamentView(
        id=state.id,
        seq=state.seq,
        head=state.head,
        name=terms.name,
        status=state.status,
        paused=state.paused,
        round=state.round,
        stage=state.stage if state.round else None,
        next_round_at=state.next_round_at,
        entries_open=entries_open(state),
        ruleset=terms.ruleset,
        cards="real" if terms.real_cards else "dealt",
        stack=terms.stack,
        table_size=terms.table_size,
        rounds=terms.rounds,
        points=terms.points,
        metadata=terms.metadata,
        tables=tuple(_table(each, each.result or so_far.get(each.game)) for each in state.tables),
        standings=standings(state.with_seats(playing), names),
        chips=chip_account(state),
    )


def _table(drawn: DrawnTable, latest: TableResult | None) -> TournamentTable:
    return TournamentTable(
        table=drawn.number,
        game=drawn.game,
        entrants=drawn.entrants,
        status="ended" if drawn.result else "playing",
        hands=latest.hands if latest else 0,
    )


def standings(
    state: Tournament, names: Mapping[int, str] | None = None
) -> tuple[EntrantStanding, ...]:
    rows, field_known = [], not entries_open(state) and all(e.round for e in state.still_in)
    for number, place, points in placings(state):
        entrant = state.entrant(number)
        final = entrant.place is not None or (field_known and entrant.round < state.round)
        rows.append(
            EntrantStanding(
                entrant=number,
                name=(names or {}).get(number) or entrant.label,
                account=None,
                bot=entrant.bot,
                stack=entrant.stack,
                out=entrant.out is not None,
                out_by=entrant.out,
                round=entrant.round,
                place=place if final else None,
                points=points if final else None,
            )
        )
    # A late entrant has played no round, but is listed with those still in.
    return tuple(rows if state.status == "ended" else sorted(rows, key=lambda row: row.out))
