"""Unpacking a gzip body, which may not grow past the limit of a plain one."""

import gzip
import io
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from sabacc_api.problems import Problem
from sabacc_api.service.pacing import give_way, paced

CHUNK = 1 << 16  # bytes


class _Packed(io.BytesIO):
    """Gives way as it is read, since a body of empty members takes long and yields no chunk."""

    def readinto(self, buffer: Any) -> int:
        give_way()
        return super().readinto(buffer)


def gunzipped(packed: bytes, limit: int, charge: Callable[[int], None]) -> bytes:
    """`charge` is told of each number of bytes by which the body outgrows what was sent."""
    body = io.BytesIO()
    try:
        with gzip.open(io.BufferedReader(_Packed(packed), 1024)) as file:
            for chunk in paced(iter(partial(file.read, CHUNK), b"")):
                body.write(chunk)
                if body.tell() > limit:
                    raise Problem("too_large", f"The body may have {limit:,} bytes, once unpacked.")
                if body.tell() > len(packed):
                    charge(min(len(chunk), body.tell() - len(packed)))
    except EOFError:
        raise Problem("malformed", "The body's gzip is cut off.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Problem("malformed", "The body is labelled gzip, but is damaged or plain.") from None
    return body.getvalue()
