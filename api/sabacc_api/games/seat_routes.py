"""Seats and their tokens."""

from typing import Annotated, Any, Literal, cast

from sabacc.model.types import Value, about
from sabacc_api.access.grants import role_of, spans_host
from sabacc_api.access.tokens import Caller
from sabacc_api.access.tournament_access import entrant_of
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.invitations import Invitation, SeatedPlayer, invitation_to
from sabacc_api.games.schemas import (
    JoinCodeSchema,
    JoinRequestSchema,
    NewSeatSchema,
    TokenRequestSchema,
)
from sabacc_api.games.seats import GameTokens, NewToken, Seated, Seats
from sabacc_api.history.reading import Reader
from sabacc_api.http.authentication import APP_KEY, EVEN_A_SHARE, token_or_join_code
from sabacc_api.http.bodies import OneOf
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.stream_ids import is_tournament

routes = Routes(__name__, Tag.SEATS)


TOKEN_OR_JOIN_CODE = token_or_join_code(
    lambda incoming, code: incoming.parts[Seats].read_join_code(incoming.game, code),
    "Send a `join_code` to claim a seat, or a token to open one.",
)


class Bearer(Value, frozen=True):
    """Whom a token stands for. An app key and its staff reach all its games, so name none."""

    role: Literal["host", "referee", "viewer", "seat", "entrant", "spectator"]
    game: str | None
    hand: Annotated[int | None, about("Only for a share: the one hand that it reads.")] = None
    tournament: Annotated[str | None, about("Only for a tournament's token.")] = None


@routes.post(
    "/v1/games/<game>/seats",
    auth=TOKEN_OR_JOIN_CODE,
    body=OneOf("join_code", present=JoinRequestSchema, absent=NewSeatSchema),
    status=201,
    refusals=("conflict", "illegal_action"),
    examples={
        "Claim a seat": {"join_code": "1-PWQN-4D7K-XB2M-T6RA", "name": "East"},
        "Open a seat": {"open": True, "stack": 500},
        "Seat a player": {"name": "East", "account": "discord:81"},
        "Seat a bot": {"bot": "easy"},
    },
    reply_example=lambda sample: sample.seated.within(Seated, 2, sample.token("p3"), None),
)
def add_seat(
    seats: Seats, game: str, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> Seated:
    """Claim a seat, or open one

    With a `join_code`, which needs no token and works once, the reply has the `seat_token`. With
    an app key it fills the lowest free seat: a `name` alone seats that player and gives their
    `seat_token`, a `bot` seats a bot, and anything else opens the seat to a `join_code`.

    A wrong join code is `unauthorized`. A used one, or a full table, is `conflict`. A claim's
    `Idempotency-Key` must be random, with at least 16 characters: with it and the code, the token
    can be read again.
    """
    if "join_code" in body:
        return seats.claim(game, caller, body.get("name"), body.get("public_key"), key)
    return seats.open(game, caller, SeatRequest(**body), key)


@routes.post(
    "/v1/games/<game>/invitation",
    auth=TOKEN_OR_JOIN_CODE,
    body=JoinCodeSchema,
    refusals=("conflict", "illegal_action"),
    examples={"A join code": {"join_code": "1-PWQN-4D7K-XB2M-T6RA"}},
    reply_example=lambda sample: Invitation(
        "standard", "Standard Sabacc", None, "after_game", 30, 1, 1000, [SeatedPlayer(0, "North")]
    ),
)
def read_invitation(reader: Reader, body: dict[str, Any]) -> Invitation:
    """Read an invitation before taking its seat

    It changes nothing, and is a POST only to keep the join code out of addresses and logs. A code
    that is wrong, used or withdrawn is refused as its claim would be.
    """
    return invitation_to(reader.state, reader.caller.version)


@routes.get(
    "/v1/games/<game>/tokens",
    auth=APP_KEY,
    reply_example=lambda sample: GameTokens(
        [sample.token("p1"), sample.token("p2")], sample.token(), [None, None]
    ),
)
def get_tokens(seats: Seats, reader: Reader) -> GameTokens:
    """Get a game's tokens and join codes again

    It needs the app key. A claimed seat's token is never shown.
    """
    return seats.tokens_of(reader.game, reader.state.table)


@routes.post(
    "/v1/games/<game>/tokens",
    body=TokenRequestSchema,
    refusals=("stale", "conflict"),
    examples={
        "A seat's": {"seat": 0},
        "A player's": {"player": "p1"},
        "The spectators'": {"spectator": True},
    },
    reply_example=lambda sample: sample.token_replaced.within(
        NewToken, sample.token("p1", 1), None
    ),
)
def replace_token(
    seats: Seats, game: str, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> NewToken:
    """Replace a lost or leaked token

    It needs the app key. The old token stops working at once, in open streams too.

    A claimed seat gets a new join code instead. It works only while the seat is in no hand, and
    the server plays until then. Once it is used, or replaced in its turn, the seat is `reclaimed`.
    """
    return seats.replace_token(game, caller, body.get("seat"), body.get("player"), key)


@routes.get(
    "/v1/whoami",
    auth=EVEN_A_SHARE,
    refusals=("deleted",),
    reply_example=lambda sample: Bearer("seat", sample.id),
)
def identify_token(caller: Caller) -> Bearer:
    """Ask what a token is for"""
    if spans_host(caller):
        return Bearer(cast(Any, caller.holder), None)
    if is_tournament(caller.scope):
        return Bearer("entrant" if entrant_of(caller) else "spectator", None, None, caller.scope)
    return Bearer(
        role_of(caller).sees_as, caller.scope, caller.shared.hand if caller.shared else None
    )
