"""A row for each change to a player's result, and when it came: a hand, a ruling or a last share.

Rows are only ever added, so sums can go on from the last seq that they hold. No row names an
account, so linking one changes none of them.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Integer, bindparam, column, func, null, select
from sqlalchemy.dialects.postgresql import JSONB, array, insert

from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameEnded, HandEnded
from sabacc.events.reports import ReportWithdrawn
from sabacc.hand_counts import COUNTED, hand_counts
from sabacc.model.table import Result
from sabacc.record.codec import read_event
from sabacc.results import TALLIED, hand_tallies, tallies_in
from sabacc_api.accounts.debts import DEBT_ROWS, debts_in
from sabacc_api.db.changes import GAME, WAS_APPENDED, Change, Write, update_rows
from sabacc_api.db.tables import TIMESTAMP, scores
from sabacc_api.games.projections.players import player_or_leaver
from sabacc_api.log.projection import Append, Projection

# What a row adds to its player's sums, besides `stats`.
SCORED = ("dealt", "hands", "hands_won", "net", "owed")

_NOTHING = dict.fromkeys(SCORED, 0) | {"stats": {}, "showdown": False}
_COLUMNS = ("at", "seq", "hand", "showdown", *SCORED, "stats")
_given = (
    func.jsonb_to_recordset(bindparam("rows", type_=JSONB))
    .table_valued(
        *[column(name, scores.c[name].type) for name in ("player", *_COLUMNS)],
        *[column(name, Integer) for name in ("seat", "last_hand")],
    )
    .render_derived("given", with_types=True)
)
_player = player_or_leaver(_given)
_ADD = Write(
    insert(scores).from_select(
        ["game", "player", *_COLUMNS],
        select(GAME, _player, *_given.c[_COLUMNS]).where(WAS_APPENDED, _player.is_not(None)),
    )
)

_debt = DEBT_ROWS.subquery()
_ADD_DEBTS = Write(
    insert(scores).from_select(
        ["game", "player", "seq", "owed", "net", "at"],
        select(*_debt.c, _debt.c.chips.label("net"), bindparam("at", type_=TIMESTAMP)),
    )
)


def sum_counts(counts: ColumnElement[Any], times: Any = 1) -> ColumnElement[Any]:
    """Adds up an array of `stats`, key by key. A migration defines the function."""
    return func.sum_counts(counts, times, type_=JSONB)


# The opposite of a withdrawn hand has that hand's time, so that no season holds only one of them.
_is_withdrawn = scores.c.hand == bindparam("withdrawn", type_=Integer)
_CANCEL = Write(
    insert(scores).from_select(
        ["game", "player", "at", "seq", *SCORED, "stats"],
        select(*scores.c["game", "player", "at"], bindparam("seq", type_=BigInteger))
        .add_columns(*[-scores.c[name] for name in SCORED])
        .add_columns(sum_counts(array([scores.c.stats]), -1))
        .where(scores.c.game == GAME, _is_withdrawn, WAS_APPENDED),
    )
)
_UNLIST = Write(update_rows(scores).where(_is_withdrawn).values(hand=null()))


def played_at(append: Append) -> datetime:
    """When the append's hand or game ended. A night with real cards may be typed up later."""
    reported = next((report.played_at for report in append.after.table.reports[-1:]), None)
    ends = append.of(HandEnded, GameEnded)
    return datetime.fromisoformat(reported if reported and ends else append.at)


def _changes(append: Append) -> Iterator[Change]:
    for entry in append.of(ReportWithdrawn):
        yield _CANCEL(withdrawn=entry["data"]["hand"], seq=entry["seq"])
        yield _UNLIST(withdrawn=entry["data"]["hand"])
        return
    at, rows = played_at(append), []
    if (result := append.after.table.last_result) and (ended := append.of(HandEnded)):
        rows = _hand_rows(append, result, ended[0]["seq"])
    rows += _other_rows(append, {row["player"]: row["net"] for row in rows})
    if rows:
        yield _ADD(rows=[_NOTHING | row | {"at": at.isoformat()} for row in rows])
    if debts := debts_in(append):
        yield _ADD_DEBTS(rows=debts, at=at)


def _hand_rows(append: Append, result: Result, seq: int) -> list[dict[str, Any]]:
    played = result.outcome != "void"
    entries = [entry for entry in append.of(*COUNTED) if entry["seq"] < seq]
    counts = hand_counts(append.before, map(read_event, entries), result) if played else {}
    shared = {"seq": seq, "dealt": 1, "showdown": result.outcome == "showdown"}
    return [
        shared
        | {"player": each.player, "hand": result.hand if played else None, "net": each.net}
        | {"hands": each.hands, "hands_won": each.hands_won, "stats": counts.get(each.seat, {})}
        for each in hand_tallies(append.before, result)
    ]


def _other_rows(append: Append, in_hand: dict[str | None, int]) -> list[dict[str, Any]]:
    """What the append moved outside its hand. No hand or debt has the append's first seq."""
    seq = append.before.seq + 1
    return [
        {"player": t.player, "seat": t.seat, "last_hand": t.last_hand, "seq": seq, "net": net}
        for t in tallies_in(append.before, map(read_event, append.of(*TALLIED)))
        if (net := t.net - in_hand.get(t.player, 0))
    ]


SCORES = Projection(scores, (HandEnded, TransferSettled, GameEnded, ReportWithdrawn), _changes)
