"""Looking up one game's hands and disputes.

A derived row only says where to look. The entries returned are checked against the events there.
"""

import sys
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, Text, any_, bindparam, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by

from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.damage import Damaged
from sabacc_api.db.paging import first_page
from sabacc_api.db.tables import disputes, events, hands
from sabacc_api.log.event_log import EventLog

DISPUTES_PER_READ = 32


def _body_at(seq: ColumnElement[int]) -> ColumnElement[str]:
    found = select(events.c.body).where(events.c.game == hands.c.game, events.c.seq == seq)
    return found.scalar_subquery()


_in_range = (
    hands.c.game == bindparam("game"),
    hands.c.hand.between(bindparam("first"), bindparam("last")),
)
_HAND_SPANS = select(*hands.c["hand", "first_seq", "last_seq"]).where(*_in_range)
_DISCLOSED = select(*hands.c["hand", "disclosed_seq"], _body_at(hands.c.disclosed_seq)).where(
    *_in_range, hands.c.disclosed_seq <= bindparam("seq")
)
_HANDS = first_page(
    select(
        *hands.c["hand", "first_seq", "result_seq", "last_seq", "disclosed_seq"],
        _body_at(hands.c.first_seq).label("started"),
        _body_at(hands.c.result_seq).label("ended"),
        _body_at(hands.c.last_seq).label("last"),
        _body_at(hands.c.disclosed_seq).label("disclosure"),
    ).where(*_in_range),
    order="hand",
    body="started",
)
_DISPUTES = (
    select(
        *disputes.c["dispute", "seqs"],
        select(func.array_agg(aggregate_order_by(events.c.body, events.c.seq)))
        .where(events.c.game == disputes.c.game, events.c.seq == any_(disputes.c.seqs))
        .scalar_subquery(),
    )
    .where(
        disputes.c.game == bindparam("game"),
        disputes.c.dispute > bindparam("after"),
        disputes.c.status == func.coalesce(bindparam("status", type_=Text), disputes.c.status),
    )
    .order_by(disputes.c.dispute)
    .limit(bindparam("limit"))
)


class HandRow(Value, frozen=True):
    hand: int
    first_seq: int
    last_seq: int | None
    disclosed: bool
    started: Entry
    ended: Entry | None


class Listings:
    def __init__(self, log: EventLog) -> None:
        self._log, self.database = log, log.database

    def hands(self, game: str, after: int, limit: int) -> Iterator[HandRow]:
        """Do not keep the rows: a hand's first event holds all of the script that is left."""
        final = after + limit
        while after < final and (
            rows := self.database.read(_HANDS, game=game, first=after + 1, last=final)
        ):
            for row in rows:
                after += 1
                yield self._hand(game, after, row)

    def spans(self, game: str, first: int, last: int) -> dict[int, tuple[int, int | None]]:
        """Each hand's first seq, and its last if it is over.

        They are not checked, so that a damaged hand can be audited. No grant may rest on them.
        """
        rows = self.database.read(_HAND_SPANS, game=game, first=first, last=last)
        return {hand: (first_seq, last_seq) for hand, first_seq, last_seq in rows}

    def disclosed(self, game: str, first: int, last: int, seq: int) -> frozenset[int]:
        """Which of these hands had been disclosed by event `seq`."""
        rows = self.database.read(_DISCLOSED, game=game, first=first, last=last, seq=seq)
        for row in rows:
            self._hands_event(game, "hand_disclosed", *row)
        return frozenset(row.hand for row in rows)

    def disputes(
        self, game: str, status: str | None, after: int, limit: int = sys.maxsize
    ) -> Iterator[list[Entry]]:
        """The entries about each dispute."""
        while limit:
            batch = min(limit, DISPUTES_PER_READ)
            rows = self.database.read(_DISPUTES, game=game, status=status, after=after, limit=batch)
            yield from (self._dispute(game, *row) for row in rows)
            if len(rows) < batch:
                return
            after, limit = rows[-1][0], limit - batch

    def _hand(self, game: str, hand: int, row: Row[Any]) -> HandRow:
        started = self._hands_event(game, "hand_started", hand, row.first_seq, row.started)
        ended, disclosed = None, row.disclosed_seq is not None
        if (row.result_seq, row.last_seq) != (None, None):
            ended = self._hands_event(game, "hand_ended", hand, row.result_seq, row.ended)
            last = ended
            if row.last_seq != row.result_seq:
                last = self._event(game, hands, row.last_seq, row.last)
            if "signature" not in last or (last["hand"], last["at"]) != (hand, ended["at"]):
                raise Damaged.derived(game, hands.name)
        if disclosed:
            self._hands_event(game, "hand_disclosed", hand, row.disclosed_seq, row.disclosure)
        return HandRow(hand, row.first_seq, row.last_seq, disclosed, started, ended)

    def _hands_event(self, game: str, kind: str, hand: int, seq: int, body: str | None) -> Entry:
        entry = self._event(game, hands, seq, body)
        about = entry["data"] if entry["type"] == "hand_disclosed" else entry
        if (entry["type"], about["hand"]) != (kind, hand):
            raise Damaged.derived(game, hands.name)
        return entry

    def _dispute(
        self, game: str, number: int, seqs: list[int], bodies: list[str] | None
    ) -> list[Entry]:
        rows = zip_longest(seqs, bodies or ())
        record = [self._event(game, disputes, seq, body) for seq, body in rows]
        about = {entry["data"].get("dispute") for entry in record}
        if about != {number} or record[0]["type"] != "dispute_opened":
            raise Damaged.derived(game, disputes.name)
        return record

    def _event(self, game: str, table: Table, seq: int, body: str | None) -> Entry:
        """The event that a row of the table points to."""
        if body is None:
            raise Damaged.derived(game, table.name)
        return next(self._log.authenticated(game, seq, [body]))
