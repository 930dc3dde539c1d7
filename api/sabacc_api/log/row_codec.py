"""The one place where an entry becomes the `body` of a row of `events`, and back."""

import hmac
from base64 import b64encode
from contextlib import suppress
from typing import Any, Final

import msgspec

from sabacc.model.canonical import canonical
from sabacc.record.entries import Entry, commitment
from sabacc.record.seal import SALT_BYTES
from sabacc_api.log.cipher import Cipher, Undecipherable
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.secret_packing import pack, unpack

# No body holds a line break, so several travel to and from PostgreSQL as the lines of one string.
SEPARATOR: Final = "\n"

# What reading or replaying a damaged row can raise.
DAMAGE: Final = (msgspec.MsgspecError, LookupError, TypeError, ValueError, RecursionError)

_MAC_OPENING: Final = '{"mac":"'
_MAC_BYTES: Final = 15
_AFTER_MAC: Final = len(_MAC_OPENING) + _MAC_BYTES * 4 // 3 + len('",')

_decoder = msgspec.json.Decoder()


class RowCodec:
    """A body is the entry's canonical JSON, with each secret's salt and value encrypted.

    The ciphertext is a string in the place of `value`, which is otherwise an object. The `commit`
    is left out, since it follows from the two and would add 3% to the log.

    Before the entry's own members comes `mac`, a keyed hash of them all, which is never served.
    Releases 1.0 and 1.1 wrote none, and 1.0 stored secrets in the clear. Their rows are read too.

    Whatever form a body takes, the entry's hash must stay readable in it: the append's SQL looks
    for that hash in the previous row. Backups copy bodies as they are stored.
    """

    def __init__(self, keyring: Keyring) -> None:
        self._cipher = Cipher(keyring, "secrets")
        self._hasher = Cipher(keyring, "rows")

    def to_body(self, entry: Entry) -> str:
        if entry["secrets"]:
            indexes = range(len(entry["secrets"]))
            entry = {**entry, "secrets": [self._encrypted(entry, index) for index in indexes]}
        text = canonical(entry).decode()
        return _with_mac(text, self._hasher.digest(text, ""))

    def has_valid_mac(self, body: str) -> bool:
        text, stored = _without_mac(body), body.encode()
        return any(
            hmac.compare_digest(stored, _with_mac(text, digest).encode())
            for digest in self._hasher.digests(text, "")
        )

    def to_json(self, game: str, body: str) -> str:
        """The entry's JSON, for an audit. A damaged body, or another game's, stays encrypted."""
        body = _without_mac(body)
        if '"secrets":[]' not in body:
            with suppress(*DAMAGE):
                entry = _decoder.decode(body)
                # Encoding it again would hide a body that is not canonical.
                if entry["game"] == game and canonical(entry).decode() == body:
                    return canonical(self._decrypted(entry)).decode()
        return body

    def to_entry(self, body: str) -> Entry:
        """Raises Undecipherable unless each secret opens, and is the one that was committed to."""
        entry: Entry = _decoder.decode(_without_mac(body))
        # An entry's hash covers only the commitment. Decrypting makes one that needs no check.
        stated = [secret for secret in entry["secrets"] if "commit" in secret or "salt" in secret]
        self._decrypted(entry)
        if any(s["commit"] != commitment(bytes.fromhex(s["salt"]), s["value"]) for s in stated):
            raise Undecipherable
        return entry

    def _encrypted(self, entry: Entry, index: int) -> dict[str, Any]:
        secret = entry["secrets"][index]
        plain = bytes.fromhex(secret["salt"]) + pack(secret["value"])
        ciphertext = self._cipher.encrypt_once(plain, *_place_and_nonce(entry, index))
        return {"for": secret["for"], "hand": secret["hand"], "value": ciphertext}

    def _decrypted(self, entry: Entry) -> Entry:
        for index, secret in enumerate(entry["secrets"]):
            if "salt" not in secret:
                plain = self._cipher.decrypt_once(secret["value"], *_place_and_nonce(entry, index))
                salt, value = plain[:SALT_BYTES], unpack(plain[SALT_BYTES:])
                secret["salt"], secret["value"] = salt.hex(), value
                # One that someone has written into the row stays, for an audit to judge.
                secret.setdefault("commit", commitment(salt, value))
        return entry


def _with_mac(text: str, digest: bytes) -> str:
    return f'{_MAC_OPENING}{b64encode(digest[:_MAC_BYTES]).decode()}",{text[1:]}'


def _without_mac(body: str) -> str:
    return "{" + body[_AFTER_MAC:] if body.startswith(_MAC_OPENING) else body


def _place_and_nonce(entry: Entry, index: int) -> tuple[str, bytes]:
    """The entry's hash covers each secret's fresh salt and value, so no nonce has to be stored."""
    secret = entry["secrets"][index]
    place = f"{entry['game']} {entry['seq']} {secret['for']} {secret['hand']}"
    return place, index.to_bytes(4) + bytes.fromhex(entry["hash"])
