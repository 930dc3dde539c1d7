"""Folding players' scores into their accounts' totals, after the commit that changed them.

An account plays at many tables, so an append that wrote its totals would wait for other games.
The totals follow the feed instead. A fold adds only what has changed, so repeating one is harmless.
"""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    FromClause,
    Insert,
    Integer,
    any_,
    case,
    false,
    func,
    literal,
    literal_column,
    select,
    true,
    tuple_,
    union_all,
)
from sqlalchemy.dialects.postgresql import array, insert

from sabacc.events.accounts import AccountSet
from sabacc_api.access.players import LINKED, OWED
from sabacc_api.accounts.scores import SCORED, sum_counts
from sabacc_api.accounts.sums import SUMS, AnySelect, by_account, by_game, is_blank
from sabacc_api.db.changes import DIALECT, upsert
from sabacc_api.db.database import Database
from sabacc_api.db.tables import (
    account_totals,
    counted,
    feed_outbox,
    game_standings,
    games,
    kept_games,
    players,
    scores,
    seat_accounts,
)
from sabacc_api.feed.follower import FeedFollower, unread_games
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.games.projections.players import CHANGE_RESULTS

BATCH = 200  # games
FOLLOWER = "account totals"

# Whoever changes `counted` or the totals holds this until it commits.
LOCK = select(func.pg_advisory_xact_lock(int.from_bytes(b"totals")))

Chosen = Callable[[ColumnElement[Any]], ColumnElement[bool]]  # picks games by their ids

_COUNTED_COLUMNS = [each.name for each in counted.c]
_TOTALS_COLUMNS = ["host", "digest", *SUMS, "stats"]


def is_kept(game: ColumnElement[Any]) -> ColumnElement[bool]:
    """Whether the game's rows in `counted` are all that is left of it, and so must stay."""
    return select(kept_games).filter_by(game=game).exists()


_is_kept = is_kept(counted.c.game)


def _linked_players(chosen: Chosen, *, afresh: bool) -> AnySelect:
    """The rows that `counted` should have. Unless `afresh`, it reads only the scores it lacks."""
    leads = players.c.net + OWED == func.max(players.c.net + OWED).over(partition_by=players.c.game)
    stays = (
        select(*players.c["game", "player"], leads.label("leads"))
        .where(chosen(players.c.game), ~is_kept(players.c.game))
        .subquery("stays")
    )
    old = counted.alias("old")
    is_old = false() if afresh else (old.c.game == stays.c.game) & (old.c.player == stays.c.player)
    new = _sums_of_scores(stays, func.coalesce(old.c.through_seq, 0))
    sums = {n: func.coalesce(old.c[n], 0) + func.coalesce(new.c[n], 0) for n in SCORED}
    winners = game_standings.c.winners
    is_first = case((winners.is_(None), stays.c.leads), else_=stays.c.player == any_(winners))
    won = game_standings.c.ended_at.is_not(None) & (sums["dealt"] > 0) & is_first
    values = {
        "game": stays.c.game,
        "player": stays.c.player,
        **{each.name: each for each in games.c["host", "created_at"]},
        **{each.name: each for each in seat_accounts.c["digest", "ciphertext"]},
        **{n: func.greatest(old.c[n], new.c[n]) for n in ("through_seq", "last_at", "best")},
        **{n: func.least(old.c[n], new.c[n]) for n in ("first_at", "worst")},
        **sums,
        "ended_at": game_standings.c.ended_at,
        "games_won": won.cast(Integer),
        "points": literal(0),
        "stats": sum_counts(func.array_append(new.c.stats, old.c.stats)),
    }
    is_linked = (seat_accounts.c.game == stays.c.game) & (seat_accounts.c.holder == stays.c.player)
    return (
        select(*[values[name].label(name) for name in _COUNTED_COLUMNS])
        .join_from(stays, seat_accounts, is_linked)
        .join(games, games.c.game == stays.c.game)
        .join(game_standings, (game_standings.c.game == stays.c.game) & game_standings.c.counts)
        .outerjoin(old, is_old)
        .join(new, true())
    )


def _sums_of_scores(stays: FromClause, after_seq: ColumnElement[int]) -> FromClause:
    of_a_hand = scores.c.hand.is_not(None)
    return (
        select(
            *[func.sum(scores.c[name]).label(name) for name in SCORED],
            func.array_agg(scores.c.stats).label("stats"),
            func.max(scores.c.seq).label("through_seq"),
            func.min(scores.c.at).label("first_at"),
            func.max(scores.c.at).label("last_at"),
            func.max(scores.c.net).filter(of_a_hand).label("best"),
            func.min(scores.c.net).filter(of_a_hand).label("worst"),
        )
        .where(scores.c.game == stays.c.game, scores.c.player == stays.c.player)
        .where(scores.c.seq > after_seq)
        .correlate_except(scores)
        .lateral("new")
    )


