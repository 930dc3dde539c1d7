"""Unpacking a gzip body as it arrives. It may not grow past the limit of a plain one."""

import gzip
import zlib
from collections.abc import Callable
from functools import partial
from typing import IO

from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import paced

CHUNK = 1 << 16  # bytes


def gunzipped(packed: IO[bytes], limit: int, charge: Callable[[int], None]) -> list[bytes]:
    """`charge` is told of each number of bytes by which the body outgrows what was sent."""
    chunks, size = [], 0
    try:
        with gzip.open(packed) as file:
            for chunk in paced(iter(partial(file.read, CHUNK), b"")):
                size += len(chunk)
                if size > limit:
                    raise Problem("too_large", f"The body may have {limit:,} bytes, once unpacked.")
                if size > packed.tell():
                    charge(min(len(chunk), size - packed.tell()))
                chunks.append(chunk)
    except EOFError:
        raise Problem("malformed", "The body's gzip is cut off.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Problem("malformed", "The body is labelled gzip, but is damaged or plain.") from None
    return chunks
