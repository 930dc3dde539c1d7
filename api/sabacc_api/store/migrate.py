"""Bringing a database up to this release's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DuplicateTable
from sqlalchemy import Connection, exc, func, select

from sabacc_api.settings import SetupError
from sabacc_api.store.database import Database

_MIGRATION_LOCK = int.from_bytes(b"sabacc")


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
        yield connection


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
        raise SetupError(f"The database belongs to another program: {clash}.") from None


def revision_of(connection: Connection) -> str | None:
    """The schema's revision, or None if there is none yet. Refuses an unknown revision."""
    found = MigrationContext.configure(connection).get_current_heads()
    if strange := set(found) - known_revisions():
        raise SetupError(
            "The database belongs to a newer release or another program: "
            f"its schema is {min(strange)!r}."
        )
    return found[0] if found else None


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory(_migrations()).walk_revisions()}


def _migrations() -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
