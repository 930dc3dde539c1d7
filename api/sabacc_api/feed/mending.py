"""Finding the feed's unreadable items, and making them again from the log."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import msgspec
from sqlalchemy import Row, bindparam, case, extract, select, tuple_

from sabacc.record.codec import replay
from sabacc.record.entries import appends_in
from sabacc.tournament import record
from sabacc_api.damage import Damaged
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, feed_items
from sabacc_api.feed.outbox import IS_LIVE, Outcome, outcome_of, read_outcome
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.stream_ids import is_tournament

ROWS_AT_ONCE = 5000
_NO_END = 2**62

_key = feed_items.c["host", "position"]
_given_key = tuple_(bindparam("of_host", type_=ID), bindparam("at_position"))
# PostgreSQL can hold times that Python cannot. An item with one is read as having no outcome.
_has_time = extract("year", feed_items.c.at).between(1970, 9999)
_outcome = case((_has_time, feed_items.c.outcome), else_="").label("outcome")
_FIRST = select(*_key, *feed_items.c["game", "first_seq"], _outcome).order_by(*_key)
_FIRST = _FIRST.where(IS_LIVE).limit(ROWS_AT_ONCE)
_AFTER = _FIRST.where(tuple_(*_key) > _given_key)
_MEND = feed_items.update().where(tuple_(*_key) == _given_key)


def outcome_from_log(log: EventLog, game: str, first_seq: int) -> Outcome:
    """How the append that starts at `first_seq` left its game."""
    append = next(appends_in(log.between(game, first_seq, _NO_END)), None)
    if append is None:
        raise Damaged.event(game, first_seq)
    if is_tournament(game):
        return outcome_of(record.replay(log.between(game, 1, append[-1]["seq"])))
    return outcome_of(replay(log.up_to(game, append[-1]["seq"])))


def unreadable_items(database: Database) -> Iterator[Row[str, int, str, int, str]]:
    rows = database.read(_FIRST)
    while rows:
        for row in rows:
            try:
                read_outcome(row.outcome)
            except msgspec.MsgspecError:
                yield row
        rows = database.read(_AFTER, of_host=rows[-1].host, at_position=rows[-1].position)


def mend_items(log: EventLog) -> None:
    """Leaves the items of a game whose log is damaged, which a rebuild reports anyway."""
    for host, position, game, first_seq, _ in unreadable_items(log.database):
        with suppress(Damaged):
            text = msgspec.json.encode(outcome_from_log(log, game, first_seq)).decode()
            [first] = log.between(game, first_seq, first_seq)
            mended = {"outcome": text, "at": datetime.fromisoformat(first["at"])}
            log.database.run(_MEND, {"of_host": host, "at_position": position, **mended})
