"""Which hosts exist. Their keys are derived, so only a name and an id are kept."""

from datetime import datetime
from uuid import uuid4

from sqlalchemy import bindparam, func, select

from sabacc.model.types import Value
from sabacc_api.settings import SetupError
from sabacc_api.store.database import Database, Duplicate
from sabacc_api.store.tables import app_keys

_unrevoked = app_keys.c.revoked_at.is_(None)
_CREATE = app_keys.insert()
_ALL = select(*app_keys.c["name", "created_at", "revoked_at"]).order_by(app_keys.c.created_at)
_LIVE = select(app_keys.c.name).where(app_keys.c.host == bindparam("host"), _unrevoked)
_REVOKE = (
    app_keys.update()
    .where(app_keys.c.name == bindparam("key_name"), _unrevoked)
    .values(revoked_at=func.now())
    .returning(app_keys.c.host)
)


class AppKey(Value, frozen=True):
    name: str
    created_at: datetime
    revoked_at: datetime | None


class AppKeys:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, name: str) -> str:
        """Adds a host, and returns its id."""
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
        if not self.database.run(_REVOKE, {"key_name": name}):
            raise SetupError(f"There is no live key named {name!r}.")
