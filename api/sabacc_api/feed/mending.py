"""Checking the feed's items against the log, and making the wrong ones again."""

from collections.abc import Iterator
from datetime import datetime
from operator import eq
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import BigInteger, bindparam, case, extract, select, tuple_

from sabacc.record.entries import appends_in
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, events, feed_items
from sabacc_api.feed.items import BLANK_ITEMS, NO_END
from sabacc_api.feed.outbox import IS_LIVE, NO_GAME, Outcome, feed_item, read_outcome
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.projection import StreamType

ROWS_AT_ONCE = 5000

_key = feed_items.c["position", "host"]
_given_key = tuple_(bindparam("at_position", type_=BigInteger), bindparam("of_host", type_=ID))
_of_game = feed_items.c.game == bindparam("of_game", type_=ID)
# PostgreSQL can hold times that Python cannot. An item with one is read as having no time.
_at = case((extract("year", feed_items.c.at).between(1970, 9998), feed_items.c.at)).label("at")
_FIRST = (
    select(*_key, _at, *feed_items.c["first_seq", "on_turn", "events", "outcome"])
    .where(_of_game)
    .order_by(*_key)
    .limit(ROWS_AT_ONCE)
)
_AFTER = _FIRST.where(tuple_(*_key) > _given_key)

# Naming the game keeps an item blank if its game has been deleted since it was read.
_is_given = _of_game & (tuple_(*_key) == _given_key)
_MEND, _BLANK = feed_items.update().where(_is_given), BLANK_ITEMS.where(_is_given)

_has_log = select(events.c.game).where(events.c.game == feed_items.c.game).exists()
_is_stray = (IS_LIVE | (feed_items.c.game != NO_GAME)) & ~_has_log
_ANY_STRAY = select(feed_items.c.game).where(_is_stray).limit(1)
_BLANK_STRAYS = BLANK_ITEMS.where(_is_stray)


class Item(NamedTuple):
    """What an item says. A time or an outcome that cannot be read is None."""

    host: str
    at: datetime | None
    first_seq: int
    on_turn: str | None
    events: str
    outcome: Outcome | None


class WrongItem(NamedTuple):
    """`right` is None if it stands for none of the game's appends, or is in another host's feed."""

    host: str
    position: int
    right: Item | None


def wrong_items(log: EventLog, stream: StreamType[Any], game: str) -> list[WrongItem]:
    """The game's items that do not match its log."""
    stored = list(_stored_items(log.database, game))
    if not stored:
        return []
    # Either end of an append finds it, so an item can be mended whichever of them is wrong.
    starts = {item.first_seq for _, item in stored}
    ends = {_last_seq(item) for _, item in stored}
    by_start, by_end = {}, {}
    for item in _items_from_log(log, stream, game):
        if item.first_seq in starts or _last_seq(item) in ends:
            by_start[item.first_seq] = by_end[_last_seq(item)] = item
    wrong = []
    for position, item in stored:
        right = _most_like(item, by_start.get(item.first_seq), by_end.get(_last_seq(item)))
        if right != item:
            wrong.append(WrongItem(item.host, position, right))
    return wrong


def mend_items(log: EventLog, stream: StreamType[Any], game: str) -> None:
    """An item that cannot be made again is blanked, so that its cursor stays good."""
    for host, position, right in wrong_items(log, stream, game):
        key = {"of_game": game, "of_host": host, "at_position": position}
        if right:
            outcome = msgspec.json.encode(right.outcome).decode()
            log.database.run(_MEND, {**key, **right._asdict(), "outcome": outcome})
        else:
            log.database.run(_BLANK, key)


def has_stray_items(database: Database) -> bool:
    """Whether the feed has an item of a game with no events."""
    with database.transaction() as connection:
        return connection.scalar(_ANY_STRAY) is not None


def blank_stray_items(database: Database) -> None:
    with database.transaction() as connection:
        connection.execute(_BLANK_STRAYS)


def _stored_items(database: Database, game: str) -> Iterator[tuple[int, Item]]:
    """Each comes with its position."""
    rows = database.read(_FIRST, of_game=game)
    while rows:
        for position, host, at, first_seq, on_turn, types, outcome in rows:
            yield position, Item(host, at, first_seq, on_turn, types, _readable(outcome))
        if len(rows) < ROWS_AT_ONCE:
            return
        rows = database.read(_AFTER, of_game=game, of_host=host, at_position=position)


def _items_from_log(log: EventLog, stream: StreamType[Any], game: str) -> Iterator[Item]:
    state = stream.blank
    for entries in appends_in(log.between(game, 1, NO_END)):
        state = stream.replay(entries, state)
        row = feed_item(state, entries).values
        at, outcome = datetime.fromisoformat(row["at"]), read_outcome(row["outcome"])
        yield Item(**row)._replace(at=at, outcome=outcome)


def _readable(outcome: str) -> Outcome | None:
    try:
        return read_outcome(outcome)
    except msgspec.MsgspecError:
        return None


def _last_seq(item: Item) -> int | None:
    return item.outcome.last_seq if item.outcome else None


def _most_like(item: Item, *candidates: Item | None) -> Item | None:
    of_its_host = (each for each in candidates if each and each.host == item.host)
    return max(of_its_host, key=lambda each: sum(map(eq, each, item)), default=None)
