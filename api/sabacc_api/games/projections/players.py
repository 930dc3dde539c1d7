"""Each player's sums."""

from collections.abc import Iterator

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, FromClause, func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameCreated, GameEnded, HandEnded
from sabacc.events.options import OptionsChanged
from sabacc.events.reports import ReportWithdrawn
from sabacc.events.seats import ChipsAdded, PlayerLeft, PlayerSeated
from sabacc.record.codec import read_event
from sabacc.results import TALLIED, Tally, tallies_in
from sabacc_api.db.changes import (
    GAME,
    WAS_APPENDED,
    Change,
    Write,
    given_rows,
)
from sabacc_api.db.tables import players
from sabacc_api.games.projections.games import GAME_CREATED_AT
from sabacc_api.log.name_keys import name_key
from sabacc_api.log.projection import Append, Projection

_SUMS = ("chips_in", "net", "hands", "hands_won")
_COLUMNS = ("seat", "name", "name_key", "joined_seq", "left_seq", "last_hand", *_SUMS)
_given = given_rows(players, "player", *_COLUMNS)


def player_or_leaver(tally: FromClause) -> ColumnElement[str]:
    """A tally's `player`, or else whoever had its `seat` in its `last_hand`."""
    leaver = (
        select(players.c.player)
        .where(players.c.game == GAME, players.c.seat == tally.c.seat)
        .where(players.c.last_hand >= tally.c.last_hand)
        .order_by(players.c.joined_seq)
        .limit(1)
    )
    return func.coalesce(tally.c.player, leaver.scalar_subquery())


_named = player_or_leaver(_given)
_insert = insert(players).from_select(
    ["game", "player", "created_at", *_COLUMNS],
    select(GAME, _named, GAME_CREATED_AT, *_given.c[_COLUMNS]).where(
        WAS_APPENDED, _named.is_not(None)
    ),
)
_ADD = Write(
    _insert.on_conflict_do_update(
        index_elements=[players.c.game, players.c.player],
        set_={name: players.c[name] + _insert.excluded[name] for name in _SUMS}
        | {
            name: func.greatest(players.c[name], _insert.excluded[name])
            for name in ("last_hand", "left_seq")
        },
    )
)


def _add_tallies(append: Append) -> Iterator[Change]:
    host, seq = append.after.table.settings.host, append.after.seq
    rows = {
        tally.player or tally.seat: asdict(tally)
        | {"joined_seq": seq, "name_key": tally.name and f"\\x{name_key(host, tally.name).hex()}"}
        for tally in tallies_in(append.before, map(read_event, append.of(*TALLIED)))
    }
    for entry in append.of(PlayerLeft):
        seat = entry["data"]["seat"]
        if player := append.before.table.seats[seat].player:
            nothing = asdict(Tally(player, seat)) | {"joined_seq": seq}
            rows.setdefault(player, nothing)["left_seq"] = seq
    if rows:
        yield _ADD(rows=list(rows.values()), at=append.at)


CHANGE_RESULTS = (HandEnded, PlayerSeated, TransferSettled, GameEnded, ReportWithdrawn)

PLAYERS = Projection(
    players, (GameCreated, ChipsAdded, PlayerLeft, OptionsChanged, *CHANGE_RESULTS), _add_tallies
)
