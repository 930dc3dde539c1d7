"""Unpacking a gzip body, which may not grow past the limit of a plain one."""

import zlib
from collections.abc import Callable, Iterator

from sabacc_api.problems import Problem
from sabacc_api.service.pacing import paced

GZIP_MAGIC = b"\x1f\x8b"
CHUNK = 1 << 16  # bytes out, between pauses
SLICE = 1 << 12  # bytes in. It is small because zlib copies what follows each member.


def gunzipped(packed: bytes, limit: int, charge: Callable[[int], None]) -> bytes:
    """`charge` is told of each number of bytes by which the body outgrows what was sent."""
    chunks, size = [], 0
    try:
        for chunk in paced(_chunks(packed)):
            size += len(chunk)
            if size > limit:
                raise Problem("too_large", f"The body may have {limit:,} bytes, once unpacked.")
            if size > len(packed):
                charge(min(len(chunk), size - len(packed)))
            chunks.append(chunk)
    except zlib.error:
        raise Problem("malformed", "The body's gzip is damaged.") from None
    return b"".join(chunks)


def _chunks(packed: bytes) -> Iterator[bytes]:
    """A gzip file is one or more members, end to end."""
    member = zlib.decompressobj(16 + zlib.MAX_WBITS)
    for start in range(0, len(packed), SLICE):
        rest = packed[start : start + SLICE]
        while rest:
            if member.eof:
                member = zlib.decompressobj(16 + zlib.MAX_WBITS)
            yield member.decompress(rest, CHUNK)
            rest = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        raise Problem("malformed", "The body's gzip is cut off.")
