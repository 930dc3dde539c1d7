"""A row for each game in which the server must act: at a turn's deadline, or for a bot."""

from collections.abc import Iterator

from sqlalchemy import false, null

from sabacc.events.base import Event
from sabacc.model import timestamps
from sabacc.model.state import BETWEEN_HANDS, State
from sabacc_api.db.changes import Change, Write, delete_rows, insert_row
from sabacc_api.db.tables import deadlines
from sabacc_api.log.projection import Append, Projection

# The worker that begins a bot's turn plays it at once. After this long, any other may.
BOT_GRACE_MS = 1000

_COLUMNS = ("turn_seq", "set_at", "due_at")
_insert = insert_row(deadlines, *_COLUMNS)
_SET = Write(
    _insert.on_conflict_do_update(
        index_elements=[deadlines.c.game],
        set_={name: _insert.excluded[name] for name in _COLUMNS}
        | {"claimed_until": null(), "interrupted": false()},
    )
)
_CLEAR = Write(delete_rows(deadlines))


def bot_to_play(state: State) -> bool:
    playing = state.table.status == "active" and state.phase != BETWEEN_HANDS
    return playing and state.turn is not None and state.table.seats[state.turn].bot is not None


def _changes(append: Append) -> Iterator[Change]:
    after, turn = append.after, _awaited_turn(append.after)
    if turn == _awaited_turn(append.before):
        return
    if turn is None:
        yield _CLEAR()
    else:
        due_at = after.deadline or timestamps.to_text(
            timestamps.from_text(append.at) + BOT_GRACE_MS
        )
        yield _SET(turn_seq=after.turn_seq, set_at=append.at, due_at=due_at)


def _awaited_turn(state: State) -> tuple[int, str | None] | None:
    """The seq and deadline of the current turn, or None if the server need not act on it."""
    return (state.turn_seq, state.deadline) if state.deadline or bot_to_play(state) else None


# The table mirrors the state's turn and deadline, which an event of any type may change.
DEADLINES = Projection(
    deadlines,
    (Event,),
    _changes,
    last_change_only=True,
    not_derived=("claimed_until", "interrupted"),
)
