"""Hashing and signing entries. An entry is one event as the record stores it, in plain JSON."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Annotated, Any, Final

from msgspec import Meta
from nacl.bindings import crypto_sign_open
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey

from sabacc.model.canonical import canonical
from sabacc.model.types import Value, about

FORMAT: Final = "sabacc-record/1"
TOURNAMENT_FORMAT: Final = "sabacc-tournament/1"
NO_HASH: Final = "0" * 64

Entry = Annotated[dict[str, Any], Meta(title="Event")]


class Signature(Value, frozen=True):
    """Ed25519, in hex, by the key with this id."""

    key: str
    value: str


class Receipt(Value, frozen=True):
    """The server's signed word for the whole log up to this event. Keep it."""

    game: str
    seq: int
    hash: str
    signature: Signature


class PublicKey(Value, frozen=True):
    id: str
    public_key: str
    compromised: Annotated[bool, about("If true, others may have signed with it.")] = False


def commitment(salt: bytes, value: Any) -> str:
    return sha256(salt + canonical(value)).hexdigest()


def closed(secret: dict[str, Any]) -> dict[str, Any]:
    """A secret without its value and salt, as it is given to those who may not see it."""
    return {name: part for name, part in secret.items() if name not in ("salt", "value")}


def entry_hash(entry: Entry) -> str:
    """The hash of the parts that every reader gets, so that all can check the same chain."""
    covered = entry.copy()
    if entry["secrets"]:
        covered["secrets"] = [closed(secret) for secret in entry["secrets"]]
    covered.pop("hash", None)
    covered.pop("signature", None)
    return sha256(canonical(covered)).hexdigest()


def receipt_for(entry: Entry) -> Receipt:
    return Receipt(entry["game"], entry["seq"], entry["hash"], Signature(**entry["signature"]))


def appends_in(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Groups entries by append. The last entry of each is signed."""
    append = []
    for entry in entries:
        append.append(entry)
        if "signature" in entry:
            yield append
            append = []


def key_id(public_key: str) -> str:
    return sha256(bytes.fromhex(public_key)).hexdigest()[:16]


def entry_statement(hash: str) -> bytes:
    """The text that is signed for an entry."""
    return f"{FORMAT} {hash}".encode()


def is_signed(statement: bytes, signature: str, public_key: str) -> bool:
    try:
        value, key = bytes.fromhex(signature), bytes.fromhex(public_key)
        # fromhex also takes capitals and spaces, but a signature has one spelling.
        if (len(value), len(key), value.hex()) != (64, 32, signature):
            return False
        crypto_sign_open(value + statement, key)
    except (CryptoError, ValueError):
        return False
    return True


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = SigningKey(private_key)
        public_key = bytes(self._key.verify_key).hex()
        self.public = PublicKey(key_id(public_key), public_key)

    def sign(self, statement: bytes) -> dict[str, str]:
        return {"key": self.public.id, "value": self._key.sign(statement).signature.hex()}
