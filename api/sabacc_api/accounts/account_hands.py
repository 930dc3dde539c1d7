"""An account's hands in all of its games, newest first or by their net.

A hand's row names no account. So this takes the account's most promising stays, by the bounds that
`counted` keeps, and takes more only if a stay that was left out could hold a hand of the page.
"""

from datetime import datetime
from functools import cache
from operator import gt, lt
from typing import Any

from sqlalchemy import Executable, Integer, bindparam, select, true, tuple_

from sabacc.hand_counts import SHOWDOWNS
from sabacc.model.types import Value
from sabacc_api.accounts.totals import is_kept
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, counted, scores
from sabacc_api.games.game_list import as_text

Place = tuple[datetime | int, str, int]  # the value sorted by, the game and the hand

# For each sort: the column, a stay's bounds on its first and last hands, and "comes later than".
_SORTS = {
    None: (scores.c.at, counted.c.last_at, counted.c.first_at, lt),
    "net": (scores.c.net, counted.c.best, counted.c.worst, lt),
    "-net": (scores.c.net, counted.c.worst, counted.c.best, gt),
}


class AccountHand(Value, frozen=True):
    game: str
    hand: int
    ended_at: str
    player: str
    net: int
    won: bool


def account_hands(
    database: Database,
    digest: bytes,
    limit: int,
    after: Place | None,
    *,
    sort: str | None,
    showdown: bool | None,
) -> list[AccountHand]:
    given: dict[str, Any] = {"digest": digest, "limit": limit, "stays": limit}
    given |= dict(zip(("value", "game", "hand"), after, strict=True)) if after else {}
    hands, next_stay = _statements(sort, showdown, after is not None)
    is_later = _SORTS[sort][-1]
    while True:
        rows, left_out = database.read(hands, **given), database.read(next_stay, **given)
        if not left_out or (
            len(rows) == limit and is_later(tuple(left_out[0]), (rows[-1].value, rows[-1].game))
        ):
            return [AccountHand(*row[:-1]) for row in rows]
        given["stays"] *= 4


@cache
def _statements(sort: str | None, showdown: bool | None, after: bool) -> tuple[Executable, ...]:
    """The page that the first so many stays give, and the bound and game of the next stay."""
    key, first, last, is_later = _SORTS[sort]
    value = bindparam("value", type_=key.type)
    start = tuple_(value, bindparam("game", type_=ID), bindparam("hand", type_=Integer))

    def in_order(*columns: Any) -> list[Any]:
        return [each.desc() if is_later is lt else each for each in columns]

    stays = (
        select(first, counted.c.game)
        .where(counted.c.digest == bindparam("digest"), first.is_not(None))
        .where(~is_kept(counted.c.game))
        .where(~is_later(value, last) if after else true())
        .order_by(*in_order(first, counted.c.game))
    )
    taken = stays.add_columns(counted.c.player).limit(bindparam("stays")).subquery()
    showed = true() if showdown is None else scores.c.stats.has_key(SHOWDOWNS) == showdown
    own = (
        select(*scores.c["game", "hand", "at", "player", "net", "hands_won"], key.label("value"))
        .where(scores.c.game == taken.c.game, scores.c.player == taken.c.player)
        .where(scores.c.hand.is_not(None), showed)
        .where(is_later(tuple_(key, scores.c.game, scores.c.hand), start) if after else true())
        .where(~is_later(value, key) if after else true())  # which the index can start from
        .order_by(*in_order(key, scores.c.hand))
        .limit(bindparam("limit"))
        .lateral()
    )
    page = (
        select(own.c.game, own.c.hand, as_text(own.c.at), *own.c["player", "net"])
        .add_columns(own.c.hands_won > 0, own.c.value)
        .join_from(taken, own, true())
        .order_by(*in_order(*own.c["value", "game", "hand"]))
        .limit(bindparam("limit"))
    )
    return page, stays.offset(bindparam("stays")).limit(1)
