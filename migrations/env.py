"""Alembic's entry point.

`sabacc migrate` passes in an open transaction. The `alembic` command finds the database as `sabacc`
does: at SABACC_DATABASE_URL, or else the embedded one in SABACC_DATA_DIR.
"""

import logging
from contextlib import closing

from alembic import context
from alembic.operations.ops import MigrationScript
from alembic.util import CommandError
from sqlalchemy import Connection

from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migration_lock, require_migratable
from sabacc_api.db.tables import metadata
from sabacc_api.embedded import EmbeddedError
from sabacc_api.problems import Unavailable
from sabacc_api.settings import SetupError, configured, default_data_dir


def number_revision(_context: object, _revision: object, scripts: list[MigrationScript]) -> None:
    """Gives a new migration the next number, in place of Alembic's random id."""
    for script in scripts:
        script.rev_id = f"{int(context.script.get_current_head() or 0) + 1:04}"


def run_migrations(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=metadata,
        compare_server_default=True,
        process_revision_directives=number_revision,
    )
    context.run_migrations()


def run_from_command_line() -> None:
    if context.is_offline_mode():
        raise CommandError("These migrations need a live database, so --sql is not supported.")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alembic.runtime.migration").setLevel(logging.INFO)
    try:
        with (
            configured(default_data_dir()) as settings,
            closing(Database(settings)) as database,
            migration_lock(database) as connection,
        ):
            require_migratable(connection)
            run_migrations(connection)
    except (SetupError, EmbeddedError, Unavailable) as error:
        raise CommandError(str(error)) from None


if given := context.config.attributes.get("connection"):
    run_migrations(given)
else:
    run_from_command_line()
