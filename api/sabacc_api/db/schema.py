"""Finding this service's tables, and telling whether they are this release's."""

from functools import cache
from pathlib import Path

from sqlalchemy import Executable, column, func, select, table

from sabacc_api.db.database import Database, ForeignSchema

# The schema that holds this service's tables is known by the function that guards the log.
_functions = table("pg_proc", column("oid"), column("pronamespace"))
_schemas = table("pg_namespace", column("oid"), column("nspname"))
OWN_SCHEMA = (
    select(_schemas.c.nspname)
    .join_from(_schemas, _functions, _functions.c.pronamespace == _schemas.c.oid)
    .where(_functions.c.oid == func.to_regprocedure("refuse_to_change_events()"))
)
_VERSIONED_SCHEMA = OWN_SCHEMA.where(
    func.to_regclass(func.quote_ident(_schemas.c.nspname).concat(".alembic_version")).is_not(None)
)


def migrations_folder() -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"


# This is read from the files' names, since importing Alembic would slow every worker's start.
OWN_REVISION = max(file.name[:4] for file in migrations_folder().glob("versions/[0-9]*.py"))


def require_own_schema(database: Database) -> None:
    """Raises ForeignSchema if the database was emptied, replaced or migrated under this node."""
    found = database.read(_VERSIONED_SCHEMA)
    if not found or (OWN_REVISION,) not in database.read(_revision_in(found[0][0])):
        raise ForeignSchema


@cache
def _revision_in(schema: str) -> Executable:
    return select(table("alembic_version", column("version_num"), schema=schema))
