"""Writes to other tables that are made in the append's own statement.

Each is a Core statement that reads `appended`: a CTE with one row if the events went in, and none
if they lost a race. The builders here add that condition, and take the game from the append.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    Delete,
    FromClause,
    Select,
    Table,
    Update,
    bindparam,
    column,
    func,
    select,
    table,
)
from sqlalchemy.dialects.postgresql import JSONB, Insert, insert
from sqlalchemy.engine import create_engine

from sabacc.model.types import Value
from sabacc_api.db.tables import ID

GAME = bindparam("game", type_=ID)

APPENDED = table("appended")
WAS_APPENDED = select().select_from(APPENDED).exists()
DIALECT = create_engine("postgresql+psycopg://").dialect  # it never connects
_PARAMETER = re.compile(r"%\((?!game\))")  # the start of any placeholder but the game's

DataChange = Insert | Update | Delete


class Write:
    """A statement that is compiled once. Call it with its parameters to get a Change."""

    def __init__(self, statement: DataChange) -> None:
        compiled = statement.compile(dialect=DIALECT, column_keys=[])
        self.sql = str(compiled)
        if f"FROM {APPENDED.name}" not in self.sql:
            raise ValueError("Build a Write with insert_row, insert_rows, update_rows or the like.")
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._adapters: dict[str, Callable[[Any], Any]] = {
            name: adapter
            for name, bind in binds.items()
            if (adapter := bind.type.dialect_impl(DIALECT).bind_processor(DIALECT))
        }

    def __call__(self, **values: Any) -> "Change":
        return Change(self, values)

    def parameters(self, values: dict[str, Any]) -> dict[str, Any]:
        """The values as psycopg takes them, with the statement's own constants."""
        given = self._constants | values
        return given | {name: adapt(given[name]) for name, adapt in self._adapters.items()}


class Change(Value, frozen=True):
    write: Write
    values: dict[str, Any]


def insert_row(target: Table, *columns: str) -> Insert:
    """Inserts one row for the game. Each column named is a parameter."""
    values = [bindparam(name, type_=target.c[name].type) for name in columns]
    row = select(GAME, *values).select_from(APPENDED)
    return insert(target).from_select(["game", *columns], row)


def insert_rows(target: Table, *columns: str) -> Insert:
    """Inserts rows for the game. The parameter `rows` is a list of dicts with these columns."""
    rows = select(GAME, *given_rows(target, *columns).c).where(WAS_APPENDED)
    return insert(target).from_select(["game", *columns], rows)


def given_rows(target: Table, *columns: str) -> FromClause:
    """The parameter `rows`, a list of dicts, as a table with these of the target's columns."""
    return (
        func.jsonb_to_recordset(bindparam("rows", type_=JSONB))
        .table_valued(*[column(name, target.c[name].type) for name in columns])
        .render_derived("given", with_types=True)
    )


def upsert(target: Table, columns: Sequence[str], rows: Select[*tuple[Any, ...]]) -> Insert:
    """Inserts the rows, each in place of any that has its primary key."""
    inserted = insert(target).from_select(columns, rows)
    others = {name: inserted.excluded[name] for name in columns if not target.c[name].primary_key}
    return inserted.on_conflict_do_update(index_elements=target.primary_key, set_=others)


def update_rows(target: Table, *columns: str) -> Update:
    """Updates the game's rows. Each column named is set to the parameter of its name."""
    values = {name: bindparam(name, type_=target.c[name].type) for name in columns}
    return target.update().where(target.c.game == GAME, WAS_APPENDED).values(values)


def delete_rows(target: Table) -> Delete:
    """Deletes the game's rows."""
    return target.delete().where(target.c.game == GAME, WAS_APPENDED)


def with_changes(opening: str, changes: Sequence[Change]) -> tuple[str, dict[str, Any]]:
    """One statement and its parameters, which gives the count of `appended`, and the time.

    `opening` is a WITH clause that defines `appended`. The caller adds the parameter `game`.
    No change sees another's rows, and two must not touch the same row.
    """
    parameters = {
        f"change_{n}_{name}": value
        for n, change in enumerate(changes)
        for name, value in change.write.parameters(change.values).items()
    }
    return _statement(opening, *[change.write for change in changes]), parameters


@cache
def _statement(opening: str, *writes: Write) -> str:
    clauses = "".join(
        f", change_{n} AS ({_PARAMETER.sub(f'%(change_{n}_', write.sql)})"
        for n, write in enumerate(writes)
    )
    return f"{opening}{clauses} SELECT count(*), now() FROM appended"
