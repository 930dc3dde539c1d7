"""What the server must do next for a tournament, worked out from its state and its tables'.

Nothing else is remembered, so any node may take a step, and a crash loses none. A step that was
already taken is refused: a table's id comes from the draw, and a table closes once.
"""

from typing import NamedTuple

from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.host import EndGame, HoldDeals
from sabacc.commands.seats import RemovePlayer
from sabacc.model import timestamps
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.play.command import Command
from sabacc.tournament.commands import CloseTable, TournamentCommand
from sabacc.tournament.levels import stakes_of_round
from sabacc.tournament.state import DrawnTable, SeatResult, TableResult, Tournament


class OpenTable(NamedTuple):
    """Create the game with this id, as the host."""

    game: str
    command: CreateGame


class TellTable(NamedTuple):
    """Send this to the game, as the host."""

    game: str
    command: Command


class TellTournament(NamedTuple):
    """Send this to the tournament, as the clock."""

    command: TournamentCommand


Step = OpenTable | TellTable | TellTournament


def due_at(state: Tournament) -> int | None:
    """When the break ends, in milliseconds since 1970. Every other step follows an event."""
    return timestamps.from_text(state.next_round_at) if state.next_round_at else None


def table_step(state: Tournament, drawn: DrawnTable, game: State | None) -> Step | None:
    """The next step for one table. Its cost does not grow with the field."""
    if drawn.result:
        return None
    if game is None:
        return OpenTable(drawn.game, creation(state, drawn))
    table = game.table
    if table.status == "ended":
        if game.head is None:
            raise ValueError("A table's state needs its head, which the tournament cites.")
        return TellTournament(CloseTable(drawn.game, result_of(table, game.seq, game.head)))
    for index, (number, seat) in enumerate(zip(drawn.entrants, table.seats, strict=True)):
        playing = seat.player and not (seat.leaving or table.is_placed(index))
        if playing and state.entrant(number).out:
            return TellTable(drawn.game, RemovePlayer(index))
    if state.closing and not table.ending:
        return TellTable(drawn.game, EndGame())
    if state.paused != table.held:
        return TellTable(drawn.game, HoldDeals(state.paused))
    return None


def player_of(drawn: DrawnTable, entrant: int) -> str:
    """The entrant's id in its table's game. Nobody joins there, so it follows from the seat."""
    return f"p{drawn.entrants.index(entrant) + 1}"


def creation(state: Tournament, drawn: DrawnTable) -> CreateGame:
    """The command that creates a table of the round that is being played (TRN-3)."""
    if drawn.cites is None:
        raise ValueError("A table cites the entry that drew it, so read the state from entries.")
    terms, entrants = state.terms, [state.entrant(number) for number in drawn.entrants]
    options, levels = stakes_of_round(state, sum(drawn.stacks))
    ciphertexts = tuple(entrant.ciphertext for entrant in entrants)
    return CreateGame(
        host=terms.host,
        seats=tuple(
            NewSeat(entrant.name if entrant.ciphertext else entrant.label, stack, entrant.bot)
            for entrant, stack in zip(entrants, drawn.stacks, strict=True)
        ),
        ruleset=terms.ruleset,
        options=options,
        reveal=terms.reveal,
        turn_seconds=terms.turn_seconds,
        auto_deal=not terms.real_cards,
        metadata=terms.metadata,
        levels=levels,
        wait_for_invited=False,
        ciphertexts=ciphertexts if any(ciphertexts) else (),
        ends=terms.rounds[state.stage].ends,
        cards="real" if terms.real_cards else "dealt",
        tournament=drawn.cites,
    )


def result_of(table: Table, seq: int, hash: str) -> TableResult:
    """How an ended table ended. No later event changes it (TRN-12)."""
    going_out = {placing.seat: placing.going_out for placing in table.places}
    taken = dict(table.departures)
    seats = tuple(
        SeatResult(taken.get(number, seat.stack), going_out.get(number), number in taken)
        for number, seat in enumerate(table.seats)
    )
    hands = table.standing_hands  # as the levels count them
    return TableResult(seq, hash, hands, table.played_ms, seats)
