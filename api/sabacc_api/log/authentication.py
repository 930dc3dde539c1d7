"""Proving that this server wrote a row of the log, before anything rests on it."""

from collections.abc import Callable, Iterable, Iterator

from sabacc.record.entries import Entry, PublicKey, entry_hash, entry_statement, is_signed
from sabacc_api.damage import Damaged
from sabacc_api.log.row_codec import DAMAGE, RowCodec

ENTRIES_PER_SIGNATURE = 64  # one signature covers all before it, so the others need no check


class Authenticator:
    """A row is proved by its own MAC, or else by the hash chain up to a MAC or a signature.

    The rows of releases 1.0 and 1.1 have no MAC, so they take the second, slower way.
    """

    def __init__(self, codec: RowCodec, public_keys: Callable[[], list[PublicKey]]) -> None:
        self._codec, self._public_keys = codec, public_keys
        self._trusted: dict[str, str] = {}

    def entries(self, game: str, first: int, last: int, bodies: Iterable[str]) -> Iterator[Entry]:
        """The entries from `first` to `last`. Raises Damaged rather than give one that is unproved.

        `bodies` starts at `first`. It is read past `last` only to find a signature.
        """
        unproved: list[Entry] = []
        previous = None
        for seq, body in enumerate(bodies, first):
            entry, proved = self._read(game, seq, body)
            if previous and entry["prev"] != previous:
                raise Damaged.event(game, seq)
            previous = entry["hash"]
            unproved.append(entry)
            due = seq >= last or len(unproved) >= ENTRIES_PER_SIGNATURE
            if proved or (due and "signature" in entry and self._require_signed(entry)):
                yield from (each for each in unproved if each["seq"] <= last)
                unproved = []
                if seq >= last:
                    return
        if unproved:
            self._require_signed(unproved[-1])
            yield from (each for each in unproved if each["seq"] <= last)

    def _read(self, game: str, seq: int, body: str) -> tuple[Entry, bool]:
        """The entry, which belongs in this place and fits its hash, and whether it has a MAC."""
        try:
            entry, has_mac = self._codec.to_entry(body), self._codec.has_valid_mac(body)
            if (entry["game"], entry["seq"]) == (game, seq) and (
                has_mac or entry_hash(entry) == entry["hash"]
            ):
                return entry, has_mac
        except DAMAGE:
            pass
        raise Damaged.event(game, seq)

    def _require_signed(self, entry: Entry) -> bool:
        match entry.get("signature"):
            case {"key": str(key), "value": str(value)}:
                if key not in self._trusted:
                    self._trusted = {each.id: each.public_key for each in self._public_keys()}
                if is_signed(entry_statement(entry["hash"]), value, self._trusted.get(key, "")):
                    return True
        raise Damaged.event(entry["game"], entry["seq"])
