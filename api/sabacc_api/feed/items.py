"""Reading each host's numbered feed, and forgetting its old items."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Connection, Select, any_, bindparam, case, func, select, true
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.model.types import Value
from sabacc.record.codec import replay
from sabacc.record.entries import appends_in
from sabacc.tournament import record
from sabacc_api.damage import Damaged
from sabacc_api.db.tables import (
    ID,
    feed_items,
    feed_sequencer,
    feeds,
    follower_positions,
    games,
    seat_accounts,
    tournaments,
    webhooks,
)
from sabacc_api.feed.outbox import IS_LIVE, NO_GAME, Outcome, outcome_of, read_outcome
from sabacc_api.games.stored_accounts import account_in, read_people
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.stream_ids import is_tournament, names_tournament
from sabacc_api.telemetry.logs import log_fault

KEPT_FOR = timedelta(days=8)
GRACE_AFTER_RESUMING = timedelta(days=1)  # for a webhook to get its oldest items
FORGOTTEN_AT_ONCE = 2000  # of each host
NO_END = 2**62  # a seq that no log reaches

_host, _position = bindparam("of_host", type_=ID), bindparam("after", type_=BigInteger)


def _numbered_at(position: Any) -> Any:
    found = select(feed_items.c.numbered_at).where(
        feed_items.c.host == _host, feed_items.c.position == position
    )
    return found.scalar_subquery()


_EXTENT = select(
    feed_sequencer.c.epoch,
    func.coalesce(feeds.c.forgotten_position, 0),
    feeds.c.forgotten_numbered_at,
    func.coalesce(feeds.c.last_position, 0),
    func.coalesce(_numbered_at(feeds.c.last_position), feeds.c.forgotten_numbered_at),
    _numbered_at(_position),
).outerjoin_from(feed_sequencer, feeds, feeds.c.host == _host)

_ENDS = select(feeds.c.host, feeds.c.last_position).where(
    feeds.c.host == any_(bindparam("hosts", type_=ARRAY(ID)))
)


def _items(*conditions: Any) -> Select[Any]:
    of_game = games.c.game == feed_items.c.game
    on_turn = (seat_accounts.c.game == feed_items.c.game) & (
        seat_accounts.c.holder == feed_items.c.on_turn
    )
    return (
        select(
            *feed_items.c["position", "numbered_at", "game", "first_seq", "at"],
            *feed_items.c["events", "outcome"],
            select(seat_accounts.c.ciphertext).where(on_turn).scalar_subquery(),
            func.coalesce(
                select(games.c.metadata).where(of_game).scalar_subquery(),
                select(tournaments.c.metadata).filter_by(game=feed_items.c.game).scalar_subquery(),
            ),
        )
        .where(feed_items.c.host == _host, IS_LIVE, *conditions)
        .order_by(feed_items.c.position)
    )


_AFTER = _items(feed_items.c.position > _position).limit(bindparam("limit"))
_OF_GAMES_AFTER = _AFTER.where(~names_tournament(feed_items.c.game))
_AT = _items(feed_items.c.position == any_(bindparam("positions", type_=ARRAY(BigInteger))))


_first_numbered_at = select(feed_items.c.numbered_at).where(
    feed_items.c.host == feeds.c.host, feed_items.c.position == feeds.c.forgotten_position + 1
)
_oldest_kept = func.now() - KEPT_FOR
_catching_up = select(webhooks.c.host).where(
    webhooks.c.host == feeds.c.host, webhooks.c.resumed_at > func.now() - GRACE_AFTER_RESUMING
)
_WITH_OLD_ITEMS = select(feeds.c.host, feeds.c.forgotten_position).where(
    _first_numbered_at.scalar_subquery()
    < _oldest_kept - case((_catching_up.exists(), GRACE_AFTER_RESUMING), else_=timedelta())
)
_first_items = (feed_items.c.host == _host) & feed_items.c.position.between(
    _position + 1, _position + FORGOTTEN_AT_ONCE
)
_unread = select(follower_positions).where(
    follower_positions.c.host == _host, follower_positions.c.position < feed_items.c.position
)
_newest_old = (
    select(*feed_items.c["host", "position", "numbered_at"])
    .where(_first_items, feed_items.c.numbered_at < _oldest_kept, ~_unread.exists())
    .order_by(feed_items.c.position.desc())
    .limit(1)
    .subquery()
)
_cut = (
    feeds.update()
    .where(feeds.c.host == _newest_old.c.host, feeds.c.forgotten_position == _position)
    .values(
        forgotten_position=_newest_old.c.position, forgotten_numbered_at=_newest_old.c.numbered_at
    )
    .returning(feeds.c.forgotten_position)
    .cte("cut")
)
_FORGET = (
    feed_items.delete()
    .where(_first_items, feed_items.c.position <= select(_cut).scalar_subquery())
    .returning(true())
)
BLANK_ITEMS = (
    feed_items.update()
    .values(game=NO_GAME, first_seq=0, at=feed_items.c.numbered_at, on_turn=None)
    .values(events="", outcome="")
)
_BLANK = BLANK_ITEMS.where(feed_items.c.game == any_(bindparam("ids", type_=ARRAY(ID))))


def blank_items(connection: Connection, games: list[str]) -> None:
    """Empties these games' items. Each keeps its place in the feed, so its cursor stays good."""
    connection.execute(_BLANK, {"ids": games})


