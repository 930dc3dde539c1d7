"""The one place where an entry becomes the `body` of a row of `events`, and back."""

from typing import Final

import msgspec

from sabacc.model.canonical import canonical
from sabacc.record.entries import Entry

# No body holds a line break, so several travel to and from PostgreSQL as the lines of one string.
SEPARATOR: Final = "\n"

_decoder = msgspec.json.Decoder()


class RowCodec:
    """A body is the entry's canonical JSON, secrets included.

    Whatever form a body takes, the entry's hash must stay readable in it: the append's SQL looks
    for that hash in the previous row. Backups copy bodies as they are stored.
    """

    def to_body(self, entry: Entry) -> str:
        return canonical(entry).decode()

    def to_json(self, body: str) -> str:
        """The entry's JSON, unparsed, since an audit must be able to report a damaged row."""
        return body

    def to_entry(self, body: str) -> Entry:
        entry: Entry = _decoder.decode(self.to_json(body))
        return entry

    def to_entries(self, bodies: str | None) -> list[Entry]:
        """Decodes bodies that a query has joined with SEPARATOR. None stands for no rows."""
        return [self.to_entry(body) for body in bodies.split(SEPARATOR)] if bodies else []
