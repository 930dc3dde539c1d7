"""Looking up the names that a game's record leaves out."""

from collections.abc import Mapping, Sequence

from cachetools import LRUCache
from sqlalchemy import Text, any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.events.accounts import holder_of
from sabacc.model.state import State
from sabacc.record.names import Names
from sabacc_api.db.changes import GAME
from sabacc_api.db.tables import games, seat_names
from sabacc_api.log.people import People

TABLES_KEPT = 10_000

_LINKS = (
    select(games.c.host, *seat_names.c["holder", "ciphertext"])
    .join_from(seat_names, games, games.c.game == seat_names.c.game)
    .where(
        seat_names.c.game == GAME,
        seat_names.c.holder == any_(bindparam("holders", type_=ARRAY(Text))),
    )
)


class SeatNames:
    """Only the names at a table in play are cached, since nobody seated there can be erased.

    A play then needs no query, and an erasure has no cache to clear on any node.
    """

    def __init__(self, people: People) -> None:
        self._people = people
        self._seated: LRUCache[tuple[str, ...], dict[str, str | None]] = LRUCache(TABLES_KEPT)

    def of(self, game: str, now: State | None = None) -> Names:
        """A look-up to use for one reply. Give `now` only if it is the game's present state."""
        known: dict[str, str | None] = {"": None}

        def look_up(holders: Sequence[str]) -> Mapping[str, str]:
            nonlocal now
            if now is not None:
                known.update(self._of_seated(game, now))
                now = None
            if missing := [holder for holder in holders if holder not in known]:
                known.update(self._read(game, missing))
            return {holder: name for holder in holders if (name := known[holder])}

        return look_up

    def _of_seated(self, game: str, now: State) -> dict[str, str | None]:
        if now.table.status == "ended":
            return {}
        holders = [holder for seat in now.table.seats if (holder := holder_of(seat))]
        key = (game, *holders)
        if (names := self._seated.get(key)) is None:
            names = self._seated[key] = self._read(game, holders)
        return names

    def _read(self, game: str, holders: list[str]) -> dict[str, str | None]:
        rows = self._people.database.read(_LINKS, game=game, holders=holders)
        found = self._people.open(rows[0].host, [row.ciphertext for row in rows]) if rows else {}
        names = {row.holder: found[row.ciphertext].name for row in rows if row.ciphertext in found}
        return {holder: names.get(holder) for holder in holders}