class Place(Value, frozen=True):
    """The point in a host's feed just after an item. Position 0 comes before the first.

    A database that was set back gives out positions again, but never at the same time.
    """

    position: int
    numbered_at: datetime | None


class Extent(Value, frozen=True):
    """What is kept of a host's feed. The `epoch` changes when a dump or a backup is loaded."""

    epoch: str
    start: Place
    end: Place
    asked: Place | None  # None if the feed cannot go on from there


class ItemRow(Value, frozen=True):
    place: Place
    game: str
    first_seq: int
    at: datetime
    events: list[str]
    outcome: Outcome
    account: str | None
    metadata: dict[str, str]


class FeedItems:
    def __init__(self, log: EventLog) -> None:
        self._log, self._database = log, log.database

    def extent(self, host: str, position: int = 0) -> Extent:
        [row] = self._database.read(_EXTENT, of_host=host, after=position)
        start, end, numbered_at = Place(*row[1:3]), Place(*row[3:5]), row[5]
        asked = Place(position, numbered_at) if numbered_at else None
        return Extent(row[0], start, end, start if position == start.position else asked)

    def last_positions(self, hosts: Iterable[str]) -> dict[str, int]:
        return dict(self._database.read(_ENDS, hosts=list(hosts)))

    def after(
        self, host: str, position: int, limit: int, *, tournaments: bool = False
    ) -> list[ItemRow]:
        return self._rows(
            _AFTER if tournaments else _OF_GAMES_AFTER, host, after=position, limit=limit
        )

    def at(self, host: str, positions: list[int]) -> list[ItemRow]:
        return self._rows(_AT, host, positions=positions)

    def forget_old(self) -> int:
        """Deletes a batch from the start of each feed that has old items. Returns how many."""
        return sum(
            len(self._database.run(_FORGET, {"of_host": host, "after": position}))
            for host, position in self._database.read(_WITH_OLD_ITEMS)
        )

    def _rows(self, statement: Select[Any], host: str, **params: Any) -> list[ItemRow]:
        rows = self._database.read(statement, of_host=host, **params)
        links = [(row.game, link) for row in rows if (link := row[-2])]
        linked = read_people(self._log.people, host, links)
        return [
            ItemRow(
                Place(position, numbered_at),
                game,
                first_seq,
                at,
                events.split(),
                self._outcome(game, first_seq, outcome),
                account_in(linked, link),
                metadata or {},
            )
            for position, numbered_at, game, first_seq, at, events, outcome, link, metadata in rows
        ]

    def _outcome(self, game: str, first_seq: int, stored: str) -> Outcome:
        try:
            return read_outcome(stored)
        except msgspec.MsgspecError:
            log_fault(Damaged.derived(game, feed_items.name))
            return _outcome_from_log(self._log, game, first_seq)


def _outcome_from_log(log: EventLog, game: str, first_seq: int) -> Outcome:
    """How the append that starts at `first_seq` left its game."""
    append = next(appends_in(log.between(game, first_seq, NO_END)), None)
    if append is None:
        raise Damaged.event(game, first_seq)
    if is_tournament(game):
        return outcome_of(record.replay(log.between(game, 1, append[-1]["seq"])))
    return outcome_of(replay(log.up_to(game, append[-1]["seq"])))
