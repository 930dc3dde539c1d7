"""Keeps generated URLs from the server, which would look up a webhook's name and call it."""

import json

LONGEST_URL = 2000


def aimed(body, receiver):
    """The body with the receiver's URL for any other. One of a wrong length stays wrong."""
    url = body.get("url") if isinstance(body, dict) else None
    if not (url and isinstance(url, str)):
        return body
    return {**body, "url": _too_long(receiver) if len(url) > LONGEST_URL else receiver}


def require_aimed(request, receiver):
    """Raises unless these very bytes are safe to send, whatever the method and the path."""
    raw = request.body or b""
    raw = raw.encode() if isinstance(raw, str) else raw
    if "Content-Encoding" in request.headers or raw.startswith(b"\x1f\x8b"):
        raise ValueError("A compressed body could hide a URL.")
    try:
        body = json.loads(raw)
    except ValueError:
        return  # the server is stricter still, so it reads no URL here
    if aimed(body, receiver) != body:
        raise ValueError(f"Only the receiver's URL may be sent, not {body['url']!r}.")


def _too_long(receiver):
    return receiver.ljust(LONGEST_URL + 1, "k")
