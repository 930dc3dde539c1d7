"""The event log: one write, and a few reads. Each entry that it gives has been authenticated."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import chain
from math import inf

from sqlalchemy import (
    BigInteger,
    Boolean,
    bindparam,
    cast,
    func,
    select,
    true,
    tuple_,
)
from sqlalchemy.dialects.postgresql import JSON

from sabacc.model.types import Value, replace
from sabacc.record.entries import Entry, PublicKey
from sabacc_api.damage import Damaged
from sabacc_api.db.changes import GAME, Change, Write, insert_row, with_changes
from sabacc_api.db.database import Database, Disconnected, Duplicate, Rows
from sabacc_api.db.paging import PAGE_ROWS, first_page
from sabacc_api.db.tables import ID, events, hands, idempotency_keys
from sabacc_api.log.authentication import Authenticator
from sabacc_api.log.cipher import Cipher
from sabacc_api.log.group_commit import GroupCommit
from sabacc_api.log.inventory import EVERY_GAME
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.people import People
from sabacc_api.log.row_codec import SEPARATOR, RowCodec
from sabacc_api.log.token_nonces import new_nonces

KEYS_KEPT_FOR = timedelta(hours=25)
MOST_MS_AHEAD = 100  # of PostgreSQL's clock, for the reading that an append is timed by
LOOK_AHEAD = 16  # rows read at once in search of the signature that ends an append

# Every play runs these two statements, so they are raw SQL, which spares SQLAlchemy's overhead.
# The append checks that the log ends with the previous event. A cached game may be ahead of a
# restored database, and a race that is already lost should not fail the rest of its group.
# It also checks the node's reading of the clock, which a suspended machine can leave far out.
_APPEND = """
WITH stored AS (
    INSERT INTO events (game, seq, body)
    SELECT %(game)s::uuid, %(after)s::bigint + n, body
    FROM string_to_table(%(bodies)s, chr(10)) WITH ORDINALITY AS lines (body, n)
    WHERE (%(after)s::bigint = 0 OR (
        SELECT seq = %(after)s::bigint AND strpos(body, %(prev)s) > 0 FROM events
        WHERE game = %(game)s::uuid AND seq >= %(after)s::bigint ORDER BY seq DESC LIMIT 1))
      AND coalesce(date_part('epoch', now()) * 1000
                   BETWEEN %(earliest)s::bigint AND %(latest)s::bigint, true)
    RETURNING seq
), appended AS (SELECT FROM stored HAVING count(*) > 0)
"""

_LATEST = f"""
SELECT start.seq, (SELECT string_agg(body, chr(10) ORDER BY seq) FROM (
            SELECT seq, body FROM events WHERE game = %(game)s::uuid AND seq >= start.seq
            ORDER BY seq LIMIT {PAGE_ROWS}) AS page),
       now(), used.request, used.game::text, used.first_seq, used.last_seq
FROM (SELECT greatest(1, %(known)s::bigint, max(first_seq)) AS seq
      FROM hands WHERE game = %(game)s::uuid) AS start
LEFT JOIN idempotency_keys AS used ON scope = %(scope)s::uuid AND key = %(key)s::bytea
"""

_SAVE_KEY = Write(insert_row(idempotency_keys, "scope", "key", "request", "first_seq", "last_seq"))

_HAS_STANDBY = select(
    (func.current_setting("synchronous_standby_names") != "")
    & ~func.pg_is_in_recovery(type_=Boolean)
)
# Locking a row writes to the write-ahead log, so its commit waits for the synchronous standby.
_LOCK_EVENT = (
    select(events.c.seq)
    .where(events.c.game == GAME, events.c.seq == bindparam("seq"))
    .with_for_update(read=True, key_share=True)
)

_START_OF_HAND = select(func.coalesce(func.max(hands.c.first_seq), 1)).where(
    hands.c.game == GAME, hands.c.first_seq <= bindparam("seq")
)

_ANY_EVENT = select(events.c.seq).where(events.c.game == GAME).limit(1)

_BETWEEN = first_page(
    select(*events.c["seq", "body"]).where(
        events.c.game == GAME, events.c.seq.between(bindparam("first"), bindparam("last"))
    ),
    order="seq",
    body="body",
)

_seen = func.json_each_text(bindparam("seen", type_=JSON)).table_valued("key", "value")
_head = (
    select(func.max(events.c.seq).label("seq"))
    .where(events.c.game == cast(_seen.c.key, ID))
    .lateral()
)
_MOVED = (
    select(_seen.c.key, func.coalesce(_head.c.seq, 0))
    .join_from(_seen, _head, true())
    .where(_head.c.seq.is_distinct_from(cast(_seen.c.value, BigInteger)))
)

_key = idempotency_keys.c["scope", "key"]
_old_keys = (
    select(*_key)
    .where(idempotency_keys.c.created_at < func.now() - KEYS_KEPT_FOR)
    .limit(bindparam("batch"))
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_FORGET = idempotency_keys.delete().where(tuple_(*_key).in_(_old_keys)).returning(true())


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
    """The seq of a game's last event, and the highest seq that any other table refers to."""

    game: str
    last_seq: int
    last_known_seq: int


