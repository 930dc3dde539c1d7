"""Deleting streams of events, with every row about them, in one transaction.

The rows are found from the tables' metadata: a column `game` holds a stream's id, and a column
`host` a host's. So a new table is covered without being named here.
"""

import time
from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection, Table, any_, bindparam, func, literal, select, union
from sqlalchemy.dialects.postgresql import ARRAY, insert

from sabacc.model.types import Value
from sabacc.record.entries import Receipt
from sabacc_api.accounts.keeping import release_results
from sabacc_api.accounts.totals import LOCK
from sabacc_api.db.database import Database
from sabacc_api.db.tables import (
    ID,
    KEPT_BY_PRUNING,
    deleted_games,
    events,
    feed_items,
    feed_outbox,
    metadata,
    webhooks,
)
from sabacc_api.feed.items import blank_items
from sabacc_api.feed.outbox import NO_GAME
from sabacc_api.webhooks.queue import dequeue_games

SECONDS_FOR_REQUESTS_UNDER_WAY = 1

_ids = bindparam("ids", type_=ARRAY(ID))
_host = bindparam("of_host", type_=ID)

# The log's trigger refuses a delete in any transaction that has not said this.
_ALLOW_DELETING = select(func.set_config("sabacc.deleting", "on", True))

_given = func.unnest(_ids).table_valued("game").render_derived()
_last_seq = select(func.max(events.c.seq)).where(events.c.game == _given.c.game).scalar_subquery()
# This takes each stream's next seq, as an append would. An append that had it first makes it give
# no row. One that comes later waits, and is then refused by the trigger on `summaries`.
_TAKE_NEXT_SEQS = (
    insert(events)
    .from_select(
        ["game", "seq", "body"],
        select(_given.c.game, func.coalesce(_last_seq, 0) + 1, literal("")).order_by(_given.c.game),
    )
    .on_conflict_do_nothing()
    .returning(events.c.game, events.c.seq)
)


class StreamEnd(Value, frozen=True):
    """What remains of a deleted stream. A tournament's table is `part_of` that tournament."""

    host: str
    created_at: datetime
    receipt: Receipt
    part_of: str | None = None


class Deletion:
    def __init__(self, database: Database) -> None:
        self._database = database

    def delete(self, ends: Sequence[StreamEnd], *, keep_results: bool) -> bool:
        """Deletes all of these streams or, if any no longer ends where it is said to, none."""
        last_seqs = {end.receipt.game: end.receipt.seq for end in ends}
        ids = list(last_seqs)
        self._database.require_writable()
        with self._database.transaction() as connection:
            taken = connection.execute(_TAKE_NEXT_SEQS, {"ids": ids})
            if {game: seq - 1 for game, seq in taken} != last_seqs:
                connection.rollback()
                return False
            _delete_logs(connection, ids)
            release_results(connection, ids, keep=keep_results)
            for host in sorted({end.host for end in ends}):
                dequeue_games(connection, host, ids)
            blank_items(connection, ids)
            _delete_rows(connection, ids, spared=KEPT_BY_PRUNING if keep_results else ())
            connection.execute(insert(deleted_games), [_as_row(end) for end in ends])
        return True

    def delete_host(self, host: str) -> None:
        """Deletes a host and all that it has, games in play included."""
        self._delete_host(host)
        # A request that had already shown the key, or a follower of the feed, may yet add a row.
        time.sleep(SECONDS_FOR_REQUESTS_UNDER_WAY)
        self._delete_host(host)

    def _delete_host(self, host: str) -> None:
        of_host, having_both = {"of_host": host}, _having("host", "game")
        streams = union(*[select(each.c.game).where(each.c.host == _host) for each in having_both])
        with self._database.transaction() as connection:
            ids = list(set(connection.scalars(streams, of_host)) - {NO_GAME})
            in_play = set(ids)
            while in_play:
                in_play -= set(connection.scalars(_TAKE_NEXT_SEQS, {"ids": list(in_play)}))
            _delete_logs(connection, ids)
            connection.execute(LOCK)
            # A delivery locks its webhook before its queue, so this does too.
            connection.execute(webhooks.delete().where(webhooks.c.host == _host), of_host)
            _delete_rows(connection, ids)
            for table in _having("host"):
                connection.execute(table.delete().where(table.c.host == _host), of_host)


def _having(*columns: str) -> list[Table]:
    return [each for each in metadata.sorted_tables if all(name in each.c for name in columns)]


def _delete_logs(connection: Connection, ids: list[str]) -> None:
    """This is the slow part, so it comes before any lock that another game needs."""
    connection.execute(_ALLOW_DELETING)
    # The outbox goes before the feed, or an item on its way between them would be missed.
    for table in (events, feed_outbox):
        connection.execute(table.delete().where(table.c.game == any_(_ids)), {"ids": ids})


def _delete_rows(connection: Connection, ids: list[str], spared: Collection[Table] = ()) -> None:
    for table in _having("game"):
        if table not in (events, feed_outbox, feed_items, *spared):
            connection.execute(table.delete().where(table.c.game == any_(_ids)), {"ids": ids})


def _as_row(end: StreamEnd) -> dict[str, object]:
    receipt = end.receipt
    return {
        "game": receipt.game,
        "host": end.host,
        "part_of": end.part_of,
        "created_at": end.created_at,
        "seq": receipt.seq,
        "hash": bytes.fromhex(receipt.hash),
        "signing_key": receipt.signature.key,
        "signature": bytes.fromhex(receipt.signature.value),
    }
