"""Ending the tokens that whoever held a host's old key could have read."""

from contextlib import suppress
from functools import partial

from sabacc.commands.seats import ReplaceToken
from sabacc.model.state import State
from sabacc.play.command import HOST
from sabacc_api.games.service import Games, Intent


def replace_known_tokens(games: Games, game: str) -> int:
    """Replaces the token of each given seat, and the spectators'. Returns how many that is."""
    seats = games.state(game).table.seats
    replaced = 0
    for seat in (*(n for n, seat in enumerate(seats) if seat.kind == "given"), None):
        with suppress(_NotGiven):
            # This skips the limit on repeats, which the old key may have used up.
            games.submit(game, partial(_replacement, seat))
            replaced += 1
    return replaced


class _NotGiven(Exception):
    """The seat's player has left since the game was read."""


def _replacement(seat: int | None, state: State) -> Intent:
    if seat is not None and state.table.seats[seat].kind != "given":
        raise _NotGiven
    return Intent(ReplaceToken(seat), HOST)
