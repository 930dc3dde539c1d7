"""Bringing a database up to this release's schema."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DuplicateTable
from sqlalchemy import Connection, exc, func, select

from sabacc_api.db.database import Database
from sabacc_api.db.pulse import BETWEEN_BEATS, OUTAGE
from sabacc_api.db.schema import OWN_REVISION, OWN_SCHEMA, migrations_folder
from sabacc_api.db.tables import pulse, signing_keys
from sabacc_api.settings import SetupError

_MIGRATION_LOCK = int.from_bytes(b"sabacc")

_KEEP_APART = (
    "give Sabacc a database of its own, or a schema: "
    "add ?options=-csearch_path%3DSCHEMA to SABACC_DATABASE_URL."
)

_SCHEMA = select(func.coalesce(OWN_SCHEMA.scalar_subquery(), func.current_schema()))
# Every release has kept the pulse in these columns.
_LAST_BEAT = select(pulse.c.beat_at).where(pulse.c.beat_at > func.clock_timestamp() - 2 * OUTAGE)


def migrate(database: Database, if_new: Callable[[], None]) -> None:
    """`if_new` may refuse a database that has no signing key yet, which is then left as it was."""
    with migration_lock(database) as connection:
        require_migratable(connection)
        upgrade(connection, "head")
        if not connection.scalar(select(select(signing_keys).exists())):
            if_new()


def stored_revision(database: Database) -> str | None:
    with database.transaction() as connection:
        use_own_schema(connection)
        return revision_of(connection)


def require_migratable(connection: Connection) -> None:
    """Refuses another program's database, and an older one that a node is serving."""
    if revision_of(connection) not in (None, OWN_REVISION):
        require_no_node(connection)


def require_no_node(connection: Connection) -> None:
    """Refuses if the pulse is beating. If it has only just stopped, this waits up to 3 seconds."""
    first = latest = connection.scalar(_LAST_BEAT)
    give_up = time.monotonic() + 2 * OUTAGE.total_seconds()
    while latest and time.monotonic() < give_up:
        if latest != first:
            raise SetupError("A node is serving this database. Stop every node, and try again.")
        time.sleep(BETWEEN_BEATS.total_seconds())
        latest = connection.scalar(_LAST_BEAT)


@contextmanager
def migration_lock(database: Database) -> Iterator[Connection]:
    """A transaction in which no other process migrates, so nodes can start together."""
    with database.transaction() as connection:
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
        if encoding != "UTF8":
            raise SetupError(f"The database's encoding must be UTF8, not {encoding}.")
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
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
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except exc.ProgrammingError as error:
        if not isinstance(error.orig, DuplicateTable):
            raise
        clash = error.orig.diag.message_primary
        raise SetupError(
            f"The database belongs to another program: {clash}. So {_KEEP_APART}"
        ) from None


def revision_of(connection: Connection) -> str | None:
    """The schema's revision, or None if there is none yet. Refuses an unknown revision."""
    found = MigrationContext.configure(connection).get_current_heads()
    if strange := set(found) - known_revisions():
        raise SetupError(
            "The database belongs to a newer release or another program: "
            f"its schema is {min(strange)!r}. If it is another program's, {_KEEP_APART}"
        )
    return found[0] if found else None


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory(migrations_folder()).walk_revisions()}
