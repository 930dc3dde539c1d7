"""Bearer tokens and join codes. Each is derived from the server's secret, and none is stored."""

import hmac
from base64 import b32encode
from functools import lru_cache
from uuid import UUID

import msgspec

from sabacc.model.table import Table
from sabacc.model.types import Value
from sabacc.play.command import GUEST, HOST
from sabacc_api.cipher import derived_key
from sabacc_api.problems import Problem, no_such_game

REMEMBERED = 1024  # genuine tokens, and games' ids, that need not be read again

SHARE = "share"


class SharedHand(Value, frozen=True):
    """The hand that a share reads, with the holder and version of the token that made it."""

    hand: int
    holder: str
    version: int
    seq: int = 0  # the game's last event when it was shared. Release 1.1's shares have none.
    head: str = ""  # the start of that event's hash


class Caller(Value, frozen=True):
    """Whom a genuine token stands for. grants.py says what they may do."""

    holder: str  # "host", "spectator", "guest", "share", or a player's id
    scope: str  # a host's id, or else the game's
    version: int = 0  # of the token; for a guest, the invitation; for a share, the app key's
    shared: SharedHand | None = None


class Tokens:
    def __init__(self, secret: str) -> None:
        self._key = derived_key(secret, "tokens")
        self.read = lru_cache(REMEMBERED)(self._read)

    def issue(self, caller: Caller) -> str:
        claim = f"{caller.holder}.{caller.version}.{caller.scope}"
        if shared := caller.shared:
            claim += f".{shared.hand}.{shared.holder}.{shared.version}.{shared.seq}.{shared.head}"
        return f"sabacc.{claim}.{self._mac(claim).hex()}"

    def for_host(self, host: str, version: int = 0) -> str:
        return self.issue(Caller(HOST, host, version))

    def for_holder(self, game: str, table: Table, holder: str) -> str:
        """The current token of a player, or of the spectators."""
        return self.issue(Caller(holder, game, table.token_versions.get(holder, 0)))

    def _read(self, token: str) -> Caller:
        claim, _, mac = token.removeprefix("sabacc.").rpartition(".")
        if not (token.isascii() and hmac.compare_digest(mac, self._mac(claim).hex())):
            raise Problem("unauthorized", "This token was not issued here, or is cut short.")
        holder, version, scope, *rest = claim.split(".")
        fields = dict(zip(SharedHand.__struct_fields__, rest, strict=False))
        shared = msgspec.convert(fields, SharedHand, strict=False) if rest else None
        return Caller(holder, scope, int(version), shared)

    def join_code(self, game: str, invitation: int, version: int) -> str:
        """`version` is that of all the host's join codes."""
        claim = f"join {game} {invitation}" + (f" {version}" if version else "")
        mac = b32encode(self._mac(claim)[:10]).decode()
        return f"{invitation}-{mac[:4]}-{mac[4:8]}-{mac[8:12]}-{mac[12:]}"

    def read_join_code(self, game: str, code: str, version: int) -> Caller:
        code = code.strip().upper()
        number = code.partition("-")[0][:9]
        readable = code.isascii() and number.isdecimal()
        if readable and hmac.compare_digest(code, self.join_code(game, int(number), version)):
            return Caller(GUEST, game, int(number))
        advice = "Check it for typos" + (", or ask the host for a new one" if version else "")
        raise Problem("unauthorized", f"This is not a join code of this game. {advice}.")

    def _mac(self, claim: str) -> bytes:
        return hmac.digest(self._key, claim.encode(), "sha256")[:16]


@lru_cache(REMEMBERED)
def game_id(text: str) -> str:
    """A game's id in its usual spelling. Text that is no UUID names no game."""
    try:
        return str(UUID(text))
    except ValueError:
        raise no_such_game() from None