def add_to_totals(*game_sums: AnySelect) -> Insert:
    """Adds rows of `by_game` to their accounts' totals. Run DROP_BLANKS after it."""
    rows = by_account(union_all(*game_sums).subquery())
    add = insert(account_totals).from_select(_TOTALS_COLUMNS, rows)
    stats = sum_counts(array([account_totals.c.stats, add.excluded.stats]))
    return add.on_conflict_do_update(
        index_elements=account_totals.primary_key,
        set_={name: account_totals.c[name] + add.excluded[name] for name in SUMS}
        | {"stats": stats},
    )


def fold_statement(chosen: Chosen) -> Insert:
    """Adds to the totals how each of some games differs from when it was counted."""
    now = _linked_players(chosen, afresh=False).cte("now")
    before = select(counted).where(chosen(counted.c.game), ~_is_kept).cte("before")
    changed = select(now).except_(select(before)).subquery()
    saved = upsert(counted, _COUNTED_COLUMNS, select(changed)).cte("saved")
    unlinked = select(*before.c["game", "player"]).except_(select(*now.c["game", "player"]))
    dropped = counted.delete().where(tuple_(*counted.primary_key).in_(unlinked)).cte("dropped")
    return add_to_totals(by_game(now), by_game(before, -1)).add_cte(saved, dropped)


def _one_at_a_time(*statements: ClauseElement) -> str:
    """One transaction in one round trip. Each statement sees what the lock's last holder wrote."""
    options = {"literal_binds": True}
    texts = [
        str(each.compile(dialect=DIALECT, compile_kwargs=options)) for each in (LOCK, *statements)
    ]
    return "; ".join(["SET TRANSACTION ISOLATION LEVEL READ COMMITTED", *texts])


DROP_BLANKS = account_totals.delete().where(is_blank(account_totals))
_BATCH = any_(literal_column("'{GAMES}'::uuid[]"))
_FOLD = _one_at_a_time(fold_statement(lambda game: game == _BATCH), DROP_BLANKS)
_RECOUNT = _one_at_a_time(
    counted.delete().where(~_is_kept),
    account_totals.delete(),
    insert(counted).from_select(_COUNTED_COLUMNS, _linked_players(lambda _: true(), afresh=True)),
    add_to_totals(by_game(counted)),
    DROP_BLANKS,
)


def _differ(stored: AnySelect, right: AnySelect) -> ColumnElement[bool]:
    return stored.except_(right).exists() | right.except_(stored).exists()


_waiting = unread_games(FOLLOWER)
_sums = by_account(by_game(counted).subquery()).subquery()
# A withdrawn hand stays within a player's `best` and `worst`, which only bound a search.
_EXACT = tuple(name for name in _COUNTED_COLUMNS if name not in ("best", "worst"))
_afresh = _linked_players(lambda game: game.not_in(_waiting), afresh=True).subquery()
_ARE_WRONG = select(
    _differ(
        select(*counted.c[_EXACT]).where(counted.c.game.not_in(_waiting), ~_is_kept),
        select(*_afresh.c[_EXACT]),
    )
    | _differ(
        select(*account_totals.c[tuple(_TOTALS_COLUMNS)]), select(_sums).where(~is_blank(_sums))
    )
)
_any_to_count = (
    select(seat_accounts)
    .join(players, LINKED)
    .join(game_standings, (game_standings.c.game == players.c.game) & game_standings.c.counts)
    # The follower has yet to hear of a game in the outbox, and will count it then.
    .where(players.c.game.not_in(select(feed_outbox.c.game)))
)
_ARE_MISSING = select(~select(counted).exists() & _any_to_count.exists())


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
        """Whether the totals differ from the players' scores, apart from games that wait."""
        return bool(self.database.read(_ARE_WRONG)[0][0])

    def recount(self) -> None:
        """Remakes all totals from the players' scores. Games do not wait for it."""
        self.database.run(_RECOUNT, {})

    def count_if_missing(self) -> None:
        """Counts every game if none is counted, which is how an upgrade leaves the totals."""
        if self.database.read(_ARE_MISSING)[0][0]:
            self.recount()
