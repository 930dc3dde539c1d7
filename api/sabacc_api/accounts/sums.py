"""Adding up players' results into accounts' sums, for the stored totals and for a filtered read."""

from typing import Any

from sqlalchemy import ColumnElement, FromClause, Integer, Select, func, literal, select

from sabacc_api.accounts.scores import sum_counts

SUMS = ("games", "hands", "hands_won", "net", "owed", "games_won", "points")

AnySelect = Select[*tuple[Any, ...]]


def by_game(parts: FromClause, sign: int = 1, *, stats: bool = True) -> AnySelect:
    """Each account's SUMS in each game, from rows like those of `counted`.

    An account may have several stays in a game, which still counts once.
    """
    sums: dict[str, ColumnElement[Any]] = {
        "games": (func.sum(parts.c.dealt) > 0).cast(Integer),
        "games_won": func.max(parts.c.games_won),
    }
    columns = [
        ((sums[name] if name in sums else func.sum(parts.c[name])) * sign).label(name)
        for name in SUMS
    ]
    return (
        select(parts.c.host, parts.c.digest, *columns)
        .add_columns(*_summed_stats(parts, sign) if stats else ())
        .group_by(*parts.c["host", "digest", "game"])
    )


def by_account(games: FromClause) -> AnySelect:
    """Each account's SUMS, from the rows of `by_game`."""
    return (
        select(games.c.host, games.c.digest, *[func.sum(games.c[n]).label(n) for n in SUMS])
        .add_columns(*_summed_stats(games, 1) if "stats" in games.c else ())
        .group_by(games.c.host, games.c.digest)
    )


def is_blank(totals: FromClause) -> ColumnElement[bool]:
    """An account with no game can still have a share of a starting pot, or a ruling's chips."""
    return (totals.c.games == 0) & (totals.c.net == 0) & (totals.c.owed == 0)


def _summed_stats(rows: FromClause, sign: int) -> list[ColumnElement[Any]]:
    return [sum_counts(func.array_agg(rows.c.stats), literal(sign)).label("stats")]
