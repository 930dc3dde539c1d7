"""Which staff each host has. A row only keeps a token alive: the token holds the role and name."""

from datetime import datetime
from typing import Final

from sqlalchemy import BigInteger, bindparam, func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.access.tokens import Caller
from sabacc_api.db.database import Database
from sabacc_api.db.tables import app_keys, staff
from sabacc_api.log.event_log import IdempotencyKey

MOST_STAFF: Final = 500  # of one host

_key_works = (
    select(app_keys.c.host)
    .where(
        app_keys.c.host == staff.c.host,
        app_keys.c.version == staff.c.key_version,
        app_keys.c.revoked_at.is_(None),
    )
    .exists()
)
_host = bindparam("of_host", type_=staff.c.host.type)
_of_key = (staff.c.host == _host) & (staff.c.key_version == bindparam("version", type_=BigInteger))
_columns = staff.c["member", "name", "role", "created_at", "key"]
_ALL = select(*_columns).where(_of_key).order_by(staff.c.created_at, staff.c.member)
_IS_APPOINTED = select(staff.c.member).where(staff.c.member == bindparam("id"), _key_works)
_given = {
    name: bindparam(f"new_{name}", type_=staff.c[name].type) for name in ("key", "name", "role")
}
_has_room = select(func.count()).where(_of_key).scalar_subquery() < MOST_STAFF
_ADD = (
    insert(staff)
    .from_select(
        ["host", "key_version", *_given],
        select(_host, bindparam("version", type_=BigInteger), *_given.values()).where(_has_room),
    )
    .on_conflict_do_nothing()
    .returning(*_columns)
)
_REMOVE = staff.delete().where(_of_key, staff.c.member == bindparam("id"))
_FORGET_ENDED = staff.delete().where(staff.c.host == _host, ~_key_works)


class StaffRow(Value, frozen=True):
    member: str
    name: str
    role: str
    created_at: datetime
    key: bytes | None


class StoredStaff:
    """Staff belong to one version of an app key, so they end with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def is_appointed(self, member: str) -> bool:
        return bool(self._database.read(_IS_APPOINTED, id=member))

    def of(self, host: Caller) -> list[StaffRow]:
        return [StaffRow(*row) for row in self._database.read(_ALL, **_app_key(host))]

    def add(
        self, host: Caller, name: str, role: str, key: IdempotencyKey | None
    ) -> StaffRow | None:
        """Gives None if the name or the idempotency key is taken, or there is no room."""
        self._database.run(_FORGET_ENDED, {"of_host": host.scope})
        row = {"new_name": name, "new_role": role, "new_key": key and key.key}
        added = self._database.run(_ADD, {**_app_key(host), **row})
        return StaffRow(*added[0]) if added else None

    def remove(self, host: Caller, member: str) -> None:
        self._database.run(_REMOVE, {**_app_key(host), "id": member})


def _app_key(host: Caller) -> dict[str, object]:
    return {"of_host": host.scope, "version": host.version}
