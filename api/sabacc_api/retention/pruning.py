"""Moving what ended long ago out of the database, and into files."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Protocol

from sqlalchemy import Table, select

from sabacc.play.command import HOST
from sabacc_api.access.tokens import Caller
from sabacc_api.audits.service import Audits
from sabacc_api.db.database import Database
from sabacc_api.db.tables import games
from sabacc_api.games.service import Games
from sabacc_api.history.reading import Readers
from sabacc_api.log.appender import MOST_RACES
from sabacc_api.problems import Problem
from sabacc_api.retention.archive_files import Archive, check_game, save
from sabacc_api.retention.deletion import Deletion
from sabacc_api.retention.service import deletable_end


class Prunable(Protocol):
    """A kind of thing that is pruned whole, such as a game."""

    table: Table  # derived, with a row for each, which will do to find those that may be due

    def archive(self, stream: str, before: datetime) -> Archive | None:
        """None if its log says that it is not due. Raises a `conflict` if it is, but must stay."""


class PrunableGames:
    table = games

    def __init__(self, games: Games, readers: Readers, audits: Audits) -> None:
        self._games, self._readers, self._audits = games, readers, audits

    def archive(self, stream: str, before: datetime) -> Archive | None:
        state = self._games.state(stream)
        settings, latest = state.table.settings, self._games.log.up_to(stream, state.seq)
        ended_at = next((entry["at"] for entry in latest if entry["type"] == "game_ended"), None)
        if settings.tournament or not ended_at or datetime.fromisoformat(ended_at) >= before:
            return None
        reader = self._readers.of(stream, Caller(HOST, settings.host))
        end = deletable_end(reader)
        check = partial(check_game, self._games.signing_keys.public(), end.receipt)
        return Archive([end], partial(self._audits.export, reader, None), check)


class Pruning:
    def __init__(self, database: Database, deletion: Deletion, kinds: list[Prunable]) -> None:
        self._database, self._deletion, self.kinds = database, deletion, kinds

    def candidates(self, before: datetime) -> Iterator[tuple[Prunable, str]]:
        for kind in self.kinds:
            row = kind.table.c
            ended = select(row.game).where(row.status == "ended", row.created_at < before)
            for (stream,) in self._database.read(ended.order_by(row.created_at)):
                yield kind, stream

    def prune(self, kind: Prunable, stream: str, before: datetime, folder: Path) -> bool:
        """Returns whether it was due. One that changes after it is saved is saved again."""
        for _ in range(MOST_RACES):
            if not (archive := kind.archive(stream, before)):
                return False
            save(archive, folder)
            if self._deletion.delete(archive.ends, keep_results=True):
                return True
        raise Problem("conflict", "It keeps changing.")
