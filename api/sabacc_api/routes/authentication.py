"""The ways in which a route learns who is calling."""

from collections.abc import Callable
from dataclasses import dataclass

from sabacc_api.auth.grants import Power
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import Problem
from sabacc_api.routes.incoming import Incoming


@dataclass(frozen=True)
class Authentication:
    identify: Callable[[Incoming], Caller]
    needs: Power = "read_record"
    token_is_optional: bool = False


def _by_token(incoming: Incoming) -> Caller:
    scheme, _, token = incoming.request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Problem("unauthorized", "Send a token in the header `Authorization: Bearer TOKEN`.")
    return incoming.service.identify(token.strip())


def _by_token_or_ticket(incoming: Incoming) -> Caller:
    ticket = incoming.request.args.get("ticket")
    if ticket is None or "Authorization" in incoming.request.headers:
        return _by_token(incoming)
    caller = incoming.service.tickets.read(incoming.game, ticket)
    incoming.service.grants.require_unrevoked(caller)
    return caller


def _by_token_or_join_code(incoming: Incoming) -> Caller:
    if (code := incoming.body.peek("join_code")) is not None:
        return incoming.service.seats.read_join_code(incoming.game, str(code))
    if "Authorization" not in incoming.request.headers:
        incoming.body.fields()  # a body that is not JSON may have been meant to hold a join code
        raise Problem("unauthorized", "Send a `join_code` to claim a seat, or a token to open one.")
    return _by_token(incoming)


ANY_TOKEN = Authentication(_by_token)
EVEN_A_SHARE = Authentication(_by_token, "read_hands")
APP_KEY = Authentication(_by_token, "host")
TOKEN_OR_TICKET = Authentication(_by_token_or_ticket, token_is_optional=True)
TOKEN_OR_JOIN_CODE = Authentication(_by_token_or_join_code, token_is_optional=True)
