"""Encryption of what a dump must not show, and keyed hashes to look it up by."""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from nacl.bindings import sodium_pad, sodium_unpad
from nacl.exceptions import CryptoError
from nacl.secret import Aead

from sabacc_api.log.keyring import Keyring, Secret


class Undecipherable(LookupError):
    """The ciphertext is damaged, or was made with another secret or for another place."""


class Cipher:
    """XChaCha20-Poly1305. Each `purpose` has keys of its own.

    It writes with the current secret, and reads what that or any retired secret wrote.
    `encrypt` pads to a multiple of `block` bytes, so all shorter texts encrypt to one length.
    A ciphertext decrypts only for the `place` that it was encrypted for.
    """

    def __init__(self, keyring: Keyring, purpose: str, block: int = 1) -> None:
        self._keyring, self._purpose, self._block = keyring, purpose, block
        self._current = _Keys(keyring.current, purpose)

    def encrypt(self, text: str, place: str) -> str:
        return self.encrypt_bytes(sodium_pad(text.encode(), self._block), place)

    def decrypt(self, ciphertext: str, place: str) -> str:
        return sodium_unpad(self.decrypt_bytes(ciphertext, place), self._block).decode()

    def encrypt_bytes(self, plain: bytes, place: str) -> str:
        return b64encode(self._current.aead.encrypt(plain, place.encode())).decode()

    def decrypt_bytes(self, ciphertext: str, place: str) -> bytes:
        return self._open(ciphertext, place)[0]

    def written_with(self, ciphertext: str, place: str) -> Secret:
        return self._open(ciphertext, place)[1]

    def encrypt_once(self, plain: bytes, place: str, unique: bytes) -> str:
        """With no padding, and a nonce that is not stored: `unique` must never come again."""
        sealed = self._current.aead.encrypt(plain, place.encode(), unique[: Aead.NONCE_SIZE])
        return b64encode(sealed.ciphertext).decode()

    def decrypt_once(self, ciphertext: str, place: str, unique: bytes) -> bytes:
        return self._open(ciphertext, place, unique[: Aead.NONCE_SIZE])[0]

    def digest(self, text: str, place: str) -> bytes:
        """A keyed hash to look a text up by. It differs from one place to another."""
        return self._current.digest(text, place)

    def digests(self, text: str, place: str) -> Iterator[bytes]:
        """What `digest` has given under each secret, newest first."""
        return (keys.digest(text, place) for keys in self._newest_first())

    def _open(
        self, ciphertext: str, place: str, nonce: bytes | None = None
    ) -> tuple[bytes, Secret]:
        for keys in self._newest_first():
            with suppress(CryptoError, ValueError):
                sealed = b64decode(ciphertext, validate=True)
                return keys.aead.decrypt(sealed, place.encode(), nonce), keys.secret
        raise Undecipherable

    def _newest_first(self) -> Iterator["_Keys"]:
        yield self._current
        yield from self._retired

    @cached_property
    def _retired(self) -> list["_Keys"]:
        return [_Keys(secret, self._purpose) for secret in self._keyring.retired]


class _Keys:
    def __init__(self, secret: Secret, purpose: str) -> None:
        self.secret, self.aead = secret, Aead(secret.key(f"{purpose} cipher"))
        # Copying a keyed hash is quicker than keying a new one.
        self._keyed_hash = hmac.new(secret.key(f"{purpose} hash"), digestmod="sha256")

    def digest(self, text: str, place: str) -> bytes:
        keyed = self._keyed_hash.copy()
        keyed.update(f"{len(place)} {place}{text}".encode())
        return keyed.digest()[:16]
