"""Who the digests in a page of the leaderboard stand for."""

from collections.abc import Sequence

from sqlalchemy import LargeBinary, bindparam, func, select, true
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.model.types import Value
from sabacc_api.db.tables import counted, players
from sabacc_api.games.stored_accounts import read_people
from sabacc_api.log.people import People, Person

_wanted = func.unnest(bindparam("digests", type_=ARRAY(LargeBinary))).table_valued("digest")
_wanted = _wanted.render_derived("wanted")
_latest = (
    select(*counted.c["game", "player", "ciphertext", "created_at"])
    .where(counted.c.digest == _wanted.c.digest)
    .order_by(counted.c.created_at.desc(), counted.c.through_seq.desc())
    .limit(2)  # in case one is damaged
    .lateral()
)
_name = (
    select(func.nullif(players.c.name, func.concat("Seat ", players.c.seat)))
    .where(players.c.game == _latest.c.game, players.c.player == _latest.c.player)
    .scalar_subquery()
)
_LATEST_SEATS = (
    select(_wanted.c.digest, _latest.c.game, _latest.c.ciphertext, _name)
    .join_from(_wanted, _latest, true())
    .order_by(_latest.c.created_at.desc())
)


class Identity(Value, frozen=True):
    account: str  # empty if no copy that was read is whole
    name: str | None


class Identities:
    def __init__(self, people: People) -> None:
        self._people = people

    def digest(self, host: str, account: str) -> bytes:
        return self._people.digest(host, account)

    def of(self, host: str, digests: Sequence[bytes]) -> dict[bytes, Identity]:
        """Those that some counted seat has."""
        found: dict[bytes, Identity] = {}
        rows = self._people.database.read(_LATEST_SEATS, digests=digests)
        linked = read_people(self._people, host, [(row.game, row.ciphertext) for row in rows])
        for digest, _, ciphertext, name in rows:
            if digest not in found or not found[digest].account:
                person = linked.get(ciphertext) or Person(digest, "")
                found[digest] = Identity(person.account, person.name or name)
        return found
