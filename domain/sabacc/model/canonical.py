"""Canonical JSON (RFC 8785), for values with no floats and no integer past 2^53."""

import re
from typing import Any

import msgspec
import rfc8785

LONG = 4096  # bytes

_encode = msgspec.json.Encoder(order="sorted").encode
_beyond_the_basic_plane = re.compile(rb"[\xf0-\xf4]").search


def canonical(value: Any) -> bytes:
    text = _encode(value)
    # The RFC sorts keys as UTF-16, which differs from msgspec's order only for such characters.
    if text.isascii() or not _beyond_the_basic_plane(text):
        return text
    plain = msgspec.to_builtins(value)
    if len(text) < LONG or not isinstance(plain, dict):
        return rfc8785.dumps(plain)
    # rfc8785 is slow, so it is spared the members that do not need it, such as a long script.
    names = sorted(plain, key=lambda name: name.encode("utf-16-be"))
    return b"{%b}" % b",".join(_encode(name) + b":" + canonical(plain[name]) for name in names)
