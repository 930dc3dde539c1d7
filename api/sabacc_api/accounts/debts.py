"""What rulings have left owed: two rows for each debt, one for each of its players."""

from collections.abc import Iterator

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    FromClause,
    and_,
    bindparam,
    column,
    func,
    or_,
    select,
)
from sqlalchemy.dialects.postgresql import JSONB, insert

from sabacc.events.disputes import TransferSettled
from sabacc_api.db.changes import GAME, WAS_APPENDED, Change, Write
from sabacc_api.db.tables import debts, hands, players
from sabacc_api.log.projection import Append, Projection


def had_a_seat(player: FromClause) -> ColumnElement[bool]:
    """Joins a row of `players` to the rows of `hands` that were dealt during that player's stay."""
    return and_(
        player.c.game == hands.c.game,
        player.c.joined_seq < hands.c.first_seq,
        or_(player.c.left_seq.is_(None), player.c.left_seq > hands.c.first_seq),
    )


# Each debt is given twice: as seen from the payer's `seat`, and from the payee's.
_given = (
    func.jsonb_to_recordset(bindparam("rows", type_=JSONB))
    .table_valued(*[column(name, BigInteger) for name in ("seq", "hand", "seat", "other", "chips")])
    .render_derived("given", with_types=True)
)
_other = players.alias("other_player")
DEBT_ROWS = (
    select(GAME, players.c.player, _given.c.seq, _given.c.chips)
    .join_from(_given, hands, (hands.c.game == GAME) & (hands.c.hand == _given.c.hand))
    .join(players, had_a_seat(players) & (players.c.seat == _given.c.seat))
    .join(_other, had_a_seat(_other) & (_other.c.seat == _given.c.other))
    .where(WAS_APPENDED)
)
_ADD = Write(insert(debts).from_select(["game", "player", "seq", "chips"], DEBT_ROWS))


def debts_in(append: Append) -> list[dict[str, int]]:
    """The parameter `rows` of DEBT_ROWS."""
    rows = []
    for entry in append.of(TransferSettled):
        data = entry["data"]
        if owed := data["owed"]:
            payer, payee = data["transfer"]["from"], data["transfer"]["to"]
            debt = {"seq": entry["seq"], "hand": data["hand"]}
            rows.append({**debt, "seat": payer, "other": payee, "chips": -owed})
            rows.append({**debt, "seat": payee, "other": payer, "chips": owed})
    return rows


def _changes(append: Append) -> Iterator[Change]:
    if rows := debts_in(append):
        yield _ADD(rows=rows)


DEBTS = Projection(debts, (TransferSettled,), _changes)
