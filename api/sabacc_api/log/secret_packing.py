"""A secret's value as compact bytes, whose length says nothing of which cards it holds."""

from hashlib import sha256
from typing import Any, Final

import msgspec

from sabacc.rulesets import RULESETS

_LONGEST_NAME: Final = 24  # of anything else that can be hidden, such as a shift token
_LONGEST_NUMBER: Final = 5  # in MessagePack
_END: Final = b"\x80"

# A card's stand-in comes from its code alone, so a new deck changes no stored row.
_STAND_INS: Final = {
    code: sha256(code.encode()).digest()[:3]
    for rules in RULESETS.values()
    for code in rules.deck.cards
}
_CARDS: Final = {stand_in: code for code, stand_in in _STAND_INS.items()}
if len(_CARDS) != len(_STAND_INS):
    raise TypeError("Two card codes have one stand-in. Give the newer card another code.")

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder().decode


def pack(value: Any) -> bytes:
    """MessagePack, with three bytes for each card, padded as if every name and number were long.

    Padding to a block would not do: a long name could still spill into the next block.
    """
    padding = 0

    def compact(part: Any) -> Any:
        nonlocal padding
        if isinstance(part, str):
            if part in _STAND_INS:
                return _STAND_INS[part]
            padding += max(0, _LONGEST_NAME - len(part.encode()))
        elif isinstance(part, dict):
            return {name: compact(item) for name, item in part.items()}
        elif _is_numbers(part):
            padding += max(0, _LONGEST_NUMBER * len(part) - sum(map(len, map(_encode, part))))
        elif isinstance(part, list | tuple):
            return [compact(item) for item in part]
        elif isinstance(part, int):
            padding += max(0, _LONGEST_NUMBER - len(_encode(part)))
        return part

    return _encode(compact(value)) + _END + bytes(padding)


def unpack(packed: bytes) -> Any:
    return _expanded(_decode(packed.rstrip(b"\0").removesuffix(_END)))


def _expanded(part: Any) -> Any:
    if isinstance(part, bytes):
        return _CARDS[part]
    if isinstance(part, dict):
        return {name: _expanded(item) for name, item in part.items()}
    if isinstance(part, list) and not _is_numbers(part):
        return [_expanded(item) for item in part]
    return part


def _is_numbers(part: Any) -> bool:
    """Whether it is a list of numbers, of which a script has too many to visit one by one."""
    return isinstance(part, list | tuple) and set(map(type, part)) == {int}
