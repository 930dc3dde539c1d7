"""A row for each seat that has an account, and for each name that the record leaves out.

Neither holds the account or the name itself, and an erased person has none.
"""

from collections.abc import Iterator

from sqlalchemy import Table, Text, any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.events.accounts import AccountSet, holder_of
from sabacc.events.game import GameEnded
from sabacc.events.seats import PlayerLeft, PlayerSeated
from sabacc.model.state import State
from sabacc_api.db.changes import (
    GAME,
    WAS_APPENDED,
    Change,
    Write,
    delete_rows,
    given_rows,
    update_rows,
    upsert,
)
from sabacc_api.db.tables import people, seat_accounts, seat_names
from sabacc_api.games.projections.games import GAME_CREATED_AT
from sabacc_api.log.people import ERASABLE, Person
from sabacc_api.log.projection import Append, Projection

Row = dict[str, object]


class _RowsByHolder:
    """A table whose rows follow a seat's holder from invitation to player, and out of play."""

    def __init__(self, table: Table) -> None:
        columns = [each.name for each in table.c if each.name not in ("game", "created_at")]
        given = given_rows(table, *columns)
        # The lock makes an append and an erasure of the same person take turns.
        has_key = select(people.c.digest).where(people.c.digest == given.c.digest)
        rows = select(GAME, *given.c, GAME_CREATED_AT).where(
            WAS_APPENDED,
            has_key.with_for_update(read=True, key_share=True).exists()
            | ~given.c.ciphertext.startswith(ERASABLE),
        )
        self._save = Write(upsert(table, ["game", *columns, "created_at"], rows))
        is_named = table.c.holder == any_(bindparam("holders", type_=ARRAY(Text)))
        self._claim = Write(update_rows(table, "holder").where(is_named))
        self._stop_playing = Write(update_rows(table).where(is_named).values(playing=False))
        self._drop = Write(delete_rows(table).where(is_named))

    def changes(
        self, append: Append, saved: dict[str, Row], dropped: list[str]
    ) -> Iterator[Change]:
        was_playing, playing = _playing(append.before), _playing(append.after)
        if rows := [row | {"holder": who, "playing": who in playing} for who, row in saved.items()]:
            yield self._save(rows=rows, at=append.at)
        for was, now in zip(append.before.table.seats, append.after.table.seats, strict=False):
            if was.kind == "open" and now.kind != "open" and (invitation := holder_of(was)):
                was_playing.discard(invitation)
                if now.player and now.player not in (*saved, *dropped):
                    yield self._claim(holders=[invitation], holder=now.player)
                else:
                    dropped = [*dropped, invitation]
        if dropped:
            yield self._drop(holders=dropped)
        if stopped := was_playing - playing:
            yield self._stop_playing(holders=list(stopped))


_ACCOUNTS, _NAMES = _RowsByHolder(seat_accounts), _RowsByHolder(seat_names)


def _account_changes(append: Append) -> Iterator[Change]:
    links = _links(append)
    saved = {holder: _row(link, person) for holder, link, person in links if link and person}
    return _ACCOUNTS.changes(append, saved, [holder for holder, _, person in links if not person])


def _name_changes(append: Append) -> Iterator[Change]:
    links, host = _links(append), append.after.table.settings.host
    copied = append.entries[0]["type"] == "account_set"
    saved = {
        holder: _row(link, person)
        | {"name_key": _bytea(append.people.name_key(host, link, name)), "copied": copied}
        for holder, link, person in links
        if link and person and (name := person.name)
    }
    erased = [holder for holder, link, person in links if link and not person]
    return _NAMES.changes(append, saved, erased)


def _links(append: Append) -> list[tuple[str, str | None, Person | None]]:
    """The holder and ciphertext of each link that the append makes or ends, and whom it is to."""
    links = [(each["data"]["holder"], each["data"]["ciphertext"]) for each in append.of(AccountSet)]
    found = append.linked(append.after.table.settings.host, [link for _, link in links if link])
    return [(holder, link, found.get(link)) for holder, link in links]


def _row(ciphertext: str, person: Person) -> Row:
    return {"digest": _bytea(person.digest), "ciphertext": ciphertext}


def _bytea(value: bytes) -> str:
    return f"\\x{value.hex()}"


def _playing(state: State) -> set[str | None]:
    seats = () if state.table.status == "ended" else state.table.seats
    return {holder_of(seat) for seat in seats if seat.kind != "empty"}


_FOLLOWS = (AccountSet, PlayerSeated, PlayerLeft, GameEnded)
SEAT_ACCOUNTS = Projection(seat_accounts, _FOLLOWS, _account_changes)
SEAT_NAMES = Projection(seat_names, _FOLLOWS, _name_changes)
