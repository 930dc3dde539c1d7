"""A row for each game as of its last append. Every play writes it, so it is kept small."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import bindparam, func, select

from sabacc.events.accounts import holder_of
from sabacc.events.base import Event
from sabacc.model.state import State
from sabacc_api.db.changes import APPENDED, GAME, Change, Write, upsert
from sabacc_api.db.tables import summaries
from sabacc_api.log.projection import Append, Projection

# As JSON: the turn, its deadline, the open disputes' count, and each seat's holder, name and stack.
Summary = tuple[int | None, str | None, int, list[tuple[str | None, str | None, int]]]

read_summary = msgspec.json.Decoder(Summary).decode
_encode = msgspec.json.Encoder().encode

_given = {
    name: bindparam(name, type_=summaries.c[name].type)
    for name in ("host", "seq", "updated_at", "on_turn", "summary")
}
_given_minute = func.date_trunc("minute", _given["updated_at"])
_row = select(GAME, *_given.values(), _given_minute).select_from(APPENDED)
_SAVE = Write(upsert(summaries, ["game", *_given, "updated_minute"], _row))


def player_on_turn(state: State) -> str | None:
    return None if state.turn is None else state.table.seats[state.turn].player


def _changes(append: Append) -> Iterator[Change]:
    state, table = append.after, append.after.table
    seats = [(holder_of(seat), seat.name, seat.stack) for seat in table.seats]
    summary: Summary = state.turn, state.deadline, len(table.open_disputes), seats
    yield _SAVE(
        host=table.settings.host,
        seq=state.seq,
        updated_at=append.at,
        on_turn=player_on_turn(state),
        summary=_encode(summary).decode(),
    )


SUMMARIES = Projection(summaries, (Event,), _changes, last_change_only=True)
