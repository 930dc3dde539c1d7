"""A cache in memory that the workers of one node share."""

import mmap
import struct
from hashlib import sha256

SIZE = 16 << 20
LARGEST_VALUE = 32 << 10

_HEADER = struct.Struct("<QI32s")  # the start of the key, the value's length, a digest of both


class SharedCache:
    """Make it before forking. A key is a hash, in hex, and decides where its value is written.

    There is no lock for a killed worker to keep. A value may be overwritten at any time, in whole
    or in part, and then its digest shows that it is gone.
    """

    def __init__(self, size: int = SIZE) -> None:
        self._size = size
        self._memory = mmap.mmap(-1, size + _HEADER.size + LARGEST_VALUE)

    def put(self, key: str, value: bytes) -> None:
        if len(value) <= LARGEST_VALUE:
            tag, start = self._place(key)
            record = _HEADER.pack(tag, len(value), _digest(key, value)) + value
            self._memory[start : start + len(record)] = record

    def get(self, key: str) -> bytes | None:
        tag, start = self._place(key)
        found, length, digest = _HEADER.unpack_from(self._memory, start)
        if found != tag or length > LARGEST_VALUE:
            return None
        start += _HEADER.size
        value = self._memory[start : start + length]
        return value if _digest(key, value) == digest else None

    def _place(self, key: str) -> tuple[int, int]:
        tag = int(key[:16], 16)
        return tag, tag % self._size


def _digest(key: str, value: bytes) -> bytes:
    return sha256(key.encode() + value).digest()
