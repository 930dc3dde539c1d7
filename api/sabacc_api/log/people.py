"""A key for each person. The log holds their account and names only under that key.

A link is the `ciphertext` that an event records. It is the id of the person's key and their name
under that key, both encrypted under the server's, so that nobody can match one person's seats.
The account itself is stored beside the key. Once that row is gone, the link opens to nothing.

Release 1.1 recorded the account under the server's key alone. Such a link cannot be destroyed, so
an erased one is listed in `erased_links`.
"""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Any, Final

from sqlalchemy import LargeBinary, Text, any_, bindparam, func, select, union
from sqlalchemy.dialects.postgresql import ARRAY, insert

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.tables import counted, erased_links, people, seat_accounts
from sabacc_api.log.cipher import Cipher, Undecipherable
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.name_keys import hidden_name_key

LONGEST_ACCOUNT: Final = 128
ERASABLE: Final = "k."  # how a link under a person's key begins. Base64 has no dot.
KEY_ID_BYTES: Final = 16
NAME_BLOCK: Final = 65  # bytes. Nearly all names then encrypt to one length.

# A rebuild holds this, so that it cannot put back the rows of someone who is being erased.
_ERASURE_LOCK = int.from_bytes(b"erase")
START_ERASING = select(func.pg_advisory_xact_lock(_ERASURE_LOCK))
HOLD_OFF_ERASING = select(func.pg_advisory_xact_lock_shared(_ERASURE_LOCK))

_hashes = any_(bindparam("hashes", type_=ARRAY(LargeBinary)))
_BY_DIGEST = select(people).where(people.c.digest == bindparam("digest"))
_BY_KEY_ID = select(people).where(people.c.key_id == any_(bindparam("ids", type_=ARRAY(Text))))
_ADD = insert(people).on_conflict_do_nothing()
_IN_USE = union(
    *[select(t.c.digest).where(t.c.digest == _hashes) for t in (people, seat_accounts, counted)]
)
_ERASED = select(erased_links.c.link).where(erased_links.c.link == _hashes)


class Person(Value, frozen=True):
    """What a link holds. `name` is None if the seat was named in the clear, or not at all."""

    digest: bytes
    account: str
    name: str | None = None


class People:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self.database, self._keyring = database, keyring
        self._accounts = Cipher(keyring, "accounts", block=LONGEST_ACCOUNT + 1)
        self._rows = Cipher(keyring, "people", block=256)
        self._links = Cipher(keyring, "links")

    def digest(self, host: str, account: str) -> bytes:
        """What an account's rows are found by. It stays as it was when the secret changes."""
        digests = list(self._accounts.digests(account, host))
        in_use = self.database.read(_IN_USE, hashes=digests) if len(digests) > 1 else ()
        return bytes(in_use[0][0]) if in_use else digests[0]

    def seal(self, host: str, account: str, name: str | None = None) -> str:
        """A new link to this person, who gets a key if they have none."""
        digest = self.digest(host, account)
        while not (rows := self.database.read(_BY_DIGEST, digest=digest)):
            key_id, key = secrets.token_hex(KEY_ID_BYTES), secrets.token_hex(32)
            sealed = self._rows.encrypt(f"{key} {account}", _place(host, key_id, digest))
            row = {"key_id": key_id, "host": host, "digest": digest, "sealed": sealed}
            self.database.run(_ADD, row)
        own_cipher, _ = self._unsealed(host, rows[0])
        inner = bytes.fromhex(rows[0].key_id) + b64decode(own_cipher.encrypt(name or "", host))
        return ERASABLE + self._links.encrypt_bytes(inner, host)

    def open(self, host: str, links: Iterable[str]) -> dict[str, Person]:
        """Whom each link is to. It leaves out one that is erased, or is not `intact`."""
        links = set(links)
        erasable = {link for link in links if link.startswith(ERASABLE)}
        return self._open_erasable(host, erasable) | self._open_older(host, links - erasable)

    def name_key(self, host: str, link: str, name: str) -> bytes:
        """What the name in a link is found by. It is under the secret that made the link."""
        secret = self._links.written_with(link.removeprefix(ERASABLE), host)
        return hidden_name_key(secret, host, name)

    def name_keys(self, host: str, name: str, *, whole: bool = True) -> list[bytes]:
        """What `name_key` has given under each secret. If not `whole`, the start of that."""
        each_secret = self._keyring.current, *self._keyring.retired
        return [hidden_name_key(secret, host, name, whole=whole) for secret in each_secret]

    def intact(self, host: str, link: str) -> bool:
        """Whether this server made the link for this host, though it may have been erased since."""
        cipher = self._links if link.startswith(ERASABLE) else self._accounts
        try:
            cipher.decrypt_bytes(link.removeprefix(ERASABLE), host)
        except Undecipherable:
            return False
        return True

    def _open_erasable(self, host: str, links: set[str]) -> dict[str, Person]:
        parts = {}
        for link in links:
            with suppress(Undecipherable):
                inner = self._links.decrypt_bytes(link.removeprefix(ERASABLE), host)
                parts[link] = inner[:KEY_ID_BYTES].hex(), b64encode(inner[KEY_ID_BYTES:]).decode()
        ids = list({key_id for key_id, _ in parts.values()})
        rows = {row.key_id: row for row in self.database.read(_BY_KEY_ID, ids=ids)} if ids else {}
        found = {}
        for link, (key_id, sealed_name) in parts.items():
            if row := rows.get(key_id):
                with suppress(Undecipherable):
                    own_cipher, account = self._unsealed(host, row)
                    name = own_cipher.decrypt(sealed_name, host)
                    found[link] = Person(row.digest, account, name or None)
        return found

    def _open_older(self, host: str, links: set[str]) -> dict[str, Person]:
        kept = {sha256(link.encode()).digest(): link for link in links}
        for (erased,) in self.database.read(_ERASED, hashes=list(kept)) if kept else ():
            kept.pop(erased, None)
        found = {}
        for link in kept.values():
            with suppress(Undecipherable):
                account = self._accounts.decrypt(link, host)
                *_, under_first_secret = self._accounts.digests(account, host)
                found[link] = Person(under_first_secret, account)
        return found

    def _unsealed(self, host: str, row: Any) -> tuple[Cipher, str]:
        """The person's own cipher, and their account."""
        plain = self._rows.decrypt(row.sealed, _place(host, row.key_id, row.digest))
        key, _, account = plain.partition(" ")
        return Cipher(Keyring(key), "names", block=NAME_BLOCK), account


def _place(host: str, key_id: str, digest: bytes) -> str:
    return f"{host} {key_id} {digest.hex()}"
