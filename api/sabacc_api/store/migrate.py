"""Bringing a database up to this release's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DuplicateTable
from sqlalchemy import Connection, column, exc, func, select, table

from sabacc_api.settings import SetupError
from sabacc_api.store.database import Database

_MIGRATION_LOCK = int.from_bytes(b"sabacc")

_OWN_SCHEMA = (
    "give Sabacc a database of its own, or a schema: "
    "add ?options=-csearch_path%3DSCHEMA to SABACC_DATABASE_URL."
)

# The schema that already holds this service's tables is known by the function that guards the log.
_functions = table("pg_proc", column("oid"), column("pronamespace"))
_schemas = table("pg_namespace", column("oid"), column("nspname"))
_SCHEMA = select(
    func.coalesce(
        select(_schemas.c.nspname)
        .join_from(_schemas, _functions, _functions.c.pronamespace == _schemas.c.oid)
        .where(_functions.c.oid == func.to_regprocedure("refuse_to_change_events()"))
        .scalar_subquery(),
        func.current_schema(),
    )
)


def migrate(database: Database) -> None:
    with migration_lock(database) as connection:
        upgrade(connection, "head")


@contextmanager
def migration_lock(database: Database) -> Iterator[Connection]:
    """A transaction in which no other process migrates, so nodes can start together."""
    with database.transaction() as connection:
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
        if encoding != "UTF8":
            raise SetupError(f"The database's encoding must be UTF8, not {encoding}.")
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        use_own_schema(connection)
        yield connection


def use_own_schema(connection: Connection) -> None:
    """Hides other schemas until the transaction ends, and with them other programs' tables."""
    schema = connection.scalar(_SCHEMA)
    if schema is None:
        path = connection.scalar(select(func.current_setting("search_path")))
        raise SetupError(
            f"No schema on the search path ({path}) exists for this user. "
            "Make one with CREATE SCHEMA, or grant USAGE and CREATE on it."
        )
    connection.execute(select(func.set_config("search_path", func.quote_ident(schema), True)))


def upgrade(connection: Connection, revision: str) -> None:
    revision_of(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_migrations()).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except exc.ProgrammingError as error:
        if not isinstance(error.orig, DuplicateTable):
            raise
        clash = error.orig.diag.message_primary
        raise SetupError(
            f"The database belongs to another program: {clash}. So {_OWN_SCHEMA}"
        ) from None


def revision_of(connection: Connection) -> str | None:
    """The schema's revision, or None if there is none yet. Refuses an unknown revision."""
    found = MigrationContext.configure(connection).get_current_heads()
    if strange := set(found) - known_revisions():
        raise SetupError(
            "The database belongs to a newer release or another program: "
            f"its schema is {min(strange)!r}. If it is another program's, {_OWN_SCHEMA}"
        )
    return found[0] if found else None


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory(_migrations()).walk_revisions()}


def _migrations() -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
