"""A host's list of tournaments, newest first."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import ColumnElement, literal, select, tuple_

from sabacc.model import timestamps
from sabacc.model.types import RuleSetId, Value, about
from sabacc.rulesets import find_ruleset
from sabacc.tournament.state import Status
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, TIMESTAMP, tournaments
from sabacc_api.games.game_list import as_text
from sabacc_api.problems import bad_cursor

_CURSOR = re.compile(r"([0-9]{1,14})_([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")

_order = tournaments.c["created_at", "game"]
_ROWS = select(
    *tournaments.c["game", "name", "ruleset", "status", "round", "entrants"],
    as_text(tournaments.c.created_at),
    tournaments.c.metadata,
).order_by(*[column.desc() for column in _order])
_FILTERS: dict[str, Callable[[Any], ColumnElement[bool]]] = {
    "status": tournaments.c.status.__eq__,
    "ruleset": lambda given: tournaments.c.ruleset == find_ruleset(given).id,
    "created_after": tournaments.c.created_at.__ge__,
    "created_before": tournaments.c.created_at.__lt__,
    "metadata": tournaments.c.metadata.contains,
}


class TournamentRow(Value, frozen=True):
    id: str
    name: str | None
    ruleset: RuleSetId
    status: Status
    round: int
    entrants: Annotated[int, about("How many have entered.")]
    created_at: str
    metadata: dict[str, str]


class TournamentsPage(Value, frozen=True):
    """Newest first. For more, pass `next` as `after`; it is null on the last page."""

    tournaments: list[TournamentRow]
    next: str | None


class TournamentList:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self, host: str, limit: int, after: str | None = None, **filters: Any
    ) -> TournamentsPage:
        wanted = _ROWS.where(
            tournaments.c.host == host, *[_FILTERS[n](v) for n, v in filters.items()]
        )
        if after is not None:
            if not (cursor := _CURSOR.fullmatch(after)):
                raise bad_cursor()
            at = datetime.fromisoformat(timestamps.to_text(int(cursor[1])))
            wanted = wanted.where(
                tuple_(*_order) < tuple_(literal(at, TIMESTAMP), literal(cursor[2], ID))
            )
        rows = [TournamentRow(*row) for row in self._database.read(wanted.limit(limit + 1))]
        if len(rows) <= limit:
            return TournamentsPage(rows, None)
        last = rows[limit - 1]
        return TournamentsPage(rows[:limit], f"{timestamps.from_text(last.created_at)}_{last.id}")
