"""A row for each player or open seat that has an account. It never holds the account itself."""

from collections.abc import Iterator

from sqlalchemy import Text, any_, bindparam, select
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
from sabacc_api.db.tables import seat_accounts
from sabacc_api.games.projections.games import GAME_CREATED_AT
from sabacc_api.log.projection import Append, Projection

_COLUMNS = ("holder", "digest", "ciphertext", "playing")
_rows = select(GAME, *given_rows(seat_accounts, *_COLUMNS).c, GAME_CREATED_AT).where(WAS_APPENDED)
_LINK = Write(upsert(seat_accounts, ["game", *_COLUMNS, "created_at"], _rows))

_is_named = seat_accounts.c.holder == any_(bindparam("holders", type_=ARRAY(Text)))
_CLAIM = Write(update_rows(seat_accounts, "holder").where(_is_named))
_STOP_PLAYING = Write(update_rows(seat_accounts).where(_is_named).values(playing=False))
_UNLINK = Write(delete_rows(seat_accounts).where(_is_named))


def _changes(append: Append) -> Iterator[Change]:
    was_playing, playing = _playing(append.before), _playing(append.after)
    links = [entry["data"] for entry in append.of(AccountSet)]
    if rows := [_row(append, playing, **link) for link in links if link["ciphertext"]]:
        yield _LINK(rows=rows, at=append.at)
    unlinked = [link["holder"] for link in links if not link["ciphertext"]]
    for was, now in zip(append.before.table.seats, append.after.table.seats, strict=False):
        if was.kind == "open" and now.kind != "open":
            invitation = holder_of(was)
            was_playing.discard(invitation)
            if now.player:
                yield _CLAIM(holders=[invitation], holder=now.player)
            else:
                unlinked.append(invitation)
    if unlinked:
        yield _UNLINK(holders=unlinked)
    if stopped := was_playing - playing:
        yield _STOP_PLAYING(holders=list(stopped))


def _row(
    append: Append, playing: set[str | None], holder: str, ciphertext: str
) -> dict[str, object]:
    digest = append.account_digest(ciphertext, append.after.table.settings.host)
    values = holder, f"\\x{digest.hex()}", ciphertext, holder in playing
    return dict(zip(_COLUMNS, values, strict=True))


def _playing(state: State) -> set[str | None]:
    seats = () if state.table.status == "ended" else state.table.seats
    return {holder_of(seat) for seat in seats if seat.kind != "empty"}


SEAT_ACCOUNTS = Projection(
    seat_accounts, (AccountSet, PlayerSeated, PlayerLeft, GameEnded), _changes
)
