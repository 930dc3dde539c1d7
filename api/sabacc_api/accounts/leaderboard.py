"""A host's accounts in order, and one account's sums.

With no filter these read the stored totals. With any, they add up the games that match.
"""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    FromClause,
    LargeBinary,
    Numeric,
    bindparam,
    column,
    func,
    literal,
    select,
    true,
    tuple_,
    union_all,
)
from sqlalchemy.sql.util import ClauseAdapter

from sabacc.hand_counts import Stats, stats_from
from sabacc.model.types import Value, about
from sabacc_api.accounts.identities import Identities
from sabacc_api.accounts.keeping import KEPT_COLUMNS, KeptGame
from sabacc_api.accounts.scores import SCORED
from sabacc_api.accounts.sums import SUMS, AnySelect, by_account, by_game, is_blank
from sabacc_api.db.database import Database
from sabacc_api.db.tables import (
    TIMESTAMP,
    account_totals,
    counted,
    game_standings,
    games,
    kept_games,
    kept_scores,
    scores,
    seat_accounts,
)
from sabacc_api.games.game_list import GAME_FILTERS, filter_values

Place = tuple[int, bytes]  # an account's value in the column sorted by, and its digest

_ALL_TIME = {
    "played_after": datetime.min.replace(tzinfo=UTC),
    "played_before": datetime.max.replace(tzinfo=UTC),
}
_from, _until = (bindparam(name, type_=TIMESTAMP) for name in _ALL_TIME)
_digest = bindparam("digest", type_=LargeBinary)
_value = bindparam("value", type_=Numeric)


class AccountRow(Value, frozen=True):
    """The sums of an account's results. A hand counts once it has ended."""

    account: str
    games: Annotated[int, about("The games that have dealt it a hand, and its tournaments.")]
    hands: int
    hands_won: int
    net: Annotated[int, about("It includes `owed`, and no tournament's chips.")]
    owed: Annotated[int, about("What rulings left owed to it, less what they left it owing.")]
    rank: Annotated[
        int | None, about("By `sort`, as in 1, 2, 2, 4. Null if the leaderboard leaves it out.")
    ]
    name: Annotated[str | None, about("The name of its latest seat, if it was given one.")]
    games_won: Annotated[int, about("Its first places in ended games, shared ones included.")]
    points: Annotated[int, about("What its places in tournaments earned.")]


class AccountPage(AccountRow, frozen=True):
    """An account's row of the leaderboard, with its chips in play and its statistics."""

    at_tables: Annotated[
        int,
        about(
            "Its chips in games that have not ended, with those staked in a hand and those that "
            "wait to be added. A tournament's chips are left out."
        ),
    ]
    stats: Stats


class Leaderboard:
    def __init__(self, database: Database, identities: Identities) -> None:
        self._database, self._identities = database, identities

    def page(
        self, host: str, sort: str, limit: int, after: Place | None, **filters: Any
    ) -> tuple[list[AccountRow], Place | None]:
        """The rows, and where the next page starts if there is one. Digests break ties."""
        names, given = _parameters(host, filters)
        start = {"value": after[0], "digest": after[1]} if after else {}
        statement = _page(names, sort, after is not None)
        found = self._database.read(statement, limit=limit + 1, **given, **start)
        rows = [row._mapping for row in found[:limit]]
        places = [(int(row[sort]), row["digest"]) for row in rows]
        better, earlier = self._ahead(places[0], sort, names, given) if after and rows else (0, 0)
        ranks = {places[0][0]: better + 1} if rows else {}
        for number, (value, _) in enumerate(places, earlier + 1):
            ranks.setdefault(value, number)
        people = self._identities.of(host, [digest for _, digest in places])
        page = [
            AccountRow(account=person.account, name=person.name, rank=ranks[value], **_sums(row))
            for row, (value, digest) in zip(rows, places, strict=True)
            if (person := people.get(digest))  # or the account was unlinked a moment ago
        ]
        return page, places[-1] if len(found) > limit else None

    def account(self, host: str, account: str, sort: str, **filters: Any) -> AccountPage | None:
        """None if no seat has or had this account."""
        names, given = _parameters(host, filters)
        digest = self._identities.digest(host, account)
        [found] = self._database.read(_account(names - {"min_games"}), digest=digest, **given)
        row, person = found._mapping, self._identities.of(host, [digest]).get(digest)
        if person is None and not row["is_seated"]:
            return None
        sums = _sums(row)
        is_listed = row["is_listed"] and sums["games"] >= given.get("min_games", 0)
        rank = self._ahead((sums[sort], digest), sort, names, given)[0] + 1 if is_listed else None
        return AccountPage(
            account=account,
            name=person.name if person else None,
            rank=rank,
            at_tables=int(row["at_tables"] or 0),
            stats=stats_from(sums["hands"], row["stats"] or {}),
            **sums,
        )

    def _ahead(
        self, place: Place, sort: str, names: frozenset[str], given: dict[str, Any]
    ) -> tuple[int, int]:
        """How many accounts did better, and how many are listed earlier, which counts ties."""
        value, digest = place
        [row] = self._database.read(_ahead(names, sort), value=value, digest=digest, **given)
        return row.better, row.earlier


