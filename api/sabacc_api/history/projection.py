"""A row for each hand, which says where its events are in the log."""

from collections.abc import Iterator

from sqlalchemy import BigInteger, bindparam, func

from sabacc.events.game import HandDisclosed, HandEnded, HandStarted
from sabacc_api.db.changes import Change, Write, insert_row, update_rows
from sabacc_api.db.tables import hands
from sabacc_api.log.projection import Append, Projection

_is_the_hand = hands.c.hand == bindparam("hand")
_START = Write(insert_row(hands, "hand", "first_seq", "result_seq", "last_seq"))
_END = Write(update_rows(hands, "result_seq", "last_seq").where(_is_the_hand))
_DISCLOSE = Write(
    update_rows(hands)
    .where(_is_the_hand)
    .values(disclosed_seq=func.coalesce(hands.c.disclosed_seq, bindparam("seq", type_=BigInteger)))
)


def _changes(append: Append) -> Iterator[Change]:
    endings = {
        entry["hand"]: {"result_seq": entry["seq"], "last_seq": append.after.seq}
        for entry in append.of(HandEnded)
    }
    for entry in append.of(HandStarted):
        # A hand can end in the append that deals it, whose changes cannot see each other's rows.
        ending = endings.pop(entry["hand"], {"result_seq": None, "last_seq": None})
        yield _START(hand=entry["hand"], first_seq=entry["seq"], **ending)
    for hand, ending in endings.items():
        yield _END(hand=hand, **ending)
    for entry in append.of(HandDisclosed):
        yield _DISCLOSE(hand=entry["data"]["hand"], seq=entry["seq"])


HANDS = Projection(hands, (HandStarted, HandEnded, HandDisclosed), _changes)
