"""A game or one hand as a file that can be checked with no server."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, Final

import msgspec

from sabacc.model.canonical import canonical
from sabacc.model.table import Reveal
from sabacc.model.types import Value
from sabacc.record.access import Access, Viewer
from sabacc.record.entries import FORMAT, Entry, PublicKey, Signature, Signer
from sabacc.record.names import Names, names_statement, no_names, unnamed_in

MANIFEST_FORMAT: Final = "sabacc-manifest/1"
CHUNK_BYTES: Final = 64 * 1024


class Released(Value, frozen=True):
    """How far the game had got, which decides the secrets that the viewer was due."""

    reveal: Reveal
    finished_hands: int
    ended: bool
    disclosed: tuple[int, ...]


class Manifest(Value, frozen=True):
    """The server's signed word for what an export holds. `head` is the hash at `last_seq`."""

    game: str
    hand: int | None
    first_seq: int
    last_seq: int
    head: str
    viewer: Viewer
    released: Released
    signature: Signature

    def access(self) -> Access:
        due = self.released
        return Access(
            self.viewer, due.reveal, due.finished_hands, due.ended, frozenset(due.disclosed)
        )


def manifest_statement(manifest: dict[str, Any]) -> bytes:
    """The text that is signed for a manifest. No entry's statement begins as it does."""
    covered = {name: part for name, part in manifest.items() if name != "signature"}
    return f"{MANIFEST_FORMAT} {sha256(canonical(covered)).hexdigest()}".encode()


def export_chunks(
    entries: Iterable[Entry],
    access: Access,
    keys: Iterable[PublicKey],
    signer: Signer,
    hand: int | None = None,
    names: Names = no_names,
) -> Iterator[bytes]:
    """Writes an export of the stored entries as the viewer may see them, one to a line.

    A game's entries run from the first to the one that `access` was made from. A hand's run from
    the one that first commits its seed to the end of the hand.
    """
    chunk = bytearray(b'{"format":%b,"events":[' % canonical(FORMAT))
    first = last = None
    unnamed: set[str] = set()
    for last in entries:
        unnamed.update(unnamed_in(last))
        chunk += b",\n" if first else b"\n"
        chunk += canonical(access.redact(last))
        first = first or {"game": last["game"], "seq": last["seq"]}  # the rest may be large
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    if first is None or last is None:
        raise ValueError("An export needs at least one event.")
    manifest = signed_manifest(first, last, access, signer, hand)
    chunk += b'\n],\n"keys":%b,\n' % canonical(list(keys))
    if holders := dict(names(sorted(unnamed))):
        signature = signer.sign(names_statement(last["hash"], holders))
        signed = {"holders": holders, "signature": signature}
        chunk += b'"names":%b,\n' % canonical(signed)
    chunk += b'"manifest":%b}\n' % canonical(manifest)
    yield bytes(chunk)


def signed_manifest(
    first: Entry, last: Entry, access: Access, signer: Signer, hand: int | None
) -> dict[str, Any]:
    access = access.without_last_hand()
    disclosed = tuple(sorted(access.disclosed))
    released = Released(access.reveal, access.finished_hands, access.ended, disclosed)
    span = first["seq"], last["seq"], last["hash"]
    manifest: dict[str, Any] = msgspec.to_builtins(
        Manifest(first["game"], hand, *span, access.viewer, released, Signature("", ""))
    )
    manifest["signature"] = signer.sign(manifest_statement(manifest))
    return manifest
