"""Where every chip of a tournament went, in sentences for a finalist."""

from collections.abc import Iterator, Mapping
from typing import Final

from sabacc.events.narrator import counted, listed, ordinal
from sabacc.tournament.audit.log_check import LogCheck, PlayedRound
from sabacc.tournament.chips import ChipAccount, chip_account
from sabacc.tournament.views import EntrantStanding, standings

FINALISTS: Final = 8  # whose stacks are traced from round to round
MOST_NAMED: Final = 10

_LEFT_PLAY: Final = {
    "cut": "left with those who missed a cut",
    "withdrew": "left with those who withdrew",
    "knocked_out": "left with those who had too few for the next hand",
    "handed_in": "were handed in at a reset",
    "spent": "were taken off the tables by the rules",
}


def account(log: LogCheck, names: Mapping[int, str] | None, removed: set[int]) -> Iterator[str]:
    """`removed` has the entrants whom the host took from their tables."""
    state = log.state
    rows, chips = standings(state, names), chip_account(state)
    entries = f"{len(state.entrants):,} {'entry' if len(state.entrants) == 1 else 'entries'}"
    yield f"{entries} of {state.terms.stack:,} each brought {chips.entered:,} chips."
    if state.terms.real_cards:
        yield "People dealt the cards, so each table's chips are as its players reported them."
    yield from map(_round, log.rounds)
    yield _balance(chips, ended=state.status == "ended")
    for row in rows[:FINALISTS]:
        yield from _stacks_of(row, log.rounds)
    if withdrawn := removed.union(log.withdrawn_by_host):
        named = [row.name for row in rows if row.entrant in withdrawn][:MOST_NAMED]
        more = [f"{len(withdrawn) - len(named):,} more"] if len(withdrawn) > len(named) else []
        yield f"The host withdrew {listed(named + more)}."


def _round(played: PlayedRound) -> str:
    tables = played.latest.tables
    players, chips = sum(len(t.entrants) for t in tables), sum(sum(t.stacks) for t in tables)
    how = "that the host named" if played.named_by_host else "drawn from the committed seed"
    start = (
        f"Round {played.drawn.round}: {players:,} sat down with {chips:,} chips,"
        f" at {counted(len(tables), 'table')} {how}."
    )
    if not all(table.result for table in tables):
        return f"{start} It is still being played."
    seated = [played.latest.entrant(number) for table in tables for number in table.entrants]
    ends = []
    for out, what in (
        (None, "stayed in"),
        ("cut", "missed the cut"),
        ("withdrew", "withdrew"),
        ("knocked_out", "went out"),
    ):
        if stacks := [entrant.stack for entrant in seated if entrant.out == out]:
            ends.append(
                f"{len(stacks):,} {what} with {f'{sum(stacks):,}' if any(stacks) else 'none'}"
            )
    spent = chips - sum(entrant.stack for entrant in seated)
    return f"{start} {listed(ends)}." + (f" The rules took {spent:,}." if spent else "")


def _balance(chips: ChipAccount, ended: bool) -> str:
    total = f"All {chips.entered + chips.handed_out:,} chips"
    if chips.handed_out:
        total += f", counting {chips.handed_out:,} handed out at resets,"
    parts = [f"{chips.in_play:,} are {'with those who lasted' if ended else 'in play'}"]
    parts += [
        f"{getattr(chips, key):,} {to}" for key, to in _LEFT_PLAY.items() if getattr(chips, key)
    ]
    return f"{total} are accounted for: {listed(parts)}."


def _stacks_of(row: EntrantStanding, rounds: list[PlayedRound]) -> Iterator[str]:
    """What an entrant sat down and stood up with, in each round that it played."""
    steps = []
    for played in rounds:
        state = played.latest
        entered = row.entrant <= len(state.entrants)
        if entered and (table := state.table_of(state.entrant(row.entrant))):
            seat = table.entrants.index(row.entrant)
            end = f"{table.result.seats[seat].stack:,}" if table.result else "still playing"
            steps.append(
                f"round {state.round}, table {table.number}, {table.stacks[seat]:,} to {end}"
            )
    if steps:
        place = f" ({ordinal(row.place)}, {counted(row.points or 0, 'point')})" if row.place else ""
        yield f"{row.name}{place}: {'; '.join(steps)}."
