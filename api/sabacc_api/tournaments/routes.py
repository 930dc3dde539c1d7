"""Creating, entering, running and checking tournaments."""

from typing import Any

from flask import Response, after_this_request, url_for

from sabacc.play.command import Command
from sabacc.tournament.audit import TournamentReport
from sabacc.tournament.engine import ACTIONS
from sabacc.tournament.views import EntrantStanding
from sabacc_api.access.tokens import Caller
from sabacc_api.http.authentication import APP_KEY, READS_LISTS, token_or_join_code
from sabacc_api.http.bodies import ByType, OneOf
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import CSV, Routes, Tag
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.spreadsheets import csv_reply
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.scheduling.pacing import heavy_download
from sabacc_api.tournaments.entries import (
    Entered,
    EntrantRequest,
    Entries,
    TournamentKeys,
    TournamentMade,
)
from sabacc_api.tournaments.examples import sample
from sabacc_api.tournaments.listing import TournamentList, TournamentsPage
from sabacc_api.tournaments.reading import (
    TournamentActed,
    TournamentEventsPage,
    TournamentReaders,
    TournamentSeen,
)
from sabacc_api.tournaments.schemas import (
    CreateTournamentRequestSchema,
    GuestEntrySchema,
    NewEntrantSchema,
    TournamentEventsQuery,
    TournamentQuery,
    TournamentsQuery,
)
from sabacc_api.tournaments.service import Tournaments
from sabacc_api.tournaments.waiting import TournamentWaits

DOWNLOAD = "application/octet-stream"  # JSON Lines has no type that generated clients can read


routes = Routes(__name__, Tag.TOURNAMENTS)


def _guest(incoming: Incoming, code: str) -> Caller:
    return incoming.parts[Entries].read_join_code(incoming.tournament, code)


