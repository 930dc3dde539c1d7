"""A seat's public key, and the proof that is sent with each action of a seat that has one."""

from typing import Annotated

from msgspec import Meta

from sabacc.model.types import Value, about


def _hex(digits: int) -> Meta:
    # The length is stated too, since the pattern alone allows a last line break.
    return Meta(max_length=digits, pattern=f"^[0-9a-f]{{{digits}}}$", extra={"hex": digits})


SeatKey = Annotated[str, _hex(64), about("An Ed25519 public key, in hex.")]


class Proof(Value, frozen=True):
    """A seat's signature of one action. docs/record-format.md says how to make it."""

    salt: Annotated[str, _hex(32), about("16 bytes that nobody could guess, used only once.")]
    signature: Annotated[str, _hex(128)]
