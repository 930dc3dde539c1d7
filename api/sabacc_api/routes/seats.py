"""Seats and their tokens."""

from typing import Any

from flask import Blueprint, Response, request

from sabacc.commands.create import NewSeat
from sabacc.commands.seats import ClaimSeat, OpenSeat, ReplaceToken
from sabacc_api.auth.tokens import Caller, game_id
from sabacc_api.problems import Problem
from sabacc_api.routes.exchange import Body, caller, current_caller, outcome, reply, service, submit
from sabacc_api.schemas.loading import load
from sabacc_api.schemas.replies import Bearer, NewToken, Seated
from sabacc_api.schemas.requests import JoinRequest, TokenRequest

routes = Blueprint("seats", __name__, url_prefix="/v1")


@routes.post("/games/<game>/seats")
def add_seat(game: str) -> Response:
    body = Body()
    if body.peek("join_code") is not None:
        return _claim_seat(game, body)
    if "Authorization" not in request.headers:
        body.fields()  # a join code may be in there, if only it were JSON
        raise Problem("unauthorized", "Send a `join_code` to claim a seat, or a token to open one.")
    return _open_seat(game, body)


@routes.post("/games/<game>/tokens")
def replace_token(game: str) -> Response:
    def command(fields: dict[str, Any]) -> ReplaceToken:
        wanted = load(TokenRequest, fields)
        if wanted.spectator == (wanted.seat is not None):
            raise Problem("invalid", 'Give either a seat or "spectator": true.', field="seat")
        return ReplaceToken(wanted.seat)

    who, tokens = caller(), service().tokens
    done = submit(game, who, command)
    replaced = done.entries[0]["data"]
    if invitation := replaced.get("invitation"):
        return reply(NewToken(*outcome(who, done), None, tokens.join_code(done.game, invitation)))
    token = tokens.for_holder(done.game, done.state.table, replaced["holder"])
    return reply(NewToken(*outcome(who, done), token, None))


@routes.get("/whoami")
def identify_token() -> Response:
    who = current_caller()
    role = who.viewer.role
    return reply(Bearer(role, None if role == "host" else who.scope))


def _open_seat(game: str, body: Body) -> Response:
    def command(fields: dict[str, Any]) -> OpenSeat:
        seat = load(NewSeat, fields)
        if seat.open and seat.bot:
            raise Problem("invalid", "A seat is open or a bot, not both.", field="open")
        if seat.name and not (seat.bot or seat.open):
            advice = 'A player joins with a `join_code`. To get one, send "open": true.'
            raise Problem("invalid", advice, field="name")
        return OpenSeat(seat.bot, seat.name, seat.stack)

    who = caller()
    done = submit(game, who, command, body)
    opened = done.entries[0]["data"]
    invitation = opened.get("invitation")
    code = service().tokens.join_code(done.game, invitation) if invitation else None
    return reply(Seated(*outcome(who, done), opened["seat"], None, code), 201)


def _claim_seat(game: str, body: Body) -> Response:
    def command(fields: dict[str, Any]) -> ClaimSeat:
        return ClaimSeat(guest.version, load(JoinRequest, fields).name)

    tokens = service().tokens
    guest = tokens.read_join_code(game_id(game), str(body.peek("join_code")))
    done = submit(game, guest, command, body)
    seat, table = done.entries[0]["data"]["seat"], done.state.table
    player = table.seats[seat].player or ""
    token = tokens.for_holder(done.game, table, player)
    return reply(Seated(*outcome(Caller(player, done.game), done), seat, token, None), 201)
