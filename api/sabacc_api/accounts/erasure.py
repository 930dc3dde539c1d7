"""Erasing a person: their key goes, and every row that is found by their digest."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from sqlalchemy import Connection, Executable, LargeBinary, bindparam, func, select, union
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value, about
from sabacc.record.names import is_stand_in
from sabacc_api.access.players import LINKED
from sabacc_api.accounts.totals import LOCK
from sabacc_api.db.paging import PAGE_ROWS
from sabacc_api.db.tables import (
    counted,
    disputes,
    erased_links,
    metadata,
    people,
    players,
    seat_accounts,
    seat_names,
)
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.people import ERASABLE, START_ERASING
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import paced

_DIGEST = bindparam("whose", type_=LargeBinary)
_theirs = seat_accounts.c.digest == _DIGEST
_is_older = ~seat_accounts.c.ciphertext.startswith(ERASABLE)

# Waits for each append that is seating the person.
_LOCK_KEY = select(people.c.key_id).where(people.c.digest == _DIGEST).with_for_update()
_seats = union(
    *[
        select(*t.c["game", "playing"]).where(t.c.digest == _DIGEST)
        for t in (seat_accounts, seat_names)
    ]
).subquery()
# A pruned game has only its row in `counted`.
_games = union(select(_seats.c.game), select(counted.c.game).where(counted.c.digest == _DIGEST))
_GAMES = select(func.count()).select_from(_games.subquery())
_LIVE_GAME = select(_seats.c.game).where(_seats.c.playing).limit(1)

_with_players = seat_accounts.outerjoin(players, LINKED)
_RECORDED = (
    select(seat_accounts.c.game, _is_older, players.c.name)
    .select_from(_with_players)
    .where(_theirs)
)
_COPIED = select(seat_names.c.game).where(seat_names.c.digest == _DIGEST, seat_names.c.copied)
_DISPUTES = (
    select(seat_accounts.c.game, seat_accounts.c.holder, disputes.c.seqs[1])
    .join_from(seat_accounts, disputes, disputes.c.game == seat_accounts.c.game)
    .where(_theirs)
)

_link_hash = func.sha256(func.convert_to(seat_accounts.c.ciphertext, "UTF8"))
_LIST_OLDER_LINKS = (
    insert(erased_links)
    .from_select(
        ["game", "link"], select(seat_accounts.c.game, _link_hash).where(_theirs, _is_older)
    )
    .on_conflict_do_nothing()
)
_FORGET = [
    table.delete().where(table.c.digest == _DIGEST)
    for table in metadata.sorted_tables
    if "digest" in table.c
]


class Erased(Value, frozen=True):
    games: Annotated[int, about("How many games the person had a seat in.")]
    still_in: Annotated[
        list[str],
        about(
            "The games whose log holds something of theirs for good: a name or link recorded by "
            "an earlier release or before the link, or the words of a dispute. Delete them to "
            "finish the job."
        ),
    ]


class Erasure:
    """Each of `guards` may refuse by raising a Problem. Then nothing has changed."""

    def __init__(self, log: EventLog) -> None:
        self._log = log
        self.guards: list[Callable[[Connection, bytes], None]] = [_refuse_if_seated]

    def erase(self, host: str, account: str) -> Erased:
        digest = self._log.people.digest(host, account)
        whose = {"whose": digest}
        with self._log.database.transaction() as connection:
            connection.execute(START_ERASING)
            connection.execute(_LOCK_KEY, whose)
            for guard in self.guards:
                guard(connection, digest)
            games = connection.execute(_GAMES, whose).scalar_one()
            still_in = sorted(set(self._still_in(connection, whose)))
            connection.execute(LOCK)
            for statement in (_LIST_OLDER_LINKS, *_FORGET):
                connection.execute(statement, whose)
        return Erased(games, still_in)

    def _still_in(self, connection: Connection, whose: dict[str, bytes]) -> Iterator[str]:
        def rows(statement: Executable) -> Iterator[Any]:
            in_pages = {"yield_per": PAGE_ROWS}
            return paced(connection.execute(statement, whose, execution_options=in_pages))

        yield from (game for game, older, name in rows(_RECORDED) if older or not is_stand_in(name))
        yield from (game for (game,) in rows(_COPIED))
        yield from (
            game for game, player, seq in rows(_DISPUTES) if self._opened(game, seq, player)
        )

    def _opened(self, game: str, seq: int, player: str) -> bool:
        """Whether the player opened this dispute. One that cannot be read may be theirs."""
        try:
            return any(e["data"]["party"] == player for e in self._log.between(game, seq, seq))
        except DAMAGE:
            return True


def _refuse_if_seated(connection: Connection, digest: bytes) -> None:
    if game := connection.scalar(_LIVE_GAME, {"whose": digest}):
        raise Problem(
            "conflict",
            f"This person has a seat in game {game}, which has not ended. "
            "Remove them or end it, and try again.",
        )
