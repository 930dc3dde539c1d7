"""A host's accounts, best first, and each account's hands."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

from sqlalchemy import (
    Executable,
    FromClause,
    Integer,
    LargeBinary,
    Numeric,
    bindparam,
    func,
    select,
    true,
    tuple_,
)

from sabacc.model.types import Value, about
from sabacc_api.accounts.totals import LINKED_PLAYERS, SUMS, SUMS_OF_PLAYERS, is_blank
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, TIMESTAMP, account_totals, games, player_hands, seat_accounts
from sabacc_api.games.game_list import GAME_FILTERS, as_text, filter_values
from sabacc_api.games.stored_accounts import read_account

_SUMMED = (
    select(seat_accounts.c.digest, *SUMS_OF_PLAYERS)
    .select_from(LINKED_PLAYERS)
    .where(games.c.host == bindparam("host"))
    .group_by(seat_accounts.c.digest)
)
_STORED = select(account_totals).where(account_totals.c.host == bindparam("host"))

_order = player_hands.c["ended_at", "game", "hand"]
_HANDS = (
    select(player_hands.c.game, player_hands.c.hand, as_text(player_hands.c.ended_at))
    .add_columns(*player_hands.c["player", "net", "won"])
    .where(player_hands.c.digest == bindparam("digest"))
    .order_by(*[column.desc() for column in _order])
    .limit(bindparam("limit"))
)
_HANDS_AFTER = _HANDS.where(
    tuple_(*_order)
    < tuple_(
        bindparam("at", type_=TIMESTAMP),
        bindparam("game", type_=ID),
        bindparam("hand", type_=Integer),
    )
)


class AccountRow(Value, frozen=True):
    """The sums of an account's results. A hand counts once it has ended."""

    account: str
    games: Annotated[int, about("The games that have dealt it a hand.")]
    hands: int
    hands_won: int
    net: Annotated[int, about("It includes `owed`.")]
    owed: Annotated[int, about("What rulings left owed to it, less what they left it owing.")]


class AccountHand(Value, frozen=True):
    game: str
    hand: int
    ended_at: str
    player: str
    net: int
    won: bool


class AccountList:
    def __init__(self, database: Database) -> None:
        self.database, self._cipher = database, database.account_cipher

    def best(
        self, host: str, limit: int, after: tuple[int, bytes] | None, **filters: Any
    ) -> list[tuple[AccountRow, bytes]]:
        """Accounts by their net in the games that match. Each one's digest breaks ties."""
        given = filter_values(filters)
        statement = _best_matching(frozenset(given), after is not None)
        if after:
            given["after_net"], given["after_digest"] = after
        rows = self.database.read(statement, host=host, limit=limit, **given)
        return [
            (AccountRow(self._account(host, copies), *map(int, sums)), digest)
            for copies, digest, *sums in rows
            if copies  # or the account was unlinked a moment ago
        ]

    def _account(self, host: str, copies: dict[str, str]) -> str:
        """Each of its games holds a copy. It is empty if none that was read is whole."""
        accounts = (read_account(self.database, host, *copy) for copy in copies.items())
        return next(filter(None, accounts), "")

    def hands(
        self, host: str, account: str, limit: int, after: tuple[datetime, str, int] | None
    ) -> list[AccountHand]:
        start = dict(zip(("at", "game", "hand"), after, strict=True)) if after else {}
        statement, digest = _HANDS_AFTER if after else _HANDS, self._cipher.digest(account, host)
        rows = self.database.read(statement, digest=digest, limit=limit, **start)
        return [AccountHand(*row) for row in rows]


@cache
def _best_matching(filters: frozenset[str], after: bool) -> Executable:
    """With no filter it reads the stored totals. With any, it sums the games that match."""
    summed = _SUMMED.where(*[GAME_FILTERS[name] for name in sorted(filters)])
    totals: FromClause = (summed if filters else _STORED).subquery()
    named = seat_accounts.alias("named")
    latest = (
        select(named.c.game, named.c.ciphertext)
        .where(named.c.digest == totals.c.digest)
        .order_by(named.c.created_at.desc())  # so that it is found through the index
        .limit(2)
        .correlate(totals)
        .subquery()
    )
    copies = select(func.json_object_agg(latest.c.game, latest.c.ciphertext))
    start = tuple_(
        bindparam("after_net", type_=Numeric), bindparam("after_digest", type_=LargeBinary)
    )
    return (
        select(copies.scalar_subquery(), *totals.c["digest", *SUMS])
        .where(~is_blank(totals))
        .where(tuple_(totals.c.net, totals.c.digest) < start if after else true())
        .order_by(totals.c.net.desc(), totals.c.digest.desc())
        .limit(bindparam("limit"))
    )
