"""Looking up one game's hands and disputes."""

import sys
from collections.abc import Iterator

from sqlalchemy import ColumnElement, Text, any_, bindparam, func, select

from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.store.database import Database
from sabacc_api.store.event_log import JOINED_BODIES
from sabacc_api.store.paging import first_page
from sabacc_api.store.tables import disputes, events, hands

DISPUTES_PER_READ = 32


def _body_at(seq: ColumnElement[int]) -> ColumnElement[str]:
    found = select(events.c.body).where(events.c.game == hands.c.game, events.c.seq == seq)
    return found.scalar_subquery()


_in_range = (
    hands.c.game == bindparam("game"),
    hands.c.hand.between(bindparam("first"), bindparam("last")),
)
_HAND_SPANS = select(*hands.c["hand", "first_seq", "last_seq"]).where(*_in_range)
_DISCLOSED = select(hands.c.hand).where(*_in_range, hands.c.disclosed_seq <= bindparam("seq"))
_HANDS = first_page(
    select(
        *hands.c["hand", "first_seq", "last_seq"],
        hands.c.disclosed_seq.is_not(None).label("disclosed"),
        _body_at(hands.c.first_seq).label("started"),
        _body_at(hands.c.result_seq).label("ended"),
    ).where(*_in_range),
    order="hand",
    body="started",
)
_DISPUTES = (
    select(
        disputes.c.dispute,
        select(JOINED_BODIES)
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
    def __init__(self, database: Database) -> None:
        self.database = database

    def hands(self, game: str, after: int, limit: int) -> Iterator[HandRow]:
        """Do not keep the rows: a hand's first event holds all of the script that is left."""
        decode, final = self.database.codec.to_entry, after + limit
        while after < final and (
            rows := self.database.read(_HANDS, game=game, first=after + 1, last=final)
        ):
            for hand, first, last, disclosed, started, ended in rows:
                yield HandRow(
                    hand, first, last, disclosed, decode(started), ended and decode(ended)
                )
            after = rows[-1][0]

    def spans(self, game: str, first: int, last: int) -> dict[int, tuple[int, int | None]]:
        """Each hand's first seq, and its last if it is over."""
        rows = self.database.read(_HAND_SPANS, game=game, first=first, last=last)
        return {hand: (first_seq, last_seq) for hand, first_seq, last_seq in rows}

    def disclosed(self, game: str, first: int, last: int, seq: int) -> frozenset[int]:
        """Which of these hands had been disclosed by event `seq`."""
        rows = self.database.read(_DISCLOSED, game=game, first=first, last=last, seq=seq)
        return frozenset(hand for (hand,) in rows)

    def disputes(
        self, game: str, status: str | None, after: int, limit: int = sys.maxsize
    ) -> Iterator[list[Entry]]:
        """The entries about each dispute."""
        while limit:
            batch = min(limit, DISPUTES_PER_READ)
            rows = self.database.read(_DISPUTES, game=game, status=status, after=after, limit=batch)
            yield from (self.database.codec.to_entries(bodies) for _, bodies in rows)
            if len(rows) < batch:
                return
            after, limit = rows[-1][0], limit - batch
