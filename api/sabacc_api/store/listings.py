"""Looking things up in the derived tables."""

from typing import Any

import msgspec

from sabacc.model.table import Status
from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.store.database import Database

_GAMES = """
SELECT game::text AS id, ruleset, status,
       to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), metadata,
       (SELECT coalesce(max(hand), 0) FROM hands WHERE hands.game = games.game)
FROM games WHERE host = %(host)s::uuid {filters}
ORDER BY created_at DESC, game DESC LIMIT %(limit)s
"""
_GAME_FILTERS = {
    "status": "status = %(status)s",
    "ruleset": "ruleset = %(ruleset)s",
    "created_after": "created_at >= %(created_after)s",
    "created_before": "created_at < %(created_before)s",
    "metadata": "metadata @> %(metadata)s::jsonb",
    "after": """(created_at, game) < (
        SELECT created_at, game FROM games
        WHERE game = %(after)s::uuid AND host = %(host)s::uuid)""",
}
_HOSTS = "SELECT 1 FROM games WHERE game = %(game)s::uuid AND host = %(host)s::uuid"

_HAND_SPANS = """
SELECT hand, first_seq, last_seq FROM hands
WHERE game = %(game)s::uuid AND hand BETWEEN %(first)s::int AND %(last)s::int
"""
_HANDS = """
SELECT hand, first_seq, last_seq, disclosed_seq IS NOT NULL,
       (SELECT body FROM events WHERE game = %(game)s::uuid AND seq = first_seq),
       (SELECT body FROM events WHERE game = %(game)s::uuid AND seq = result_seq)
FROM hands WHERE game = %(game)s::uuid AND hand > %(after)s::int ORDER BY hand LIMIT %(limit)s
"""
_DISCLOSED = """
SELECT hand FROM hands
WHERE game = %(game)s::uuid AND hand BETWEEN %(first)s::int AND %(last)s::int
  AND disclosed_seq <= %(seq)s::bigint
"""
_DISPUTES = """
SELECT (SELECT string_agg(body, ',' ORDER BY seq) FROM events
        WHERE game = %(game)s::uuid AND seq = ANY (seqs))
FROM disputes
WHERE game = %(game)s::uuid AND dispute > %(after)s::int
  AND status = coalesce(%(status)s::text, status)
ORDER BY dispute LIMIT %(limit)s
"""


class GameRow(Value, frozen=True):
    """A game in a list. `hand` is the number of hands dealt so far."""

    id: str
    ruleset: str
    status: Status
    created_at: str
    metadata: dict[str, str]
    hand: int


class HandRow(Value, frozen=True):
    hand: int
    first_seq: int
    last_seq: int | None
    disclosed: bool
    started: Entry
    ended: Entry | None


class Listings:
    def __init__(self, database: Database) -> None:
        self.database = database

    def games(self, host: str, limit: int, **filters: Any) -> list[GameRow]:
        """Newest first. The filters that are not None must all match."""
        given = {name: value for name, value in filters.items() if value is not None}
        sql = _GAMES.format(filters="".join(f" AND {_GAME_FILTERS[name]}" for name in given))
        return [GameRow(*row) for row in self.database.read(sql, host=host, limit=limit, **given)]

    def hosts(self, host: str, game: str) -> bool:
        return bool(self.database.read(_HOSTS, host=host, game=game))

    def hands(self, game: str, after: int, limit: int) -> list[HandRow]:
        decode = msgspec.json.decode
        return [
            HandRow(hand, first, last, disclosed, decode(started), ended and decode(ended))
            for hand, first, last, disclosed, started, ended in self.database.read(
                _HANDS, game=game, after=after, limit=limit
            )
        ]

    def spans(self, game: str, first: int, last: int) -> dict[int, tuple[int, int | None]]:
        """Each hand's first seq, and its last if it is over."""
        rows = self.database.read(_HAND_SPANS, game=game, first=first, last=last)
        return {hand: (first_seq, last_seq) for hand, first_seq, last_seq in rows}

    def disclosed(self, game: str, first: int, last: int, seq: int) -> frozenset[int]:
        """Which of these hands had been disclosed by event `seq`."""
        rows = self.database.read(_DISCLOSED, game=game, first=first, last=last, seq=seq)
        return frozenset(hand for (hand,) in rows)

    def disputes(self, game: str, status: str | None, after: int, limit: int) -> list[list[Entry]]:
        """The entries about each dispute."""
        rows = self.database.read(_DISPUTES, game=game, status=status, after=after, limit=limit)
        return [msgspec.json.decode(f"[{bodies}]") for (bodies,) in rows]
