"""A cache in memory that the workers of one node share."""

import mmap
import struct
from hashlib import sha256

SIZE = 16 << 20
LARGEST_VALUE = 32 << 10
SLOTS = 1 << 16  # in the index

_HEADER = struct.Struct("<I32s")  # the value's length, and a digest of the key and the value


class SharedCache:
    """A ring buffer with an index. Make it before forking. A key is a hash, in hex.

    There is no lock for a killed worker to keep. A value may be overwritten at any time, in whole
    or in part, and then its digest shows that it is gone.
    """

    def __init__(self, size: int = SIZE) -> None:
        self._size = size
        self._ring = mmap.mmap(-1, size + _HEADER.size + LARGEST_VALUE)
        self._starts = _shared_integers(SLOTS)
        self._next_start = _shared_integers(1)

    def put(self, key: str, value: bytes) -> None:
        if len(value) <= LARGEST_VALUE:
            record = _HEADER.pack(len(value), _digest(key, value)) + value
            start = self._next_start[0]
            self._next_start[0] = (start + len(record)) % self._size
            self._ring[start : start + len(record)] = record
            self._starts[_slot(key)] = start

    def get(self, key: str) -> bytes | None:
        start = self._starts[_slot(key)]
        length, digest = _HEADER.unpack_from(self._ring, start)
        if length > LARGEST_VALUE:
            return None
        start += _HEADER.size
        value = self._ring[start : start + length]
        return value if _digest(key, value) == digest else None


def _shared_integers(count: int) -> memoryview:
    return memoryview(mmap.mmap(-1, count * struct.calcsize("I"))).cast("I")


def _slot(key: str) -> int:
    return int(key[:8], 16) % SLOTS


def _digest(key: str, value: bytes) -> bytes:
    return sha256(key.encode() + value).digest()
