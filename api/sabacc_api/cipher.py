"""The keys that come from the server's secret, and encryption of what a dump must not show."""

import hmac
from base64 import b64decode, b64encode

from nacl.bindings import sodium_pad, sodium_unpad
from nacl.exceptions import CryptoError
from nacl.secret import Aead

LONGEST_ACCOUNT = 128


def derived_key(secret: str, purpose: str) -> bytes:
    """The key for one purpose. Changing a purpose's name would lose all that its key has made."""
    return hmac.digest(secret.encode(), f"sabacc {purpose}".encode(), "sha256")


class Undecipherable(LookupError):
    """The ciphertext is damaged, or was made with another secret or for another place."""


class Cipher:
    """XChaCha20-Poly1305. Each `purpose` has keys of its own.

    `encrypt` pads to a multiple of `block` bytes, so all shorter texts encrypt to one length.
    A ciphertext decrypts only for the `place` that it was encrypted for.
    """

    def __init__(self, secret: str, purpose: str, block: int = 1) -> None:
        self._aead, self._block = Aead(derived_key(secret, f"{purpose} cipher")), block
        hash_key = derived_key(secret, f"{purpose} hash")
        self._keyed_hash = hmac.new(hash_key, digestmod="sha256")  # copying it beats keying one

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
