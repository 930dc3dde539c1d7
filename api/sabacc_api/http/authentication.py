"""The ways in which a route learns who is calling."""

from collections.abc import Callable
from dataclasses import dataclass

from sabacc_api.access.granting import Grants
from sabacc_api.access.grants import Power
from sabacc_api.access.tickets import Tickets
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.http.incoming import Incoming
from sabacc_api.problems import Problem


@dataclass(frozen=True)
class Authentication:
    identify: Callable[[Incoming], Caller]
    needs: Power = "read_record"
    token_is_optional: bool = False


def _by_token(incoming: Incoming) -> Caller:
    scheme, _, token = incoming.request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Problem("unauthorized", "Send a token in the header `Authorization: Bearer TOKEN`.")
    return _unrevoked(incoming, incoming.parts[Tokens].read(token.strip()))


def _by_token_or_ticket(incoming: Incoming) -> Caller:
    ticket = incoming.request.args.get("ticket")
    if ticket is None or "Authorization" in incoming.request.headers:
        return _by_token(incoming)
    return _unrevoked(incoming, incoming.parts[Tickets].read(incoming.game, ticket))


def _unrevoked(incoming: Incoming, caller: Caller) -> Caller:
    incoming.parts[Grants].require_unrevoked(caller)
    return caller


def token_or_join_code(guest_of: Callable[[Incoming, str], Caller], advice: str) -> Authentication:
    """`guest_of` reads the body's join code. `advice` is for a request that has neither."""

    def identify(incoming: Incoming) -> Caller:
        if (code := incoming.body.peek("join_code")) is not None:
            return guest_of(incoming, str(code))
        if "Authorization" not in incoming.request.headers:
            incoming.body.fields()  # a body that is not JSON may have been meant to hold a code
            raise Problem("unauthorized", advice)
        return _by_token(incoming)

    return Authentication(identify, token_is_optional=True)


ANY_TOKEN = Authentication(_by_token)
EVEN_A_SHARE = Authentication(_by_token, "read_hands")
READS_LISTS = Authentication(_by_token, "read_lists")
APP_KEY = Authentication(_by_token, "host")
TOKEN_OR_TICKET = Authentication(_by_token_or_ticket, token_is_optional=True)
