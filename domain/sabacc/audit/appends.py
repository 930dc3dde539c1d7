"""The entries of one append, held in no more memory than their text takes."""

from collections.abc import Iterator

import msgspec

from sabacc.audit.limits import MOST_DECODED, MOST_DECODED_WEIGHT
from sabacc.record.entries import Entry


class Append:
    """Past a size that plays never reach, entries are kept as JSON and decoded on each use.

    An honest append can be that long: the end of a hand settles every transfer that waited for it.
    """

    def __init__(self) -> None:
        self._entries: list[Entry | bytes] = []
        self._weight = 0

    def add(self, entry: Entry, weight: int) -> None:
        full = self._weight > MOST_DECODED_WEIGHT or len(self._entries) > MOST_DECODED
        self._entries.append(msgspec.json.encode(entry) if full else entry)
        self._weight += weight

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, index: int) -> Entry:
        entry = self._entries[index]
        decoded: Entry = msgspec.json.decode(entry) if isinstance(entry, bytes) else entry
        return decoded

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))
