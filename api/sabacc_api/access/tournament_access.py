"""A tournament's tokens, and what they may read of its own log.

Each has the version of its host's join codes, so rotating the app key ends them. An entrant who
entered after the tournament was created has a nonce as well, since a restore gives numbers again.
"""

from collections.abc import Iterable, Iterator, Mapping
from uuid import UUID

from cachetools import LRUCache
from sqlalchemy import bindparam, func, select

from sabacc.play.command import GUEST, HOST, REFEREE, Sender, referee_named
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc.record.export import export_chunks
from sabacc.tournament.export import access_to, entrant_holder
from sabacc.tournament.state import Tournament
from sabacc_api.access.grants import spans_host
from sabacc_api.access.tokens import Caller
from sabacc_api.db.changes import GAME
from sabacc_api.db.database import Database
from sabacc_api.db.tables import app_keys, deleted_games, token_nonces, tournaments
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Problem

_NONCES = select(*token_nonces.c["holder", "nonce"]).where(token_nonces.c.game == GAME)
_nonce = _NONCES.with_only_columns(token_nonces.c.nonce).where(
    token_nonces.c.holder == bindparam("holder")
)
_CURRENT = (
    select(*app_keys.c["host", "join_code_version"], func.coalesce(_nonce.scalar_subquery(), ""))
    .join(tournaments, tournaments.c.host == app_keys.c.host)
    .where(tournaments.c.game == GAME)
)
_DELETED = select(deleted_games.c.game).where(deleted_games.c.game == GAME)

REMEMBERED_HOSTS = 10_000


class TournamentTokens:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._hosts: LRUCache[str, str] = LRUCache(REMEMBERED_HOSTS)

    def current(self, tournament: str, holder: str) -> Caller:
        """Whom this holder's one working token stands for."""
        for host, version, nonce in self._database.read(_CURRENT, game=tournament, holder=holder):
            self._hosts[tournament] = host
            return Caller(holder, tournament, version, nonce=nonce)
        raise no_such_tournament()

    def host_of(self, tournament: str) -> str | None:
        """It is known once this worker has checked one of the tournament's tokens."""
        return self._hosts.get(tournament)

    def of_entrants(self, state: Tournament) -> list[Caller]:
        version = self.current(state.id, GUEST).version
        nonces = dict(self._database.read(_NONCES, game=state.id))
        holders = [entrant_holder(entrant.number) for entrant in state.entrants]
        return [Caller(each, state.id, version, nonce=nonces.get(each, "")) for each in holders]

    def require_current(self, caller: Caller) -> None:
        """A deleted tournament's tokens pass, so that they can be told how it ended."""
        try:
            ended = caller.holder != GUEST and caller != self.current(caller.scope, caller.holder)
        except Problem:
            if self._database.read(_DELETED, game=caller.scope):
                return
            raise
        if ended:
            cause = "This token ended when the app key was rotated, or the database was restored."
            raise Problem("unauthorized", f"{cause} Ask the host for another.")


def tournament_id(text: str) -> str:
    """A tournament's id in its usual spelling."""
    try:
        spelled = str(UUID(text))
    except ValueError:
        raise no_such_tournament() from None
    if not is_tournament(spelled):
        raise no_such_tournament()
    return spelled


def admit_to(state: Tournament, caller: Caller) -> None:
    if caller.scope != (state.terms.host if spans_host(caller) else state.id):
        raise no_such_tournament()


def entrant_of(caller: Caller) -> int | None:
    number = caller.holder[1:]
    return int(number) if is_tournament(caller.scope) and number.isdecimal() else None


def sender_of(caller: Caller) -> Sender:
    if caller.holder in (HOST, GUEST):
        return caller.holder
    if caller.holder == REFEREE:
        return referee_named(caller.name)
    if number := entrant_of(caller):
        return number
    raise Problem("forbidden", "A spectator may only watch.")


def redacted(state: Tournament, entries: Iterable[Entry]) -> list[Entry]:
    """Nobody, not even the host, sees a draw's seed before that draw."""
    access = access_to(state)
    return [access.redact(entry) for entry in entries]


def exported(
    state: Tournament,
    entries: Iterable[Entry],
    keys: list[PublicKey],
    signer: Signer,
    names: Mapping[int, str],
) -> Iterator[bytes]:
    holders = {entrant_holder(number): name for number, name in names.items()}
    return export_chunks(entries, access_to(state), keys, signer, names=lambda _: holders)


def no_such_tournament() -> Problem:
    """Also the answer for another host's, so that a caller cannot tell that it exists."""
    return Problem("not_found", "There is no such tournament for this token.")
