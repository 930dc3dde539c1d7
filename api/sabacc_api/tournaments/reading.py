"""Reading a tournament: its view, its log, and the export and audit of it with its tables."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from sabacc.model.types import Value, about, replace
from sabacc.model.view import History
from sabacc.record.entries import Receipt, receipt_for
from sabacc.tournament.audit import TournamentReport
from sabacc.tournament.export import tournament_chunks
from sabacc.tournament.state import TableResult, Tournament
from sabacc.tournament.steps import player_of
from sabacc.tournament.views import TournamentView, view
from sabacc_api.access.grants import spans_host
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.access.tournament_access import entrant_of, exported, redacted
from sabacc_api.damage import Damaged
from sabacc_api.db.tables import ID, tournament_tables
from sabacc_api.history.reading import Reader, Readers
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.log.token_nonces import nonce_of
from sabacc_api.pool_jobs import audit_tournament_export
from sabacc_api.problems import Unavailable
from sabacc_api.scheduling.pacing import give_way, paced
from sabacc_api.scheduling.process_pool import stream_to_pool
from sabacc_api.telemetry.logs import log_fault
from sabacc_api.tournaments.projections import read_so_far
from sabacc_api.tournaments.results import count_results
from sabacc_api.tournaments.runner import Runner
from sabacc_api.tournaments.service import Changed, Tournaments

LARGE_FIELD = 100  # entrants

TournamentEvents = Annotated[
    list[dict[str, Any]], about("Each is as a game's event is, with the round as its `hand`.")
]

_SO_FAR = select(*tournament_tables.c["game", "so_far"]).where(
    tournament_tables.c.game == any_(bindparam("ids", type_=ARRAY(ID)))
)


class OwnEntry(Value, frozen=True):
    """The caller as an entrant. The rest is null unless it has a table in the present round."""

    entrant: int
    game: str | None
    seat: int | None
    seat_token: str | None


class TournamentSeen(TournamentView, frozen=True):
    """`standings` lists every entrant, best first, with the stack that its last hand left it."""

    you: Annotated[OwnEntry | None, about("Only for an entrant's token.")] = None


class TournamentActed(Value, frozen=True):
    """The tournament after a command, the events that it appended, and the receipt for them."""

    tournament: TournamentSeen
    events: TournamentEvents
    receipt: Receipt


class TournamentEventsPage(Value, frozen=True):
    """For more, pass `next` as `after`; it is null on the last page."""

    events: TournamentEvents
    next: int | None
    history: History = None


class TournamentReaders:
    """Each method takes a state to which its caller has been admitted."""

    def __init__(
        self, service: Tournaments, runner: Runner, games: Readers, tokens: Tokens
    ) -> None:
        self._service, self._runner, self._games, self._tokens = service, runner, games, tokens
        self.database = service.log.database

    def view(self, state: Tournament, caller: Caller, limit: int | None = None) -> TournamentSeen:
        """`limit` cuts the standings short, though an entrant keeps its own row."""
        if len(state.entrants) > LARGE_FIELD:
            give_way()  # every event wakes all their long polls at once
        so_far, people = self._so_far(state), self._service.people(state)
        seen = view(state, {n: each.name for n, each in people.items() if each.name}, so_far)
        number = entrant_of(caller)
        if limit is not None:
            own = [row for row in seen.standings[limit:] if row.entrant == number]
            seen = replace(seen, standings=(*seen.standings[:limit], *own))
        if spans_host(caller):
            rows = [
                replace(row, account=people[row.entrant].account) if row.entrant in people else row
                for row in seen.standings
            ]
            seen = replace(seen, standings=tuple(rows))
        if state.status == "ended":  # whoever sees it end then finds it on the leaderboard
            with suppress(Unavailable):
                count_results(self._service, state)
        return TournamentSeen(**asdict(seen), you=self._you(state, number) if number else None)

    def acted(self, done: Changed, caller: Caller) -> TournamentActed:
        events, receipt = redacted(done.state, done.entries), receipt_for(done.entries[-1])
        return TournamentActed(self.view(done.state, caller), events, receipt)

    def events(
        self, state: Tournament, after: int, limit: int, *, text: bool
    ) -> TournamentEventsPage:
        last = min(after + limit, state.seq)
        events = redacted(state, paced(self._service.log.between(state.id, after + 1, last)))
        history = self._service.history(state.id, after + 1, last) if text else None
        return TournamentEventsPage(events, last if last < state.seq else None, history)

    def tables(self, state: Tournament, caller: Caller) -> Iterator[Reader]:
        """Every table that has opened, in the order of the draws."""
        entries = self._service.entries(state)
        for game in [entry["data"]["game"] for entry in entries if entry["type"] == "table_drawn"]:
            drawn = state.table_with_game(game)
            if not drawn or drawn.result or self._runner.table_state(game):
                yield self._games.of(game, caller)

    def export(self, state: Tournament, caller: Caller) -> Iterator[bytes]:
        keys, signer = self._service.signing_keys.public(), self._service.signing_keys.current()
        own = exported(
            state, self._service.entries(state), keys, signer, self._service.names(state)
        )
        tables = (table.export(None, keys, signer) for table in self.tables(state, caller))
        return filter(None, tournament_chunks(own, tables))

    def audit(self, state: Tournament, caller: Caller) -> TournamentReport:
        trusted = self._service.signing_keys.public()
        return stream_to_pool(audit_tournament_export, self.export(state, caller), trusted)

    def _so_far(self, state: Tournament) -> dict[str, TableResult]:
        """How the open tables stand. It opens any that is missing, since the view names them."""
        playing = [table.game for table in state.tables if not table.result]
        rows = dict(self.database.read(_SO_FAR, ids=playing)) if playing else {}
        if unopened := set(playing) - rows.keys():
            with suppress(Unavailable, *DAMAGE):  # the runner tries again, and reports a fault
                self._runner.advance(state.id, unopened)
        results = {}
        for game, text in rows.items():
            try:
                results[game] = read_so_far(text)
            except msgspec.MsgspecError:
                log_fault(Damaged.derived(game, tournament_tables.name))
        return results

    def _you(self, state: Tournament, number: int) -> OwnEntry:
        entrant = state.entrant(number)
        drawn = state.table_of(entrant) if state.status == "playing" else None
        game = None
        with suppress(*DAMAGE):  # the runner reports it
            game = drawn and self._runner.table_state(drawn.game)
        if not (drawn and game):
            return OwnEntry(number, None, None, None)
        player = player_of(drawn, number)
        version = game.table.token_versions.get(player, 0)
        nonce = nonce_of(self.database, drawn.game, player, version)
        token = self._tokens.issue(Caller(player, drawn.game, version, nonce=nonce))
        return OwnEntry(number, drawn.game, drawn.entrants.index(number), token)
