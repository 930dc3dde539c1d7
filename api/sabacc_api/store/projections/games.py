"""A row for each game, for its host's list of games."""

from collections.abc import Iterator

from sabacc.events.game import GameCreated, GameEnded
from sabacc.events.turns import GamePaused, GameResumed
from sabacc_api.store.changes import Change, Write, insert_row
from sabacc_api.store.projections.base import Append, Projection
from sabacc_api.store.tables import games

_insert = insert_row(games, "host", "created_at", "ruleset", "status", "metadata")
_SAVE = Write(
    _insert.on_conflict_do_update(
        index_elements=[games.c.game], set_={"status": _insert.excluded.status}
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


GAMES = Projection(games, (GameCreated, GamePaused, GameResumed, GameEnded), _changes)
