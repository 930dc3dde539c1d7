"""Which hosts exist. Their keys are derived, so only a name and an id are kept."""

from datetime import datetime
from uuid import uuid4

from sabacc.model.types import Value
from sabacc_api.settings import SetupError
from sabacc_api.store.database import Database, Duplicate

_CREATE = "INSERT INTO app_keys (host, name) VALUES (%(host)s::uuid, %(name)s)"
_ALL = "SELECT name, created_at, revoked_at FROM app_keys ORDER BY created_at"
_LIVE = "SELECT 1 FROM app_keys WHERE host = %(host)s::uuid AND revoked_at IS NULL"
_REVOKE = """
UPDATE app_keys SET revoked_at = now() WHERE name = %(name)s AND revoked_at IS NULL RETURNING 1
"""


class AppKey(Value, frozen=True):
    name: str
    created_at: datetime
    revoked_at: datetime | None


class AppKeys:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, name: str) -> str:
        """The new host's id."""
        host = str(uuid4())
        try:
            self.database.run(_CREATE, {"host": host, "name": name})
        except Duplicate:
            raise SetupError(f"There is already a key named {name!r}.") from None
        return host

    def all(self) -> list[AppKey]:
        return [AppKey(*row) for row in self.database.read(_ALL)]

    def is_live(self, host: str) -> bool:
        return bool(self.database.read(_LIVE, host=host))

    def revoke(self, name: str) -> None:
        if not self.database.run(_REVOKE, {"name": name}):
            raise SetupError(f"There is no live key named {name!r}.")
