"""A row for each game, for its host's list of games."""

from collections.abc import Iterator

from sqlalchemy import bindparam, func, select

from sabacc.events.accounts import MetadataSet
from sabacc.events.game import GameCreated, GameEnded
from sabacc.events.turns import GamePaused, GameResumed
from sabacc_api.db.changes import GAME, Change, Write, insert_row
from sabacc_api.db.tables import TIMESTAMP, games
from sabacc_api.log.projection import Append, Projection

# For other projections. The first append cannot see the row that it writes, so `at` stands in.
GAME_CREATED_AT = func.coalesce(
    select(games.c.created_at).where(games.c.game == GAME).scalar_subquery(),
    bindparam("at", type_=TIMESTAMP),
)

_insert = insert_row(games, "host", "created_at", "ruleset", "status", "metadata")
_SAVE = Write(
    _insert.on_conflict_do_update(
        index_elements=[games.c.game],
        set_={name: _insert.excluded[name] for name in ("status", "metadata")},
    )
)


def _changes(append: Append) -> Iterator[Change]:
    table = append.after.table
    yield _SAVE(
        host=table.settings.host,
        created_at=append.at,
        ruleset=table.settings.ruleset,
        status=table.status,
        metadata=table.settings.metadata,
    )


GAMES = Projection(games, (GameCreated, GamePaused, GameResumed, GameEnded, MetadataSet), _changes)
