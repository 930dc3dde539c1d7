"""Who goes on from a round, and each entrant's place and points (TRN-4, TRN-6, TRN-8, TRN-9)."""

from collections.abc import Sequence
from typing import NamedTuple

from sabacc.play.knock_out import Standing
from sabacc.tournament.draw import table_count
from sabacc.tournament.state import MAX_ROUNDS, Advance, Entrant, Tournament

# Within a round, each of these groups ranks above the one before it.
_WENT_OUT, _STOOD_UP, _STILL_IN = range(3)


class Placing(NamedTuple):
    entrant: int
    place: int
    points: int


def next_stage(state: Tournament, players: int) -> int | None:
    """The index in the terms of the round that so many would play next, if there is one."""
    if players < 2 or state.ending or state.round >= MAX_ROUNDS:
        return None
    rounds = state.terms.rounds
    several_tables = table_count(players, state.terms.table_size) > 1
    first = state.stage if state.round and rounds[state.stage].repeat else state.stage + 1
    return next(
        (n for n in range(first, len(rounds)) if several_tables or not rounds[n].repeat), None
    )


def entries_open(state: Tournament) -> bool:
    """Whether a new entrant would have a round to start in."""
    in_time = state.status != "ended" and state.round < state.terms.late_entry_until
    return (
        in_time and next_stage(state, len(state.entrants) + state.terms.table_size * 2) is not None
    )


def missed_the_cut(state: Tournament) -> list[int]:
    """The entrants whom the round that has just been played does not let go on."""
    advance = state.terms.rounds[state.stage].advance
    if not isinstance(advance, Advance):
        return []
    tables = [[state.entrant(number) for number in table.entrants] for table in state.tables]
    groups = tables if advance.per_table else [[each for table in tables for each in table]]
    places = advance.per_table or advance.overall or 0
    return sorted(number for group in groups for number in _below_the_cut(group, places))


def _below_the_cut(group: Sequence[Entrant], places: int) -> list[int]:
    still_in = [entrant for entrant in group if entrant.out is None]
    going_on = sorted((entrant.stack for entrant in still_in), reverse=True)[:places]
    return [entrant.number for entrant in still_in if entrant.stack < going_on[-1]]


def placings(state: Tournament) -> list[Placing]:
    """Every entrant's place if the tournament ended now, best first."""
    ranked = sorted(state.entrants, key=_standing, reverse=True)
    points, placed, scored = state.terms.points, list[Placing](), set()
    for index, entrant in enumerate(ranked):
        level = index and _standing(entrant) == _standing(ranked[index - 1])
        place = placed[-1].place if level else index + 1
        scores = entrant.round and entrant.first_entry not in scored and place <= len(points)
        placed.append(Placing(entrant.number, place, points[place - 1] if scores else 0))
        scored.add(entrant.first_entry)
    return placed


def _standing(entrant: Entrant) -> Standing:
    if out := entrant.going_out:
        return entrant.round, _WENT_OUT, out.hand, out.order, out.stack, out.began_with
    return entrant.round, _STOOD_UP if entrant.out else _STILL_IN, entrant.stack
