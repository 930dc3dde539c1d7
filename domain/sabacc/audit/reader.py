"""Exports, keys and receipts, from the bytes of a file."""

import re
from typing import Any, Final

import msgspec

from sabacc.audit.findings import quoted
from sabacc.audit.strict_json import LONGEST, Cursor, NotJson, Pause, Unreadable
from sabacc.model.types import Value
from sabacc.record.entries import FORMAT, PublicKey, Receipt, key_id

SHORTEST_EVENT: Final = 200  # bytes: its two hashes and its names take more
MAX_SHORT_ITEMS: Final = 100

_is_key = re.compile(r"[0-9a-f]{64}").fullmatch


class Export(Value, frozen=True):
    """A file that has the form of a record. Nothing in it has been checked."""

    events: list[bytes]  # each as compact JSON, which takes far less memory than its objects
    keys: tuple[PublicKey, ...]
    manifest: Any


def read_export(data: bytes, pause: Pause = lambda: None, longest_event: int = LONGEST) -> Export:
    """Raises Unreadable."""
    cursor = Cursor(data, longest_event, pause)
    if cursor.peek() != "{":
        fault = Unreadable if _is_json(cursor) else NotJson
        raise fault("The file is not a Sabacc record, which is one JSON object.")
    parts: dict[str, Any] = {}
    events = None
    for name in cursor.names():
        if name == "events" and cursor.peek() == "[":
            events = _events(cursor)
        elif name in ("format", "keys", "manifest"):
            parts[name] = msgspec.json.decode(cursor.value())
        else:
            cursor.value()
    cursor.end()
    if "format" not in parts:
        raise Unreadable(
            'The file is not a Sabacc record: it has no "format".'
            " A record is what GET /v1/games/{id}/export answers."
        )
    if parts["format"] != FORMAT:
        found = quoted(parts["format"])
        raise Unreadable(f'The file has the format {found}, and this release reads "{FORMAT}".')
    if events is None:
        raise Unreadable('The file is not a Sabacc record: it has no list of "events".')
    return Export(events, _keys_in(parts.get("keys")), parts.get("manifest"))


def read_keys(data: bytes) -> tuple[PublicKey, ...]:
    """A public key in hex, or a saved reply of /v1/keys. Raises Unreadable."""
    cursor = Cursor(data)
    if cursor.peek() == "{":
        reply = _document(cursor)
        if "events" in reply:
            raise Unreadable("The keys in a record prove nothing. Get them from GET /v1/keys.")
        keys = _keys_in(reply.get("keys", [reply]))
    else:
        keys = _keys_in([{"public_key": cursor.text[cursor.at :].strip().strip('"')}])
    if not keys:
        raise Unreadable("A key is 64 hex digits, or a saved reply of GET /v1/keys.")
    return keys


def read_player_key(data: bytes) -> str:
    """A player's public key, in hex. Raises Unreadable."""
    if keys := _keys_in([{"public_key": data.decode(errors="replace").strip()}]):
        return keys[0].public_key
    raise Unreadable("A player's public key is 64 hex digits.")


def read_receipts(data: bytes) -> list[Receipt]:
    """Receipts, or replies that hold them: one, a list, or one to a line. Raises Unreadable."""
    cursor, replies = Cursor(data), []
    while cursor.peek() in ("{", "["):
        value = msgspec.json.decode(cursor.value())
        replies += value if isinstance(value, list) else [value]
    if not replies or not all(isinstance(reply, dict) for reply in replies):
        raise Unreadable("A receipt is a JSON object.")
    cursor.end()
    try:
        return [msgspec.convert(reply.get("receipt", reply), Receipt) for reply in replies]
    except msgspec.ValidationError as error:
        raise Unreadable(f"This is not a receipt, nor a reply that holds one: {error}.") from None


def _events(cursor: Cursor) -> list[bytes]:
    """Reads the list of events. It stops at many items too short to be events, to save memory."""
    events, short_items = [], 0
    for _ in cursor.items("[", "]"):
        events.append(cursor.value())
        short_items += len(events[-1]) < SHORTEST_EVENT
        if short_items > MAX_SHORT_ITEMS:
            raise Unreadable('The file is not a Sabacc record: its "events" are not events.')
    return events


def _is_json(cursor: Cursor) -> bool:
    try:
        _document(cursor)
    except Unreadable as error:
        return not isinstance(error, NotJson)
    return True


def _document(cursor: Cursor) -> Any:
    document = msgspec.json.decode(cursor.value())
    cursor.end()
    return document


def _keys_in(listed: Any) -> tuple[PublicKey, ...]:
    """The valid keys of a list. Each id is worked out again, so that no key can pose as another."""
    objects = (key for key in listed if isinstance(key, dict)) if isinstance(listed, list) else ()
    texts = (str(key.get("public_key")).lower() for key in objects)
    return tuple(PublicKey(key_id(text), text) for text in texts if _is_key(text))
