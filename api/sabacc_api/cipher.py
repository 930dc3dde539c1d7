"""Encryption and keyed hashes under the server's secret, for whatever a dump must not show."""

import hmac
from base64 import b64decode, b64encode

from nacl.bindings import sodium_pad, sodium_unpad
from nacl.exceptions import CryptoError
from nacl.secret import Aead

LONGEST_ACCOUNT = 128


class Undecipherable(LookupError):
    """The ciphertext is damaged, or was made with another secret or for another place."""


class Cipher:
    """XChaCha20-Poly1305. Each `purpose` has keys of its own.

    `encrypt` pads to a multiple of `block` bytes, so all shorter texts encrypt to one length.
    A ciphertext decrypts only for the `place` that it was encrypted for.
    """

    def __init__(self, secret: str, purpose: str, block: int = 1) -> None:
        def key(use: str) -> bytes:
            return hmac.digest(secret.encode(), f"sabacc {purpose} {use}".encode(), "sha256")

        self._aead, self._block = Aead(key("cipher")), block
        self._keyed_hash = hmac.new(key("hash"), digestmod="sha256")  # copying it beats keying one

    def encrypt(self, text: str, place: str) -> str:
        padded = sodium_pad(text.encode(), self._block)
        return b64encode(self._aead.encrypt(padded, place.encode())).decode()

    def decrypt(self, ciphertext: str, place: str) -> str:
        try:
            padded = self._aead.decrypt(b64decode(ciphertext, validate=True), place.encode())
            return sodium_unpad(padded, self._block).decode()
        except (CryptoError, ValueError):
            raise Undecipherable from None

    def encrypt_once(self, plain: bytes, place: str, unique: bytes) -> str:
        """With no padding, and a nonce that is not stored: `unique` must never come again."""
        sealed = self._aead.encrypt(plain, place.encode(), unique[: Aead.NONCE_SIZE])
        return b64encode(sealed.ciphertext).decode()

    def decrypt_once(self, ciphertext: str, place: str, unique: bytes) -> bytes:
        try:
            sealed = b64decode(ciphertext, validate=True)
            return self._aead.decrypt(sealed, place.encode(), unique[: Aead.NONCE_SIZE])
        except (CryptoError, ValueError):
            raise Undecipherable from None

    def digest(self, text: str, place: str) -> bytes:
        """A keyed hash to look a text up by. It differs from one place to another."""
        keyed = self._keyed_hash.copy()
        keyed.update(f"{len(place)} {place}{text}".encode())
        return keyed.digest()[:16]
