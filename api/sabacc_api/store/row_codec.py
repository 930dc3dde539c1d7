"""The one place where an entry becomes the `body` of a row of `events`, and back."""

from contextlib import suppress
from typing import Any, Final

import msgspec

from sabacc.model.canonical import canonical
from sabacc.record.entries import Entry, commitment
from sabacc.record.seal import SALT_BYTES
from sabacc_api.cipher import Cipher
from sabacc_api.store.secret_packing import pack, unpack

# No body holds a line break, so several travel to and from PostgreSQL as the lines of one string.
SEPARATOR: Final = "\n"

# What reading or replaying a damaged row can raise.
DAMAGE: Final = (msgspec.MsgspecError, LookupError, TypeError, ValueError, RecursionError)

_decoder = msgspec.json.Decoder()


class RowCodec:
    """A body is the entry's canonical JSON, with each secret's salt and value encrypted.

    The ciphertext is a string in the place of `value`, which is otherwise an object. The `commit`
    is left out, since it follows from the two and would add 3% to the log.

    Release 1.0 stored secrets in the clear, and its rows are read as they are. It fails on an
    encrypted row, where under another name it would take the secret for a closed one and play on.

    Whatever form a body takes, the entry's hash must stay readable in it: the append's SQL looks
    for that hash in the previous row. Backups copy bodies as they are stored.
    """

    def __init__(self, secret: str) -> None:
        self._cipher = Cipher(secret, "secrets")

    def to_body(self, entry: Entry) -> str:
        if entry["secrets"]:
            indexes = range(len(entry["secrets"]))
            entry = {**entry, "secrets": [self._encrypted(entry, index) for index in indexes]}
        return canonical(entry).decode()

    def to_json(self, body: str) -> str:
        """The entry's JSON. A damaged body is returned as it is, for an audit to report."""
        if '"secrets":[]' not in body:
            with suppress(*DAMAGE):
                # Encoding it again would hide a body that is not canonical.
                if canonical(entry := _decoder.decode(body)).decode() == body:
                    return canonical(self._decrypted(entry)).decode()
        return body

    def to_entry(self, body: str) -> Entry:
        """Raises Undecipherable, since no game may be played on without one of its secrets."""
        return self._decrypted(_decoder.decode(body))

    def to_entries(self, bodies: str | None) -> list[Entry]:
        """Decodes bodies that a query has joined with SEPARATOR. None stands for no rows."""
        return [self.to_entry(body) for body in bodies.split(SEPARATOR)] if bodies else []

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


def _place_and_nonce(entry: Entry, index: int) -> tuple[str, bytes]:
    """The entry's hash covers each secret's fresh salt and value, so no nonce has to be stored."""
    secret = entry["secrets"][index]
    place = f"{entry['game']} {entry['seq']} {secret['for']} {secret['hand']}"
    return place, index.to_bytes(4) + bytes.fromhex(entry["hash"])
