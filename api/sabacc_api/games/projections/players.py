"""Each player's sums and hands."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Text, bindparam, func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.events.accounts import AccountSet
from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameCreated, GameEnded, HandEnded
from sabacc.events.options import OptionsChanged
from sabacc.events.reports import ReportWithdrawn
from sabacc.events.seats import ChipsAdded, PlayerLeft, PlayerSeated
from sabacc.model.spelling import plain
from sabacc.record.codec import read_event
from sabacc.results import TALLIED, Tally, hand_tallies, tallies_in
from sabacc_api.db.changes import (
    GAME,
    WAS_APPENDED,
    Change,
    Write,
    delete_rows,
    given_rows,
    update_rows,
)
from sabacc_api.db.tables import TIMESTAMP, player_hands, players, seat_accounts
from sabacc_api.games.projections.games import GAME_CREATED_AT
from sabacc_api.log.projection import Append, Projection

_SUMS = ("chips_in", "net", "hands", "hands_won")
_COLUMNS = ("seat", "name", "name_key", "joined_seq", "left_seq", "last_hand", *_SUMS)
_given = given_rows(players, "player", *_COLUMNS)
_leaver = (
    select(players.c.player)
    .where(players.c.game == GAME, players.c.seat == _given.c.seat)
    .where(players.c.last_hand >= _given.c.last_hand)
    .order_by(players.c.joined_seq)
    .limit(1)
    .scalar_subquery()
)
_named = func.coalesce(_given.c.player, _leaver)
_insert = insert(players).from_select(
    ["game", "player", "created_at", *_COLUMNS],
    select(GAME, _named, GAME_CREATED_AT, *_given.c[_COLUMNS]).where(
        WAS_APPENDED, _named.is_not(None)
    ),
)
_ADD = Write(
    _insert.on_conflict_do_update(
        index_elements=[players.c.game, players.c.player],
        set_={name: players.c[name] + _insert.excluded[name] for name in _SUMS}
        | {
            name: func.greatest(players.c[name], _insert.excluded[name])
            for name in ("last_hand", "left_seq")
        },
    )
)


def _digest_of(player: ColumnElement[str]) -> ColumnElement[bytes]:
    linked = seat_accounts.c.game == GAME, seat_accounts.c.holder == player
    return select(seat_accounts.c.digest).where(*linked).scalar_subquery()


_HAND_COLUMNS = ("hand", "player", "net", "won")
_hands = given_rows(player_hands, *_HAND_COLUMNS)
_ADD_HANDS = Write(
    insert(player_hands).from_select(
        ["game", *_HAND_COLUMNS, "ended_at", "digest"],
        select(
            GAME, *_hands.c, bindparam("at", type_=TIMESTAMP), _digest_of(_hands.c.player)
        ).where(WAS_APPENDED),
    )
)
_WITHDRAW = Write(delete_rows(player_hands).where(player_hands.c.hand == bindparam("withdrawn")))
_whose = bindparam("whose", type_=Text)
_RELINK = Write(update_rows(player_hands, "digest").where(player_hands.c.player == _whose))


def name_key(host: str, name: str) -> bytes:
    """What a host's players are found by: the name, in any letter case or width."""
    return sha256(f"{host} {plain(name).strip()}".encode()).digest()[:16]


def _add_tallies(append: Append) -> Iterator[Change]:
    host, seq = append.after.table.settings.host, append.after.seq
    rows = {
        tally.player or tally.seat: asdict(tally)
        | {"joined_seq": seq, "name_key": tally.name and f"\\x{name_key(host, tally.name).hex()}"}
        for tally in tallies_in(append.before, map(read_event, append.of(*TALLIED)))
    }
    for entry in append.of(PlayerLeft):
        seat = entry["data"]["seat"]
        if player := append.before.table.seats[seat].player:
            nothing = asdict(Tally(player, seat)) | {"joined_seq": seq}
            rows.setdefault(player, nothing)["left_seq"] = seq
    if rows:
        yield _ADD(rows=list(rows.values()), at=append.at)


def _add_hands(append: Append) -> Iterator[Change]:
    result = append.after.table.last_result
    if result and result.outcome != "void" and append.of(HandEnded):
        rows = [
            {"hand": result.hand, "player": each.player, "net": each.net, "won": each.hands_won > 0}
            for each in hand_tallies(append.before, result)
        ]
        played_at = next((report.played_at for report in append.after.table.reports[-1:]), None)
        yield _ADD_HANDS(
            rows=rows, at=datetime.fromisoformat(played_at) if played_at else append.at
        )
    for entry in append.of(ReportWithdrawn):
        yield _WITHDRAW(withdrawn=entry["data"]["hand"])
    for entry in append.of(AccountSet) if append.before.table.hand else ():
        holder, ciphertext = entry["data"]["holder"], entry["data"]["ciphertext"]
        host = append.after.table.settings.host
        yield _RELINK(whose=holder, digest=ciphertext and append.account_digest(ciphertext, host))


CHANGE_RESULTS = (HandEnded, PlayerSeated, TransferSettled, GameEnded, ReportWithdrawn)

PLAYERS = Projection(
    players, (GameCreated, ChipsAdded, PlayerLeft, OptionsChanged, *CHANGE_RESULTS), _add_tallies
)
PLAYER_HANDS = Projection(player_hands, (HandEnded, AccountSet, ReportWithdrawn), _add_hands)
