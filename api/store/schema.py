"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from api.settings import SetupError
from api.store.database import Database

_MIGRATION_LOCK = int.from_bytes(b"sabacc")


def migrate(database: Database) -> None:
    """Nodes that start together take turns, and all but the first find nothing to do."""
    with database.transaction() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise SetupError(f"The database's encoding must be UTF8, not {encoding}.")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_migrations()).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            message = f"The database belongs to a newer release or another program: {error}"
            raise SetupError(message) from None


def _migrations() -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parent / "migrations"
