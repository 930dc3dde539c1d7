"""How an append gets into its host's feed.

The append writes a row to the outbox, with no position, and so waits for no other game. Once it
has committed, any worker moves the row to `feed_items` and numbers it. Workers do that one at a
time, so a host's positions have no gaps and become visible in order, however late an append was.
"""

import time
from collections.abc import Sequence

import msgspec

from sabacc.model.state import State
from sabacc.model.table import Status
from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc.tournament.state import Status as TournamentStatus
from sabacc.tournament.state import Tournament
from sabacc_api.db.changes import Change, Write, insert_row
from sabacc_api.db.database import Database
from sabacc_api.db.tables import feed_items, feed_outbox
from sabacc_api.games.projections.summaries import player_on_turn
from sabacc_api.scheduling.fair_semaphore import FairSemaphore

BATCH = 5000
MOST_BATCHES = 20  # in one call, which must end even if appends come faster than it numbers them

# A deleted game's items are left blank, with this for their game, and readers pass over them.
NO_GAME = "00000000-0000-0000-0000-000000000000"
IS_LIVE = feed_items.c.events != ""

_QUEUE = Write(insert_row(feed_outbox, "first_seq", "host", "at", "on_turn", "events", "outcome"))

# A row that a dump or a backup has loaded was not written by the transaction that it names.
_STATE = """
SELECT coalesce(xmin::text::bigint <> written_by %% 4294967296, true) AS restored,
       next_xid, open_xids
FROM feed_sequencer
"""
# A long transaction elsewhere keeps deleted rows from being vacuumed. So this looks only at the
# transactions that had not ended at the last scan. A restored scan says nothing of this cluster.
# The upper bound excludes nothing, but makes the planner expect few rows and use the index.
_UNNUMBERED = """
SELECT ctid AS place, at, first_seq FROM feed_outbox
WHERE xid BETWEEN (SELECT CASE WHEN restored THEN 0 ELSE next_xid END FROM state)
              AND (SELECT 9223372036854775807)
UNION ALL
SELECT ctid, at, first_seq FROM feed_outbox
WHERE xid = ANY ((SELECT open_xids FROM state WHERE NOT restored)::bigint[])
"""
_HAS_WORK = f"""
WITH state AS ({_STATE})
SELECT restored OR (SELECT count(*) > 0 FROM ({_UNNUMBERED}) AS unnumbered) FROM state
"""
# After a wait for the lock, the DELETE passes over the rows that its last holder took.
# A game's time never runs backwards, so the order of `at` and `first_seq` is each game's order.
_NUMBER = f"""
WITH state AS ({_STATE} FOR UPDATE),
batch AS ({_UNNUMBERED} ORDER BY at, first_seq LIMIT {BATCH}),
scan AS (
    SELECT count(*) < {BATCH} AS whole,
           pg_snapshot_xmax(pg_current_snapshot())::text::bigint AS next_xid,
           ARRAY(SELECT pg_snapshot_xip(pg_current_snapshot())::text::bigint) AS open_xids
    FROM batch
), taken AS (
    DELETE FROM feed_outbox WHERE ctid = ANY (ARRAY(SELECT place FROM batch)) RETURNING *
), ends AS (
    INSERT INTO feeds (host, last_position) SELECT host, count(*) FROM taken GROUP BY host
    ON CONFLICT (host) DO UPDATE SET last_position = feeds.last_position + excluded.last_position
    RETURNING host, last_position
), numbered AS (
    INSERT INTO feed_items (host, position, game, first_seq, at, on_turn, events, outcome)
    SELECT host, last_position - count(*) OVER (PARTITION BY host)
                 + row_number() OVER (PARTITION BY host ORDER BY at, first_seq),
           game, first_seq, at, on_turn, events, outcome
    FROM taken JOIN ends USING (host)
)
UPDATE feed_sequencer SET
    epoch = CASE WHEN restored THEN gen_random_uuid() ELSE epoch END,
    written_by = pg_current_xact_id()::text::bigint,
    next_xid = CASE WHEN whole THEN scan.next_xid WHEN restored THEN 0 ELSE state.next_xid END,
    open_xids = CASE WHEN whole THEN scan.open_xids WHEN NOT restored THEN state.open_xids END
FROM state, scan
RETURNING whole
"""


class Outcome(Value, frozen=True, array_like=True):
    """How an append left its game. A tournament's `hand` is its round."""

    last_seq: int
    status: Status | TournamentStatus
    hand: int
    turn: int | None
    deadline: str | None
    tournament: str | None = None


read_outcome = msgspec.json.Decoder(Outcome).decode
_encode = msgspec.json.Encoder().encode


def outcome_of(after: State | Tournament) -> Outcome:
    if isinstance(after, Tournament):
        return Outcome(after.seq, after.status, after.round, None, after.next_round_at, after.id)
    table, cited = after.table, after.table.settings.tournament
    tournament = cited.id if cited else None
    return Outcome(after.seq, table.status, table.hand, after.turn, after.deadline, tournament)


def feed_item(after: State | Tournament, entries: Sequence[Entry]) -> Change:
    """The write that puts an append in the outbox. Its `values` are the item's columns."""
    if isinstance(after, Tournament):
        host, on_turn = after.terms.host, None
    else:
        host, on_turn = after.table.settings.host, player_on_turn(after)
    return _QUEUE(
        first_seq=entries[0]["seq"],
        host=host,
        at=entries[0]["at"],
        on_turn=on_turn,
        events=" ".join([entry["type"] for entry in entries]),
        outcome=_encode(outcome_of(after)).decode(),
    )


class Sequencer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_at_a_time = FairSemaphore(1)
        self._began = 0.0

    def catch_up(self, unless_within: float = 0) -> None:
        """Numbers what has been committed, unless that began within so many seconds.

        Callers that arrive together share one run, and so one connection.
        """
        soon_enough = time.monotonic() - unless_within
        with self._one_at_a_time:
            if self._began > soon_enough:
                return
            self._began = time.monotonic()
            if self._database.read(_HAS_WORK)[0][0]:
                for _ in range(MOST_BATCHES):
                    if self._database.run(_NUMBER, {})[0][0]:
                        return
