"""Canonical JSON (RFC 8785), for values with no floats and no integer past 2^53."""

import re
from typing import Any

import msgspec
import rfc8785

_encode = msgspec.json.Encoder(order="sorted").encode
_beyond_the_basic_plane = re.compile(rb"[\xf0-\xf4]").search


def canonical(value: Any) -> bytes:
    text = _encode(value)
    # The RFC sorts keys as UTF-16, which differs from msgspec's order only for such characters.
    if text.isascii() or not _beyond_the_basic_plane(text):
        return text
    return rfc8785.dumps(msgspec.to_builtins(value))
