"""The event log: one write, and a few reads."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from sabacc.model.canonical import canonical
from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.store.database import Database, Disconnected, Duplicate
from sabacc_api.store.projections import Change, with_changes

PAGE = 1000

_decode = msgspec.json.Decoder().decode

# A cached head may be ahead of a restored database, so the event before must really be there.
_APPEND = """
WITH stored AS (
    INSERT INTO events (game, seq, body)
    SELECT %(game)s::uuid, %(after)s::bigint + n, body
    FROM string_to_table(%(bodies)s, chr(10)) WITH ORDINALITY AS lines (body, n)
    WHERE %(after)s::bigint = 0 OR EXISTS (
        SELECT FROM events
        WHERE game = %(game)s::uuid AND seq = %(after)s::bigint AND strpos(body, %(prev)s) > 0)
    RETURNING seq
), appended AS (SELECT FROM stored HAVING count(*) > 0)
"""

_REMEMBER = """
INSERT INTO idempotency_keys (scope, key, request, game, first_seq, last_seq)
SELECT %(scope)s::uuid, %(key)s, %(request)s, %(game)s::uuid,
       %(after)s::bigint + 1, %(last)s::bigint
FROM appended
"""

_LATEST = """
SELECT (SELECT string_agg(body, ',' ORDER BY seq) FROM events
        WHERE game = %(game)s::uuid AND seq >= greatest(
            %(known)s::bigint, (SELECT max(first_seq) FROM hands WHERE game = %(game)s::uuid))),
       used.request, used.game::text, used.first_seq, used.last_seq
FROM (SELECT) AS one
LEFT JOIN idempotency_keys AS used ON scope = %(scope)s::uuid AND key = %(key)s::bytea
"""

_UP_TO = """
SELECT string_agg(body, ',' ORDER BY seq) FROM events
WHERE game = %(game)s::uuid AND seq <= %(seq)s::bigint AND seq >= coalesce(
    (SELECT max(first_seq) FROM hands WHERE game = %(game)s::uuid AND first_seq <= %(seq)s::bigint),
    1)
"""

_BETWEEN = """
SELECT seq, body FROM events
WHERE game = %(game)s::uuid AND seq BETWEEN %(first)s::bigint AND %(last)s::bigint
ORDER BY seq LIMIT %(page)s
"""

_MOVED = """
SELECT game, coalesce(last, 0) FROM json_each_text(%(seen)s::json) AS seen (game, seq),
LATERAL (SELECT max(events.seq) FROM events WHERE events.game = seen.game::uuid) AS head (last)
WHERE last IS DISTINCT FROM seq::bigint
"""

# Skips through the log's primary key, so that a game is found whatever the other tables say.
_GAMES = """
WITH RECURSIVE ids (game) AS (
    (SELECT game FROM events ORDER BY game LIMIT 1)
    UNION ALL
    SELECT (SELECT game FROM events WHERE game > ids.game ORDER BY game LIMIT 1)
    FROM ids WHERE game IS NOT NULL)
SELECT game::text, (SELECT coalesce(max(seq), 0) FROM events WHERE game = known.game),
       greatest(1, keyed.seq,
                (SELECT max(greatest(first_seq, last_seq, disclosed_seq)) FROM hands
                 WHERE game = known.game),
                (SELECT max(seqs[cardinality(seqs)]) FROM disputes WHERE game = known.game),
                (SELECT turn_seq FROM deadlines WHERE game = known.game))
FROM (SELECT game FROM ids WHERE game IS NOT NULL UNION SELECT game FROM games) AS known
LEFT JOIN (SELECT game, max(last_seq) AS seq FROM idempotency_keys GROUP BY game) AS keyed
USING (game) ORDER BY game
"""

_FORGET = """
DELETE FROM idempotency_keys WHERE (scope, key) IN (
    SELECT scope, key FROM idempotency_keys WHERE created_at < now() - interval '25 hours'
    LIMIT %(batch)s FOR UPDATE SKIP LOCKED)
RETURNING 1
"""


class IdempotencyKey(Value, frozen=True):
    """An idempotency key, and the request that it came with. Both are hashed."""

    scope: str
    key: bytes
    request: bytes


class Answered(Value, frozen=True):
    """What an earlier request with the same key appended."""

    request: bytes
    game: str
    first_seq: int
    last_seq: int


class Stored(Value, frozen=True):
    """A game's last event, and the last that any other table knows of."""

    game: str
    last_seq: int
    last_known_seq: int


class EventLog:
    def __init__(self, database: Database) -> None:
        self.database = database

    def append(
        self, entries: Sequence[Entry], changes: list[Change], attempt: IdempotencyKey | None
    ) -> bool:
        """One durable transaction. False if another append, or one with this key, came first."""
        first, last = entries[0], entries[-1]
        if attempt:
            remembered = {**msgspec.structs.asdict(attempt), "last": last["seq"]}
            changes = [*changes, Change(_REMEMBER, remembered)]
        sql, params = with_changes(_APPEND, changes)
        params.update(
            game=first["game"],
            after=first["seq"] - 1,
            prev=first["prev"],
            bodies=b"\n".join([canonical(entry) for entry in entries]).decode(),
        )
        try:
            return self._write(sql, params)
        except Disconnected:
            # It may have been committed. Sent again, it can still go in only once.
            return self._write(sql, params) or self._holds(last)

    def latest(
        self, game: str, known: int = 0, attempt: IdempotencyKey | None = None
    ) -> tuple[list[Entry], Answered | None]:
        """The entries from the latest hand's first, or from `known` if that is later."""
        scope, key = (attempt.scope, attempt.key) if attempt else (None, None)
        [(bodies, *used)] = self.database.read(
            _LATEST, game=game, known=known, scope=scope, key=key
        )
        return _entries(bodies), Answered(*used) if used[0] else None

    def up_to(self, game: str, seq: int) -> list[Entry]:
        """The entries that the state after this one is folded from."""
        return _entries(self.database.read(_UP_TO, game=game, seq=seq)[0][0])

    def bodies(self, game: str, first: int, last: int) -> Iterator[str]:
        """Stored text, a page at a time. No connection is held between pages."""
        while first <= last:
            rows = self.database.read(_BETWEEN, game=game, first=first, last=last, page=PAGE)
            yield from (body for _, body in rows)
            first = (rows[-1][0] if len(rows) == PAGE else last) + 1

    def between(self, game: str, first: int, last: int) -> Iterator[Entry]:
        return map(_decode, self.bodies(game, first, last))

    def moved(self, seen: dict[str, int]) -> dict[str, int]:
        """The last seq of each of these games that does not end where it was seen to."""
        return dict(self.database.read(_MOVED, seen=msgspec.json.encode(seen).decode()))

    def games(self) -> list[Stored]:
        return [Stored(*row) for row in self.database.read(_GAMES)]

    def forget_old_keys(self, batch: int = 5000) -> int:
        return len(self.database.run(_FORGET, {"batch": batch}))

    def _write(self, sql: str, params: dict[str, Any]) -> bool:
        try:
            return bool(self.database.run(sql, params)[0][0])
        except Duplicate:
            return False

    def _holds(self, entry: Entry) -> bool:
        stored = self.between(entry["game"], entry["seq"], entry["seq"])
        return any(found["hash"] == entry["hash"] for found in stored)


def _entries(bodies: str | None) -> list[Entry]:
    entries: list[Entry] = _decode(f"[{bodies or ''}]")
    return entries
