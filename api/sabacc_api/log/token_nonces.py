"""The random part of each token and join code that is issued during a game.

Players, versions and invitations are counted, and a restore sets the counts back. With a nonce, the
same count never gives the same token twice. What a game begins with needs none if the game's id is
random, but a tournament draws its tables' ids from a seed. What 1.0 and 1.1 issued has none.
"""

import secrets
from collections.abc import Iterator, Sequence

from sqlalchemy import bindparam, select

from sabacc.play.command import GUEST
from sabacc.record.entries import Entry
from sabacc.tournament.export import entrant_holder
from sabacc_api.db.changes import GAME, Change, Write, insert_rows
from sabacc_api.db.database import Database
from sabacc_api.db.tables import token_nonces

_ADD = Write(insert_rows(token_nonces, "holder", "version", "nonce"))
_FIND = select(token_nonces.c.nonce).where(
    token_nonces.c.game == GAME,
    token_nonces.c.holder == bindparam("holder"),
    token_nonces.c.version == bindparam("version"),
)


def new_nonces(entries: Sequence[Entry]) -> list[Change]:
    """The write that gives a nonce to whatever these entries issue, if they issue anything."""
    issued = _issued_at_start(entries[0]) if entries[0]["seq"] == 1 else _issued_by(entries)
    rows = [
        {"holder": holder, "version": version, "nonce": secrets.token_hex(8)}
        for holder, version in issued
    ]
    return [_ADD(rows=rows)] if rows else []


def nonce_of(database: Database, game: str, holder: str, version: int) -> str:
    """It is empty if there is none."""
    rows = database.read(_FIND, game=game, holder=holder, version=version)
    return rows[0][0] if rows else ""


def _issued_at_start(created: Entry) -> Iterator[tuple[str, int]]:
    table = created["data"].get("table")
    if table and table["settings"].get("tournament"):
        yield from ((seat["player"], 0) for seat in table["seats"])


def _issued_by(entries: Sequence[Entry]) -> Iterator[tuple[str, int]]:
    for entry in entries:
        kind, data = entry["type"], entry["data"]
        if kind == "player_seated":
            yield data["player"], 0
        elif kind == "entrant_entered":
            yield entrant_holder(data["entrant"]), 0
        elif kind == "token_replaced":
            yield data["holder"], data["version"]
        if kind in ("seat_opened", "token_replaced") and data.get("invitation"):
            yield GUEST, data["invitation"]
