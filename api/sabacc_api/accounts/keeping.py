"""Results that no game's log stands behind: those of pruned games, and of tournaments.

Each function works within its caller's transaction, and holds the totals' lock until that ends.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, any_, bindparam, func, insert, select
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.model.types import Value
from sabacc_api.accounts.scores import SCORED
from sabacc_api.accounts.sums import by_game
from sabacc_api.accounts.totals import DROP_BLANKS, LOCK, add_to_totals, fold_statement, is_kept
from sabacc_api.damage import Damaged
from sabacc_api.db.tables import (
    ID,
    KEPT_BY_PRUNING,
    counted,
    game_standings,
    games,
    kept_games,
    kept_scores,
    scores,
)

KEPT_COLUMNS = ("at", *SCORED, "stats")  # of each score
_SEQS_IN_A_PART = 50_000


class KeptGame(Value, frozen=True, kw_only=True):
    """What the leaderboard's filters go by."""

    game: str
    host: str
    created_at: datetime
    ruleset: str
    metadata: dict[str, str]


class Finish(Value, frozen=True):
    """How one of a tournament's entrants did. `player` tells it from the others."""

    player: str
    digest: bytes
    ciphertext: str
    place: int
    points: int

    @property
    def games_won(self) -> int:
        return int(self.place == 1)


def _chosen(game: ColumnElement[Any]) -> ColumnElement[bool]:
    return game == any_(bindparam("ids", type_=ARRAY(ID)))


_its_rows = select(counted).where(_chosen(counted.c.game)).subquery()
_ADD, _SUBTRACT = (add_to_totals(by_game(_its_rows, sign)) for sign in (1, -1))
_REMOVE = [_SUBTRACT, *[each.delete().where(_chosen(each.c.game)) for each in KEPT_BY_PRUNING]]

_UNSCORED = select(games.c.game).where(
    _chosen(games.c.game), ~select(game_standings).filter_by(game=games.c.game).exists()
)
_is_new = ~is_kept(counted.c.game)
_part = (scores.c.seq // _SEQS_IN_A_PART).label("part")
_score = func.jsonb_build_object(*[part for n in KEPT_COLUMNS for part in (n, scores.c[n])])
_KEEP = [
    fold_statement(_chosen),
    insert(kept_scores).from_select(
        ["game", "player", "host", "digest", "part", "scores"],
        select(*counted.c["game", "player", "host", "digest"], _part, func.jsonb_agg(_score))
        .join(scores, (scores.c.game == counted.c.game) & (scores.c.player == counted.c.player))
        .where(_chosen(counted.c.game), _is_new)
        .group_by(*counted.primary_key, _part),
    ),
    insert(kept_games).from_select(
        KeptGame.__struct_fields__,
        select(*games.c[KeptGame.__struct_fields__]).where(
            games.c.game.in_(select(counted.c.game).where(_chosen(counted.c.game), _is_new))
        ),
    ),
]


def release_results(connection: Connection, ids: Sequence[str], *, keep: bool) -> None:
    """Keeps the results of games that are being deleted, or takes them out of the totals.

    Call it before the games' derived rows are deleted.
    """
    given = {"ids": list(ids)}
    if keep and (unscored := connection.scalar(_UNSCORED, given)):
        raise Damaged.derived(unscored, game_standings.name)
    for statement in (LOCK, *(_KEEP if keep else _REMOVE), DROP_BLANKS):
        connection.execute(statement, given if statement is not DROP_BLANKS else {})


def record_tournament(
    connection: Connection, tournament: KeptGame, ended_at: datetime, finishes: Sequence[Finish]
) -> None:
    """Counts an ended tournament as one game, in place of whatever was counted for it before."""
    release_results(connection, [tournament.game], keep=False)
    if not finishes:
        return
    connection.execute(insert(kept_games), asdict(tournament))
    shared = {
        **{name: getattr(tournament, name) for name in ("game", "host", "created_at")},
        **dict.fromkeys(("first_at", "last_at", "ended_at"), ended_at),
        **dict.fromkeys(SCORED, 0),
        "dealt": 1,
        "stats": {},
    }
    rows = [
        shared
        | {"player": each.player, "digest": each.digest, "ciphertext": each.ciphertext}
        | {"games_won": each.games_won, "points": each.points}
        for each in finishes
    ]
    connection.execute(insert(counted), rows)
    connection.execute(_ADD, {"ids": [tournament.game]})
