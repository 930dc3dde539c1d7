"""Folding players' sums into their accounts' totals, after the commit that changed them.

An account plays at many tables, so an append that wrote its totals would wait for other games.
The totals follow the feed instead. A fold adds only what has changed, so repeating one is harmless.
"""

from typing import Any
from uuid import UUID

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    FromClause,
    Select,
    any_,
    func,
    literal_column,
    select,
    tuple_,
    union_all,
)
from sqlalchemy.dialects.postgresql import insert

from sabacc.events.accounts import AccountSet
from sabacc_api.access.players import LINKED, OWED
from sabacc_api.db.changes import DIALECT, upsert
from sabacc_api.db.database import Database
from sabacc_api.db.tables import account_totals, counted, games, players, seat_accounts
from sabacc_api.feed.follower import FeedFollower, unread_games
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.games.projections.players import CHANGE_RESULTS

BATCH = 200  # games
FOLLOWER = "account totals"
SUMS = ("games", "hands", "hands_won", "net", "owed")

_LOCK = select(func.pg_advisory_xact_lock(int.from_bytes(b"totals")))

LINKED_PLAYERS = seat_accounts.join(players, LINKED).join(
    games, games.c.game == seat_accounts.c.game
)

# SUMS, over any group of LINKED_PLAYERS. A game counts once it has dealt the account a hand.
SUMS_OF_PLAYERS = (
    func.count(players.c.game.distinct()).filter(players.c.last_hand > 0).label("games"),
    func.sum(players.c.hands).label("hands"),
    func.sum(players.c.hands_won).label("hands_won"),
    (func.sum(players.c.net) + func.sum(OWED)).label("net"),
    func.sum(OWED).label("owed"),
)

# Each account's sums in each game, as they are now.
_BY_GAME = (
    select(seat_accounts.c.game, seat_accounts.c.digest, games.c.host, *SUMS_OF_PLAYERS)
    .select_from(LINKED_PLAYERS)
    .group_by(seat_accounts.c.game, seat_accounts.c.digest, games.c.host)
)
_COUNTED_COLUMNS = ["game", "digest", "host", *SUMS]
_TOTALS_COLUMNS = ["host", "digest", *SUMS]


def is_blank(totals: FromClause) -> ColumnElement[bool]:
    """An account with no game can still have a share of a starting pot, or a ruling's chips."""
    return (totals.c.games == 0) & (totals.c.net == 0) & (totals.c.owed == 0)


def _signed(rows: FromClause, sign: int) -> Select[tuple[object, ...]]:
    sums = [(rows.c[name] * sign).label(name) for name in SUMS]
    return select(rows.c.host, rows.c.digest, *sums)


def _by_account(rows: FromClause) -> Select[tuple[object, ...]]:
    sums = [func.sum(rows.c[name]).label(name) for name in SUMS]
    return select(rows.c.host, rows.c.digest, *sums).group_by(rows.c.host, rows.c.digest)


def _fold() -> ClauseElement:
    """Adds to the totals how each of some games differs from when it was counted."""
    in_batch = any_(literal_column("'{GAMES}'::uuid[]"))
    now = _BY_GAME.where(seat_accounts.c.game == in_batch).cte("now")
    before = select(counted).where(counted.c.game == in_batch).cte("before")
    saved = upsert(counted, _COUNTED_COLUMNS, select(now)).cte("saved")
    still_linked = tuple_(*counted.c["game", "digest"]).in_(select(now.c.game, now.c.digest))
    dropped = counted.delete().where(counted.c.game == in_batch, ~still_linked).cte("dropped")
    differences = union_all(_signed(now, 1), _signed(before, -1)).subquery()
    add = insert(account_totals).from_select(_TOTALS_COLUMNS, _by_account(differences))
    return add.on_conflict_do_update(
        index_elements=account_totals.primary_key,
        set_={name: account_totals.c[name] + add.excluded[name] for name in SUMS},
    ).add_cte(saved, dropped)


def _one_at_a_time(*statements: ClauseElement) -> str:
    """One transaction in one round trip. Each statement sees what the lock's last holder wrote."""
    options = {"literal_binds": True}
    texts = [
        str(each.compile(dialect=DIALECT, compile_kwargs=options)) for each in (_LOCK, *statements)
    ]
    return "; ".join(["SET TRANSACTION ISOLATION LEVEL READ COMMITTED", *texts])


_DROP_BLANKS = account_totals.delete().where(is_blank(account_totals))
_FOLD = _one_at_a_time(_fold(), _DROP_BLANKS)
_RECOUNT = _one_at_a_time(
    counted.delete(),
    account_totals.delete(),
    insert(counted).from_select(_COUNTED_COLUMNS, _BY_GAME),
    insert(account_totals).from_select(
        _TOTALS_COLUMNS, _by_account(_signed(counted, 1).subquery())
    ),
    _DROP_BLANKS,
)


def _differ(
    stored: Select[*tuple[Any, ...]], right: Select[*tuple[Any, ...]]
) -> ColumnElement[bool]:
    return stored.except_(right).exists() | right.except_(stored).exists()


_waiting = unread_games(FOLLOWER)
_sums = _by_account(_signed(counted, 1).subquery()).subquery()
_ARE_WRONG = select(
    _differ(
        select(*counted.c[tuple(_COUNTED_COLUMNS)]).where(counted.c.game.not_in(_waiting)),
        _BY_GAME.where(seat_accounts.c.game.not_in(_waiting)),
    )
    | _differ(
        select(*account_totals.c[tuple(_TOTALS_COLUMNS)]), select(_sums).where(~is_blank(_sums))
    )
)


class AccountTotals:
    def __init__(self, database: Database, sequencer: Sequencer) -> None:
        self.database = database
        follows = (AccountSet, *CHANGE_RESULTS)
        self.catch_up = FeedFollower(database, sequencer, FOLLOWER, follows, self.fold).catch_up

    def fold(self, changed: list[str]) -> None:
        """Brings these games' part in the totals up to date."""
        for start in range(0, len(changed), BATCH):
            # Several statements that are sent as one cannot have parameters.
            ids = ",".join(UUID(game).hex for game in changed[start : start + BATCH])
            self.database.run(_FOLD.replace("GAMES", ids), {})

    def are_wrong(self) -> bool:
        """Whether the totals differ from the players' sums, apart from games that wait."""
        return bool(self.database.read(_ARE_WRONG)[0][0])

    def recount(self) -> None:
        """Remakes all totals from the players' sums. Games do not wait for it."""
        self.database.run(_RECOUNT, {})
