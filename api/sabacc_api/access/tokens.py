"""Bearer tokens and join codes. Each is derived from the server's secret, and none is stored."""

import hmac
from base64 import b32encode
from collections.abc import Callable, Iterator
from functools import lru_cache
from uuid import UUID

import msgspec

from sabacc.model.types import Value
from sabacc.play.command import HOST
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Problem, no_such_game

REMEMBERED = 1024  # genuine tokens, and games' ids, that need not be read again

SHARE = "share"
VIEWER = "viewer"


class SharedHand(Value, frozen=True):
    """The hand that a share reads, with the holder and version of the token that made it."""

    hand: int
    holder: str
    version: int
    seq: int = 0  # the game's last event when it was shared. Release 1.1's shares have none.
    head: str = ""  # the start of that event's hash


class Caller(Value, frozen=True):
    """Whom a genuine token stands for. grants.py says what they may do."""

    holder: str  # "host", "spectator", "guest", "share", a role of staff, a player or an entrant
    scope: str  # a host's id, or else the game's or the tournament's
    version: int = 0  # of the token; for a guest, the invitation; for a share or staff, the key's
    shared: SharedHand | None = None
    # It tells apart tokens with one holder and version: before and after a restore, or two staff.
    nonce: str = ""
    name: str = ""  # of a member of staff

    def claim(self) -> str:
        """The text that a token or a ticket starts with."""
        version = f"{self.version}-{self.nonce}" if self.nonce else self.version
        claim = f"{self.holder}.{version}.{self.scope}"
        if shared := self.shared:
            claim += f".{shared.hand}.{shared.holder}.{shared.version}.{shared.seq}.{shared.head}"
        return f"{claim}.{self.name.encode().hex()}" if self.name else claim

    @classmethod
    def from_claim(cls, claim: str) -> "Caller":
        holder, version, scope, *rest = claim.split(".")
        number, _, nonce = version.partition("-")
        if holder != SHARE:
            return cls(
                holder, scope, int(number), None, nonce, bytes.fromhex("".join(rest)).decode()
            )
        fields = dict(zip(SharedHand.__struct_fields__, rest, strict=False))
        return cls(holder, scope, int(number), msgspec.convert(fields, SharedHand, strict=False))


class Tokens:
    """Issues under the current secret, and accepts any retired one that has not leaked."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring, self._key = keyring, keyring.current.key("tokens")
        self.read = lru_cache(REMEMBERED)(self._read)

    def issue(self, caller: Caller) -> str:
        claim = caller.claim()
        return f"sabacc.{claim}.{_mac(self._key, claim).hex()}"

    def for_host(self, host: str, version: int = 0) -> str:
        return self.issue(Caller(HOST, host, version))

    def _read(self, token: str) -> Caller:
        claim, _, mac = token.removeprefix("sabacc.").rpartition(".")
        genuine = (_mac(key, claim).hex() for key in self._accepted_keys())
        if not (token.isascii() and any(hmac.compare_digest(mac, each) for each in genuine)):
            raise Problem("unauthorized", self._why_not_genuine())
        return Caller.from_claim(claim)

    def join_code(self, guest: Caller, version: int) -> str:
        """`version` is that of all the host's join codes."""
        return _join_code(self._key, guest, version)

    def read_join_code(
        self, code: str, guest_of: Callable[[int], Caller], version: int, of: str = "game"
    ) -> Caller:
        """`guest_of` gives the caller that an invitation is for."""
        code = code.strip().upper()
        number = code.partition("-")[0][:9]
        if code.isascii() and number.isdecimal():
            guest = guest_of(int(number))
            genuine = (_join_code(key, guest, version) for key in self._accepted_keys())
            if any(hmac.compare_digest(code, each) for each in genuine):
                return guest
        advice = "Check it for typos" + (", or ask the host for a new one" if version else "")
        raise Problem("unauthorized", f"This is not a join code of this {of}. {advice}.")

    def _why_not_genuine(self) -> str:
        why = "This token was not issued here, or is cut short."
        if any(old.leaked for old in self._keyring.retired):
            why += " Or it ended when the server's secret was replaced. Ask the host for another."
        return why

    def _accepted_keys(self) -> Iterator[bytes]:
        yield self._key
        yield from (old.key("tokens") for old in self._keyring.retired if not old.leaked)


def _mac(key: bytes, claim: str) -> bytes:
    return hmac.digest(key, claim.encode(), "sha256")[:16]


def _join_code(key: bytes, guest: Caller, version: int) -> str:
    claim = f"join {guest.scope} {guest.version}" + (f" {version}" if version else "")
    mac = b32encode(_mac(key, claim + (guest.nonce and f"-{guest.nonce}"))[:10]).decode()
    return f"{guest.version}-{mac[:4]}-{mac[4:8]}-{mac[8:12]}-{mac[12:]}"


@lru_cache(REMEMBERED)
def game_id(text: str) -> str:
    """A game's id in its usual spelling. Text that is no UUID names no game."""
    try:
        spelled = str(UUID(text))
    except ValueError:
        raise no_such_game() from None
    if is_tournament(spelled):
        raise no_such_game()
    return spelled
