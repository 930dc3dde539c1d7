"""One game's rows in the derived tables, as values that can be compared and written back."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    Text,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy import column as named_column
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, insert

from sabacc_api.db.changes import GAME
from sabacc_api.db.database import Database
from sabacc_api.db.tables import events
from sabacc_api.log.projection import Projection

Rows = dict[Table, set[str]]  # each as JSON, without its game or any column that is not derived

_GIVEN = bindparam("rows", type_=ARRAY(Text))


def read(
    connection: Connection, game: str, projections: Sequence[Projection]
) -> tuple[int | None, Rows]:
    """The game's last seq and each table's rows, all as of one moment."""
    last_seq, *found = connection.execute(_query(*projections), {"game": game}).one()
    rows = zip(projections, found, strict=True)
    return last_seq, {each.table: set(texts or ()) for each, texts in rows}


def delete(database: Database, game: str, projection: Projection, rows: set[str]) -> None:
    """Leaves alone a row that an append has changed since it was read."""
    if rows:
        table = projection.table
        unchanged = _as_json(projection).in_(select(func.unnest(_GIVEN)))
        statement = table.delete().where(table.c.game == GAME, unchanged)
        database.run(statement, {"game": game, "rows": list(rows)})


def add(database: Database, game: str, projection: Projection, rows: set[str]) -> None:
    """Leaves out a row whose key an append has taken."""
    if rows:
        statement = _insert(projection.table, projection.not_derived)
        database.run(statement, {"game": game, "json": f"[{','.join(rows)}]"})


@cache
def _query(*projections: Projection) -> Executable:
    last_seq = select(func.max(events.c.seq)).where(events.c.game == GAME)
    tables = [
        select(func.array_agg(_as_json(each))).where(each.table.c.game == GAME)
        for each in projections
    ]
    return select(*[each.scalar_subquery() for each in (last_seq, *tables)])


def _as_json(projection: Projection) -> ColumnElement[str]:
    table = projection.table
    pairs = [
        part for c in _derived(table, projection.not_derived) for part in (cast(c.name, Text), c)
    ]
    return cast(func.jsonb_build_object(*pairs), Text)


@cache
def _insert(table: Table, not_derived: tuple[str, ...]) -> Executable:
    columns = _derived(table, not_derived)
    given = (
        func.jsonb_to_recordset(cast(bindparam("json", type_=Text), JSONB))
        .table_valued(*[named_column(each.name, each.type) for each in columns])
        .render_derived("given", with_types=True)
    )
    rows = select(GAME, *given.c)
    return insert(table).from_select([table.c.game, *columns], rows).on_conflict_do_nothing()


def _derived(table: Table, not_derived: tuple[str, ...]) -> list[Any]:
    return [each for each in table.c if each.name not in ("game", *not_derived)]
