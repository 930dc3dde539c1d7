"""Which hosts exist. Their keys are derived, so only a name, an id and a version are kept."""

import secrets
from datetime import datetime
from uuid import uuid4

from sqlalchemy import BigInteger, Text, bindparam, func, select

from sabacc.model.types import Value
from sabacc_api.db.database import Database, Duplicate
from sabacc_api.db.tables import ID, app_keys, disputes, games, tournaments
from sabacc_api.settings import SetupError

_unrevoked = app_keys.c.revoked_at.is_(None)
_name = bindparam("key_name", type_=Text)
_name_in_use = select(app_keys).where(app_keys.c.name == _name, _unrevoked).exists()
_CREATE = (
    app_keys.insert()
    .from_select(["host", "name"], select(bindparam("id", type_=ID), _name).where(~_name_in_use))
    .returning(app_keys.c.host)
)
_ALL = select(*app_keys.c["host", "name", "created_at", "revoked_at"]).order_by(
    app_keys.c.created_at
)
_LIVE_VERSION = select(app_keys.c.version).where(app_keys.c.host == bindparam("host"), _unrevoked)
_JOIN_CODE_VERSION = (
    select(app_keys.c.join_code_version)
    .join(games, games.c.host == app_keys.c.host)
    .where(games.c.game == bindparam("game"))
)
_update = app_keys.update().where(app_keys.c.host == bindparam("id")).returning(app_keys.c.host)
_REVOKE = _update.values(revoked_at=func.now())
_new_version = bindparam("new_version", type_=BigInteger)
_ROTATE = _update.values(revoked_at=None, version=_new_version)
_ROTATE_WITH_JOIN_CODES = _ROTATE.values(join_code_version=_new_version)

_of_host = games.c.host == bindparam("host")
_GAMES = select(games.c.game).where(_of_host).order_by(games.c.created_at.desc())
_HOLDINGS = select(
    func.count(),
    func.count().filter(games.c.status != "ended"),
    select(func.count())
    .join_from(disputes, games, disputes.c.game == games.c.game)
    .where(_of_host, disputes.c.status == "open")
    .correlate(None)
    .scalar_subquery(),
    select(func.count()).where(tournaments.c.host == bindparam("host")).scalar_subquery(),
).where(_of_host)


class AppKey(Value, frozen=True):
    host: str
    name: str
    created_at: datetime
    revoked_at: datetime | None


class Holdings(Value, frozen=True):
    """How much depends on a host."""

    games: int
    unfinished_games: int
    open_disputes: int
    tournaments: int


class AppKeys:
    """A `name` may also be a host's id."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, name: str) -> str:
        """Adds a host, and returns its id."""
        host = str(uuid4())
        try:
            if self.database.run(_CREATE, {"id": host, "key_name": name}):
                return host
        except Duplicate:
            pass  # another command made it at the same moment
        raise SetupError(f"There is already a key named {name!r}.")

    def all(self) -> list[AppKey]:
        return [AppKey(*row) for row in self.database.read(_ALL)]

    def find(self, name: str) -> AppKey:
        return _only(name, self.all(), "key")

    def live_version(self, host: str) -> int | None:
        """The version of the one key that works for this host, or None if it is revoked."""
        rows = self.database.read(_LIVE_VERSION, host=host)
        return rows[0][0] if rows else None

    def join_code_version(self, game: str) -> int:
        rows = self.database.read(_JOIN_CODE_VERSION, game=game)
        return rows[0][0] if rows else 0

    def revoke(self, name: str) -> AppKey:
        key = _only(name, [key for key in self.all() if not key.revoked_at], "live key")
        self.database.run(_REVOKE, {"id": key.host})
        return key

    def rotate(self, name: str, *, join_codes: bool) -> tuple[str, int]:
        """Returns the host and its key's new version. With `join_codes`, those change too."""
        host = self.find(name).host
        # A counter would give a leaked key again after a restore had set it back.
        version = 1 + secrets.randbits(48)
        rotate = _ROTATE_WITH_JOIN_CODES if join_codes else _ROTATE
        self.database.run(rotate, {"id": host, "new_version": version})
        return host, version

    def games(self, host: str) -> list[str]:
        """Newest first."""
        return [game for (game,) in self.database.read(_GAMES, host=host)]

    def holdings(self, host: str) -> Holdings:
        return Holdings(*self.database.read(_HOLDINGS, host=host)[0])


def _only(name: str, keys: list[AppKey], noun: str) -> AppKey:
    found = [key for key in keys if key.host == name] or [key for key in keys if key.name == name]
    if not found:
        raise SetupError(f"There is no {noun} named {name!r}.")
    if len(found) > 1:
        choices = ", ".join(
            f"{key.host} ({'revoked' if key.revoked_at else 'active'})" for key in found
        )
        raise SetupError(f"{len(found)} keys are named {name!r}. Give an id instead: {choices}.")
    return found[0]