@routes.post(
    "/v1/tournaments",
    auth=APP_KEY,
    body=CreateTournamentRequestSchema,
    status=201,
    examples={
        "Open to all": {"name": "Spring Open", "entrants": [{"name": "North"}], "open": True},
        "Heats and a final": {
            "entrants": [{"name": "North", "account": "chat:17"}, {"bot": "hard"}],
            "rounds": [
                {"ends": {"minutes": 20}, "advance": {"per_table": 2}},
                {"ends": {"players": 1}, "chips": "reset"},
            ],
            "points": [100, 64, 36],
            "metadata": {"season": "spring"},
        },
    },
    reply_example=lambda _: sample().made,
)
def create_tournament(
    entries: Entries, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> TournamentMade:
    """Create a tournament

    It needs an app key. Give each entrant their token, or everyone the join code. Then send
    `start_round`, and it runs to its places by itself.
    """
    made = entries.create(caller, body, key)

    @after_this_request
    def locate(response: Response) -> Response:
        response.location = url_for(".get_tournament", tournament=made.tournament.id)
        return response

    return made


@routes.get(
    "/v1/tournaments",
    heavy=True,
    auth=READS_LISTS,
    query=TournamentsQuery,
    reply_example=lambda _: sample().page,
)
def list_tournaments(
    listing: TournamentList, caller: Caller, query: dict[str, Any]
) -> TournamentsPage:
    """List the tournaments of an app key"""
    return listing.page(caller.scope, **query)


@routes.get(
    "/v1/tournaments/<tournament>",
    query=TournamentQuery,
    media={CSV: None},
    reply_example=lambda _: sample().started.tournament,
)
def get_tournament(
    waits: TournamentWaits,
    readers: TournamentReaders,
    tournament: str,
    caller: Caller,
    after: int | None,
    wait: int,
    limit: int | None,
    media_type: str,
) -> TournamentSeen | Response:
    """View a tournament, or wait for it to change

    An entrant's token adds `you`, with the `game` to play and its `seat_token`. Stacks follow each
    hand, but a hand is no event of the tournament, so it does not end a wait.

    With `Accept: text/csv` the reply is the standings.
    """
    seen = readers.view(waits.state_after(tournament, caller, after, wait), caller, limit)
    if media_type == CSV:
        return csv_reply(EntrantStanding, seen.standings, f"sabacc-{seen.id}-standings")
    return seen


@routes.post(
    "/v1/tournaments/<tournament>/entrants",
    auth=token_or_join_code(_guest, "Send the `join_code`, or the app key."),
    body=OneOf("join_code", present=GuestEntrySchema, absent=NewEntrantSchema),
    status=201,
    refusals=("conflict", "illegal_action"),
    examples={
        "A guest": {"join_code": "1-PWQN-4D7K-XB2M-T6RA", "name": "South"},
        "By the host": {"name": "South", "account": "chat:18"},
    },
    reply_example=lambda _: sample().entered,
)
def enter_tournament(
    entries: Entries,
    tournament: str,
    caller: Caller,
    body: dict[str, Any],
    key: IdempotencyKey | None,
) -> Entered:
    """Enter a tournament

    The host enters anyone, and an account that is out may be entered again. A guest sends the
    `join_code`, which admits everyone while entries are open. A guest's `Idempotency-Key` must be
    random, with at least 16 characters: with it and the code, the token can be read again.
    """
    asked = EntrantRequest(body.get("name"), body.get("bot"), body.get("account"))
    return entries.enter(tournament, caller, asked, key)


@routes.post(
    "/v1/tournaments/<tournament>/actions",
    body=ByType("TournamentAction", "What the host or an entrant asks of a tournament.", ACTIONS),
    refusals=("conflict",),
    examples={
        "Start": {"type": "start_round"},
        "Name the tables": {"type": "start_round", "tables": [[2, 1]]},
        "Withdraw": {"type": "withdraw", "entrant": 2},
    },
    reply_example=lambda _: sample().started,
)
def act_in_tournament(
    service: Tournaments,
    readers: TournamentReaders,
    tournament: str,
    caller: Caller,
    body: Command,
    key: IdempotencyKey | None,
) -> TournamentActed:
    """Run a tournament, or leave it

    An entrant may send `withdraw` and `entropy`, a referee `pause` and `resume`, and the host all
    but `entropy`. A round's tables are open when `start_round` is answered. They hear of anything
    else a moment after the reply.
    """
    done = service.send(tournament, caller, type(body), lambda _: body, key)
    return readers.acted(done, caller)


@routes.get(
    "/v1/tournaments/<tournament>/tokens", auth=APP_KEY, reply_example=lambda _: sample().keys
)
def get_tournament_tokens(
    service: Tournaments, entries: Entries, tournament: str, caller: Caller
) -> TournamentKeys:
    """Get a tournament's tokens and join code again

    It needs the app key. Rotating that key replaces all of them.
    """
    return entries.tokens_of(service.state_for(tournament, caller))


@routes.get(
    "/v1/tournaments/<tournament>/events",
    heavy=True,
    query=TournamentEventsQuery,
    reply_example=lambda _: sample().events,
)
def list_tournament_events(
    service: Tournaments,
    readers: TournamentReaders,
    tournament: str,
    caller: Caller,
    after: int,
    limit: int,
    include: str | None,
) -> TournamentEventsPage:
    """Read a tournament's own log

    Nobody, not even the host, sees the seed of a draw before that draw.
    """
    state = service.state_for(tournament, caller)
    return readers.events(state, after, limit, text=bool(include))


@routes.get("/v1/tournaments/<tournament>/export", query=NoQuery, media={DOWNLOAD: None})
def export_tournament(
    service: Tournaments, readers: TournamentReaders, tournament: str, caller: Caller
) -> Response:
    """Export a tournament with all its tables

    It is a JSON Lines file. The first line names the format, the second is the tournament's own
    record, and each of the rest is a table's `Export`. `sabacc verify FILE` checks it offline.
    """
    state = service.state_for(tournament, caller)
    headers = {"Content-Disposition": f'attachment; filename="sabacc-{state.id}.jsonl"'}
    chunks = heavy_download(readers.export(state, caller))
    return Response(chunks, content_type=DOWNLOAD, headers=headers)


@routes.get(
    "/v1/tournaments/<tournament>/audit",
    heavy=True,
    query=NoQuery,
    reply_example=lambda _: sample().audit,
)
def audit_tournament(
    service: Tournaments, readers: TournamentReaders, tournament: str, caller: Caller
) -> TournamentReport:
    """Audit a tournament and all its tables, as far as the caller may see them"""
    return readers.audit(service.state_for(tournament, caller), caller)