class EventLog:
    def __init__(
        self, database: Database, keyring: Keyring, public_keys: Callable[[], list[PublicKey]]
    ) -> None:
        self.database, self.codec = database, RowCodec(keyring)
        self.people, self._request_hasher = People(database, keyring), Cipher(keyring, "requests")
        self._commits = GroupCommit(database)
        self._authenticator = Authenticator(self.codec, public_keys)

    def append(
        self,
        entries: Sequence[Entry],
        changes: list[Change],
        key: IdempotencyKey | None,
        clock_reading: int | None = None,
    ) -> bool:
        """Commits durably. Returns False if another append, or one with this key, came first.

        It also returns False if the entries were timed by a `clock_reading` that PostgreSQL finds
        wrong. The clock is then corrected, so the command only has to be decided again.
        """
        first, last = entries[0], entries[-1]
        changes = [*changes, *new_nonces(entries)]
        if key:
            row = {"scope": key.scope, "key": key.key, "request": next(self._keyed_digests(key))}
            saved = _SAVE_KEY(**row, first_seq=first["seq"], last_seq=last["seq"])
            changes = [*changes, saved]
        sql, params = with_changes(_APPEND, changes)
        params.update(
            game=first["game"],
            after=first["seq"] - 1,
            prev=first["prev"],
            earliest=clock_reading and clock_reading - MOST_MS_AHEAD,
            latest=clock_reading and clock_reading + 1000 * self.database.timeout,
            bodies=SEPARATOR.join([self.codec.to_body(entry) for entry in entries]),
        )
        try:
            return self._write(partial(self._commits.run, first["game"], sql, params))
        except Disconnected:
            # It may have been committed. Sent again, it can still go in only once.
            return self._write(partial(self.database.run, sql, params)) or self._is_stored(last)

    def latest(
        self, game: str, known: int = 0, key: IdempotencyKey | None = None
    ) -> tuple[list[Entry], Answered | None]:
        """The entries since the latest hand began, or from seq `known` if that is later.

        It gives at most PAGE_ROWS of them: ask again for the rest. With them comes what an earlier
        request with this idempotency key appended, if one did.
        """
        scope, digest = (key.scope, key.key) if key else (None, None)
        sent = time.monotonic()
        [(first, joined, now, *used)] = self.database.read(
            _LATEST, game=game, known=known, scope=scope, key=digest
        )
        self.database.clock.correct(now, sent)
        answered = Answered(*used) if used[0] else None
        if key and answered:
            # Release 1.0 stored the digest itself, which needs no such translation.
            if answered.request in self._keyed_digests(key):
                answered = replace(answered, request=key.request)
            self._await_standby(answered.game, answered.last_seq)
        bodies = joined.split(SEPARATOR) if joined else []
        entries = list(self.authenticated(game, first, bodies))
        if first > max(1, known):
            _require_deal(game, next(iter(entries), None))
        if 0 < len(entries) < PAGE_ROWS and "signature" not in entries[-1]:
            raise Damaged.event(game, entries[-1]["seq"] + 1)
        return entries, answered

    def authenticated(self, game: str, first: int, bodies: Sequence[str]) -> Iterator[Entry]:
        """The entries in bodies that a query has already read, from seq `first` on."""
        if not bodies:
            return iter(())
        last = first + len(bodies) - 1
        return self._authenticator.entries(
            game, first, last, chain(bodies, self._after(game, last))
        )

    def up_to(self, game: str, seq: int) -> Iterator[Entry]:
        """The entries to replay for the state at `seq`: those since its hand began."""
        [(first,)] = self.database.read(_START_OF_HAND, game=game, seq=seq)
        for entry in self.between(game, first, seq):
            if entry["seq"] == first > 1:
                _require_deal(game, entry)
            yield entry

    def bodies(self, game: str, first: int, last: int) -> Iterator[str]:
        """The JSON text of each entry, for an audit to judge. Only this is not authenticated."""
        return (self.codec.to_json(game, body) for body in self._stored(game, first, last))

    def between(self, game: str, first: int, last: int, most_bytes: float = inf) -> Iterator[Entry]:
        """It stops early, after the entry that brings their stored size to `most_bytes`."""
        if first > last:
            return
        sizes: deque[int] = deque()

        def bodies() -> Iterator[str]:
            for body in chain(self._stored(game, first, last), self._after(game, last)):
                sizes.append(len(body))
                yield body

        for entry in self._authenticator.entries(game, first, last, bodies()):
            yield entry
            if (most_bytes := most_bytes - sizes.popleft()) <= 0:
                return

    def all_between(self, game: str, first: int, last: int) -> Iterator[Entry]:
        """Raises if the game is deleted meanwhile, so that no part is signed as if it were all."""
        for entry in self.between(game, first, last):
            first += 1
            yield entry
        if first <= last:
            raise Damaged.event(game, first)

    def is_from_earlier_release(self, game: str, seq: int) -> bool:
        """Whether release 1.0 or 1.1 stored this event. They gave a row no MAC."""
        return not any(map(self.codec.has_valid_mac, self._stored(game, seq, seq)))

    def moved(self, seen: dict[str, int]) -> dict[str, int]:
        """The last seq of each game whose log no longer ends at the seq given in `seen`."""
        return dict(self.database.read(_MOVED, seen=seen))

    def is_gone(self, game: str) -> bool:
        """Whether it has no event. A long command asks this of a game that it failed to read."""
        return not self.database.read(_ANY_EVENT, game=game)

    def games(self) -> list[Stored]:
        return [Stored(*row) for row in self.database.read(EVERY_GAME)]

    def forget_old_keys(self, batch: int = 5000) -> int:
        return len(self.database.run(_FORGET, {"batch": batch}))

    def _keyed_digests(self, key: IdempotencyKey) -> Iterator[bytes]:
        """The request as it is stored. A plain digest would give its card away in 76 guesses."""
        return self._request_hasher.digests(key.request.hex(), key.scope + key.key.hex())

    def _stored(self, game: str, first: int, last: int) -> Iterator[str]:
        """Reads bodies a page at a time, and holds no connection between pages."""
        while first <= last and (
            rows := self.database.read(_BETWEEN, game=game, first=first, last=last)
        ):
            yield from (body for _, body in rows)
            first = rows[-1][0] + 1

    def _after(self, game: str, seq: int) -> Iterator[str]:
        while bodies := list(self._stored(game, seq + 1, seq + LOOK_AHEAD)):
            yield from bodies
            seq += LOOK_AHEAD

    def _write(self, run: Callable[[], Rows]) -> bool:
        sent = time.monotonic()
        try:
            [(appended, now)] = run()
        except Duplicate:
            return False
        self.database.clock.correct(now, sent)
        return bool(appended)

    def _is_stored(self, entry: Entry) -> bool:
        game, seq = entry["game"], entry["seq"]
        if not any(found["hash"] == entry["hash"] for found in self.between(game, seq, seq)):
            return False
        self._await_standby(game, seq)
        return True

    def _await_standby(self, game: str, seq: int) -> None:
        """Returns once the synchronous standby, if there is one, has this event.

        Finding an event proves no such thing. A commit becomes visible without the standby if its
        session is terminated or the primary restarts. A later commit vouches for all before it.
        """
        if self.database.read(_HAS_STANDBY)[0][0]:
            self.database.run(_LOCK_EVENT, {"game": game, "seq": seq})


def _require_deal(game: str, entry: Entry | None) -> None:
    """A replay may start where a row of `hands` says only if that event holds the whole table."""
    if entry is None or entry["type"] != "hand_started":
        raise Damaged.derived(game, hands.name)