def _parameters(host: str, filters: dict[str, Any]) -> tuple[frozenset[str], dict[str, Any]]:
    given = filter_values(filters)
    return frozenset(given), {**_ALL_TIME, **given, "host": host}


def _sums(row: Any) -> dict[str, Any]:
    return {name: int(row[name] or 0) for name in SUMS}


@cache
def _page(filters: frozenset[str], sort: str, after: bool) -> Executable:
    listed = _listed(filters)
    order = listed.c[sort, "digest"]
    return (
        select(*listed.c["digest", *SUMS])
        .where(tuple_(*order) < tuple_(_value, _digest) if after else true())
        .order_by(*[each.desc() for each in order])
        .limit(bindparam("limit"))
    )


@cache
def _ahead(filters: frozenset[str], sort: str) -> Executable:
    listed = _listed(filters)
    return select(
        func.count().filter(listed.c[sort] > _value).label("better"), func.count().label("earlier")
    ).where(tuple_(*listed.c[sort, "digest"]) > tuple_(_value, _digest))


@cache
def _account(filters: frozenset[str]) -> Executable:
    totals = _totals(filters, of_one=True)
    chips = game_standings.c.chips[seat_accounts.c.holder].astext.cast(BigInteger)
    is_seated = seat_accounts.c.digest == _digest, seat_accounts.c.playing
    at_tables = (
        select(func.sum(chips).label("at_tables"))
        .join_from(seat_accounts, game_standings, game_standings.c.game == seat_accounts.c.game)
        .join(games, games.c.game == seat_accounts.c.game)
        .where(*is_seated, game_standings.c.counts, *_game_filters(filters))
        .subquery()
    )
    return select(
        *totals.c[*SUMS, "stats"],
        (~is_blank(totals)).label("is_listed"),
        at_tables.c.at_tables,
        select(seat_accounts).where(*is_seated).exists().label("is_seated"),
    ).outerjoin_from(at_tables, totals, true())


def _listed(filters: frozenset[str]) -> FromClause:
    totals = _totals(filters - {"min_games"}, of_one=False)
    enough = totals.c.games >= bindparam("min_games") if "min_games" in filters else true()
    return select(totals).where(~is_blank(totals), enough).subquery()


def _totals(filters: frozenset[str], *, of_one: bool) -> FromClause:
    """The sums of each of the host's accounts, or those of one account with its statistics."""
    table = counted if filters else account_totals
    rows = select(table).where(table.c.digest == _digest if of_one else true())
    if not filters:
        return rows.where(table.c.host == bindparam("host")).subquery()
    stays = rows.where(counted.c.game.in_(_matching_games(filters)))
    parts = _in_season(stays) if filters & _ALL_TIME.keys() else stays.subquery()
    return by_account(by_game(parts, stats=of_one).subquery()).subquery()


def _game_filters(filters: frozenset[str]) -> list[ColumnElement[bool]]:
    return [GAME_FILTERS[name] for name in sorted(filters & GAME_FILTERS.keys())]


def _matching_games(filters: frozenset[str]) -> AnySelect:
    names = KeptGame.__struct_fields__
    every = union_all(select(*games.c[names]), select(*kept_games.c[names])).subquery()
    conditions = [games.c.host == bindparam("host"), *_game_filters(filters)]
    return select(every.c.game).where(*map(ClauseAdapter(every).traverse, conditions))


def _in_season(matching: AnySelect) -> FromClause:
    """The parts of these rows of `counted` that fall in the season.

    Only a stay that crosses one of the season's ends has its scores read.
    """
    stays = matching.cte("stays")
    is_inside = _is_within(stays.c.first_at) & _is_within(stays.c.last_at)
    crosses = ~is_inside & (stays.c.first_at < _until) & (stays.c.last_at >= _from)
    kept = (
        func.jsonb_to_recordset(kept_scores.c.scores)
        .table_valued(*[column(name, scores.c[name].type) for name in KEPT_COLUMNS])
        .render_derived("kept", with_types=True)
    )

    def part(source: FromClause, **others: ColumnElement[Any]) -> AnySelect:
        sums: dict[str, ColumnElement[Any]] = dict.fromkeys(("games_won", "points"), literal(0))
        sums |= {name: source.c[name] for name in (*SCORED, "stats")} | others
        return select(*stays.c["host", "digest", "game"], *[v.label(n) for n, v in sums.items()])

    def its_own(table: FromClause) -> ColumnElement[bool]:
        return (table.c.game == stays.c.game) & (table.c.player == stays.c.player)

    ending: dict[str, Any] = dict.fromkeys(SCORED, literal(0))
    ending |= {"dealt": stays.c.games_won, "games_won": stays.c.games_won, "points": stays.c.points}
    ending |= {"stats": func.jsonb_build_object()}
    return union_all(
        part(stays).where(is_inside),
        part(scores).where(crosses, its_own(scores), _is_within(scores.c.at)),
        part(kept)
        .select_from(stays.join(kept_scores, its_own(kept_scores)).join(kept, true()))
        .where(crosses, _is_within(kept.c.at)),
        part(stays, **ending).where(_is_within(stays.c.ended_at)),
    ).subquery()


def _is_within(instant: ColumnElement[Any]) -> ColumnElement[bool]:
    return (instant >= _from) & (instant < _until)
