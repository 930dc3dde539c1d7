"""Short-lived substitutes for a token, since a browser's EventSource can send no header."""

import hmac
from collections.abc import Callable

from sabacc.model import timestamps
from sabacc.model.types import Value
from sabacc_api.access.tokens import Caller
from sabacc_api.log.keyring import Keyring
from sabacc_api.problems import Problem

LIFETIME_SECONDS = 60


class Ticket(Value, frozen=True):
    """Pass `ticket` in the query of this game's events. A stream that it opened outlives it."""

    ticket: str
    expires_at: str


class Tickets:
    def __init__(self, keyring: Keyring, now: Callable[[], int]) -> None:
        """`now` gives milliseconds since 1970, by a clock that all nodes share."""
        self._now = now
        self._key = keyring.current.key("tickets")

    def issue(self, game: str, caller: Caller, lifetime: int = LIFETIME_SECONDS) -> Ticket:
        expiry = self._now() // 1000 + lifetime
        claim = f"{caller.claim()}.{expiry}"
        return Ticket(f"{claim}.{self._mac(game, claim)}", timestamps.to_text(expiry * 1000))

    def read(self, game: str, ticket: str) -> Caller:
        claim, _, mac = ticket.rpartition(".")
        if not (ticket.isascii() and hmac.compare_digest(mac, self._mac(game, claim))):
            raise Problem("unauthorized", "This is not a ticket for this game.")
        caller, _, expiry = claim.rpartition(".")
        if int(expiry) * 1000 < self._now():
            raise Problem("unauthorized", "This ticket has expired. Ask for another.")
        return Caller.from_claim(caller)

    def _mac(self, game: str, claim: str) -> str:
        return hmac.digest(self._key, f"{game} {claim}".encode(), "sha256")[:16].hex()
