"""Creating, listing, viewing and playing games."""

from contextlib import suppress
from uuid import UUID

import msgspec
from flask import Blueprint, Response

from sabacc.calculators.odds import odds_in
from sabacc.commands.create import CreateGame
from sabacc.commands.seats import SPECTATOR
from sabacc.model.chance import Script
from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.rulesets import find_ruleset, rules_of
from sabacc_api.auth.tokens import game_id
from sabacc_api.problems import Problem
from sabacc_api.routes.exchange import (
    Body,
    caller,
    current_caller,
    outcome,
    query,
    reader,
    reply,
    require_host,
    service,
)
from sabacc_api.schemas.actions import load_action
from sabacc_api.schemas.loading import load
from sabacc_api.schemas.replies import Acted, Created, GamesPage
from sabacc_api.schemas.requests import GamesQuery, NoQuery, ViewQuery
from sabacc_api.service.games import Intent

routes = Blueprint("games", __name__, url_prefix="/v1/games")


@routes.post("")
def create_game() -> Response:
    who, body = current_caller(), Body()

    def command() -> CreateGame:
        wanted = load(CreateGame, body.fields(), host=who.scope)
        require_host(who)
        return replace(wanted, script=tuple(script or Script() for script in wanted.script))

    created = service().games.create(command, body.attempt(who))
    game, table, tokens = created.game, created.state.table, service().tokens
    answer = Created(
        *outcome(who, created),
        seat_tokens=[
            tokens.for_holder(game, table, seat.player) if seat.player and not seat.bot else None
            for seat in table.seats
        ],
        spectator_token=tokens.for_holder(game, table, SPECTATOR),
        join_codes=[
            tokens.join_code(game, seat.invitation) if seat.invitation else None
            for seat in table.seats
        ],
    )
    response = reply(answer, 201)
    response.location = f"/v1/games/{game}"
    return response


@routes.get("")
def list_games() -> Response:
    who, wanted = current_caller(), query(GamesQuery)
    require_host(who)
    rows = service().listings.games(
        who.scope,
        wanted.limit + 1,
        status=wanted.status,
        ruleset=None if wanted.ruleset is None else find_ruleset(wanted.ruleset).id,
        created_after=wanted.created_after,
        created_before=wanted.created_before,
        metadata=msgspec.json.encode(wanted.metadata).decode() if wanted.metadata else None,
        after=None if wanted.after is None else _cursor(who.scope, wanted.after),
    )
    page = rows[: wanted.limit]
    return reply(GamesPage(page, page[-1].id if len(rows) > len(page) else None))


@routes.get("/<game>")
def get_game(game: str) -> Response:
    read, wanted = reader(game), query(ViewQuery)
    if wanted.at is None and wanted.seen_by is None:
        return reply(read.view())
    return reply(read.view_at(wanted.at, wanted.seen_by))


@routes.post("/<game>/actions")
def act(game: str) -> Response:
    who, body = caller(), Body()

    def intend(state: State) -> Intent:
        command, seen_seq = load_action(rules_of(state), body.fields())
        return Intent(command, who.sender(state), seen_seq)

    games = service().games
    appended = games.submit(game_id(game), who, intend, body.attempt(who), body.peek("seen_seq"))
    return reply(Acted(*outcome(who, appended)))


@routes.get("/<game>/odds")
def get_odds(game: str) -> Response:
    read, _ = reader(game), query(NoQuery)
    seen = read.view()
    if seen.you is None:
        raise Problem("forbidden", "Only a seat has cards. Anyone may ask `POST /v1/odds`.")
    if (chances := odds_in(seen)) is None:
        raise Problem("conflict", "You have no hand to give the odds for just now.")
    return reply(chances)


def _cursor(host: str, text: str) -> str:
    with suppress(ValueError):
        if service().listings.hosts(host, game := str(UUID(text))):
            return game
    raise Problem("invalid", "Must be the `next` of the page before.", field="after")
