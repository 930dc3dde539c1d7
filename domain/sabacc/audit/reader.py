"""Exports, keys and receipts, from the bytes of a file."""

import json
import re
from typing import Annotated, Any, Final

import msgspec
from msgspec import Raw

from sabacc.audit.findings import quoted
from sabacc.audit.strict_json import (
    ANY_SIZE,
    NotJson,
    SizeLimit,
    Unreadable,
    as_utf8,
    compact,
    members,
    reading,
    values_in,
)
from sabacc.model.types import Value
from sabacc.record.entries import FORMAT, TOURNAMENT_FORMAT, PublicKey, Receipt, key_id
from sabacc.record.names import ExportedNames

OPENING_BYTES: Final = 256  # enough to hold a tournament's first line in any encoding
SHORTEST_EVENT: Final = 200  # bytes: its two hashes and its names take more
MAX_SHORT_ITEMS: Final = 100
MOST_UNCHECKED_ITEMS: Final = 400_000

_is_key = re.compile(r"[0-9a-f]{64}").fullmatch


_Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class SeatKey(Value, frozen=True):
    public_key: _Key
    since: int  # an event by which its player saw their seat have it


class Kept(Value, frozen=True):
    """What the web page adds to a download. Only the receipts are signed."""

    keys: tuple[_Key, ...]
    receipts: tuple[Receipt, ...]
    seat_key: SeatKey | None = None


class Export(Value, frozen=True):
    """A file that has the form of a record. Nothing in it has been checked."""

    events: list[bytes]  # each as compact JSON, which takes far less memory than its objects
    keys: tuple[PublicKey, ...]
    manifest: Any
    names: ExportedNames | None = None
    kept: Kept | None = None

    def holders_names(self) -> dict[str, str]:
        return self.names.holders if self.names else {}


class _Hashed(msgspec.Struct, gc=False):
    hash: Annotated[str, msgspec.Meta(min_length=64)]


def read_export(data: bytes, limit: SizeLimit = ANY_SIZE) -> Export:
    """Raises Unreadable."""
    data = as_utf8(data)
    if not data or data.isspace():
        raise NotJson("The file is empty.")
    if (opening := data[:4096].lstrip()[:1]) not in (b"{", b""):
        fault = Unreadable if opening == b"[" else NotJson
        raise fault("The file is not a Sabacc record, which is one JSON object, uncompressed.")
    if is_tournament(data):
        raise Unreadable("The file is a whole tournament's. Check it with `sabacc verify`.")
    parts: dict[str, Any] = {}
    events = None
    with reading():
        for name, value in members(data).items():
            if name == "events" and bytes(memoryview(value)[:1]) == b"[":
                events = _events(value, data.count(b","), limit)
            else:
                text = compact(value, limit)
                if name in ("format", "keys", "manifest", "names", "kept"):
                    parts[name] = msgspec.json.decode(text)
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
    try:
        names = msgspec.convert(parts.get("names"), ExportedNames | None)
    except msgspec.ValidationError:
        raise Unreadable('The file is not a Sabacc record: its "names" are not names.') from None
    try:
        kept = msgspec.convert(parts.get("kept"), Kept | None)
    except msgspec.ValidationError:
        raise Unreadable('The file\'s "kept" is not as the web page writes it.') from None
    return Export(events, _keys_in(parts.get("keys")), parts.get("manifest"), names, kept)


def is_tournament(opening: bytes) -> bool:
    """Whether a file that starts with these bytes is a tournament's export."""
    text = opening[:OPENING_BYTES].decode(json.detect_encoding(opening), "ignore")
    return "".join(text.split()).startswith(f'{{"format":"{TOURNAMENT_FORMAT}"}}')


def read_keys(data: bytes) -> tuple[PublicKey, ...]:
    """A public key in hex, or a saved reply of /v1/keys. Raises Unreadable."""
    text = as_utf8(data).strip()
    if text.startswith(b"{"):
        with reading():
            reply = msgspec.json.decode(compact(text))
        if "events" in reply:
            raise Unreadable("The keys in a record prove nothing. Get them from GET /v1/keys.")
        keys = _keys_in(reply.get("keys", [reply]))
    else:
        keys = _keys_in([{"public_key": text.decode(errors="replace").strip('"')}])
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
    replies = []
    with reading():
        for value in values_in(as_utf8(data)):
            replies += value if isinstance(value, list) else [value]
    if not replies or not all(isinstance(reply, dict) for reply in replies):
        raise Unreadable("A receipt is a JSON object.")
    try:
        return [msgspec.convert(reply.get("receipt", reply), Receipt) for reply in replies]
    except msgspec.ValidationError as error:
        raise Unreadable(f"This is not a receipt, nor a reply that holds one: {error}.") from None


def _events(listed: Raw, commas: int, limit: SizeLimit) -> list[bytes]:
    """Refuses a list of many items too short to be events, which would take too much memory."""
    not_events = Unreadable('The file is not a Sabacc record: its "events" are not events.')
    if commas > MOST_UNCHECKED_ITEMS:
        try:
            msgspec.json.decode(listed, type=list[_Hashed])
        except msgspec.ValidationError:
            raise not_events from None
    events, short_items = [], 0
    for item in msgspec.json.decode(listed, type=list[Raw]):
        events.append(compact(item, limit))
        short_items += len(events[-1]) < SHORTEST_EVENT
        if short_items > MAX_SHORT_ITEMS:
            raise not_events
    return events


def _keys_in(listed: Any) -> tuple[PublicKey, ...]:
    """The valid keys of a list. Each id is worked out again, so that no key can pose as another."""
    objects = (key for key in listed if isinstance(key, dict)) if isinstance(listed, list) else ()
    texts = (
        (str(key.get("public_key")).lower(), key.get("compromised") is True) for key in objects
    )
    return tuple(PublicKey(key_id(text), text, marked) for text, marked in texts if _is_key(text))
