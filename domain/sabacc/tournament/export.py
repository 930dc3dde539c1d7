"""A tournament as one file: a line that names the format, and then a record on each line.

The first record is the tournament's own, and the rest are its tables' ordinary exports. So a
reader holds one table at a time, and any table's line can be checked by itself.
"""

import io
import json
from collections.abc import Iterable, Iterator
from typing import IO, Final

from sabacc.audit import Export, Unreadable, read_export
from sabacc.audit.reader import OPENING_BYTES, is_tournament
from sabacc.audit.strict_json import ANY_SIZE, SizeLimit, reading
from sabacc.model.canonical import canonical
from sabacc.record.access import Access, Viewer
from sabacc.record.entries import TOURNAMENT_FORMAT
from sabacc.tournament.state import Tournament

LONGEST_RECORD: Final = 1 << 30  # characters


def access_to(state: Tournament) -> Access:
    """Who may see the tournament's own secrets: everyone sees a seed once its round has started."""
    ended = state.status == "ended"
    return Access(Viewer("spectator"), "after_hand", state.round, ended, frozenset())


def entrant_holder(number: int) -> str:
    """What an export's `names`, and a token, call an entrant."""
    return f"e{number}"


def tournament_chunks(own: Iterable[bytes], tables: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """Joins the exports that `export_chunks` writes, the tournament's under `access_to`."""
    yield canonical({"format": TOURNAMENT_FORMAT}) + b"\n"
    yield from _one_line(own)
    for table in tables:
        yield from _one_line(table)


def _one_line(chunks: Iterable[bytes]) -> Iterator[bytes]:
    yield from (chunk.replace(b"\n", b"") for chunk in chunks)
    yield b"\n"


def read_records(file: io.BufferedReader, limit: SizeLimit = ANY_SIZE) -> Iterator[Export]:
    """Each record of a file, as it is asked for. Raises Unreadable."""
    if not is_tournament(opening := file.peek(OPENING_BYTES)):
        raise Unreadable(f'The file does not start with the format "{TOURNAMENT_FORMAT}".')
    documents = _documents(io.TextIOWrapper(file, json.detect_encoding(opening)))
    with reading():
        next(documents)
        for number, text in enumerate(documents, 1):
            try:
                yield read_export(text, limit)
            except Unreadable as error:
                raise type(error)(f"Record {number} cannot be read. {error}") from None


def _documents(file: IO[str]) -> Iterator[bytes]:
    """Each is one line or, as a JSON tool indents it, runs to a brace at the start of a line."""
    held = io.BytesIO()
    while line := file.readline(LONGEST_RECORD):
        if held.tell() + len(line) >= LONGEST_RECORD:
            raise Unreadable(f"The file has a record of more than {LONGEST_RECORD:,} characters.")
        if held.tell() or not line.isspace():
            held.write(line.encode())
        if line[0] in "{}" and line[-3:].rstrip().endswith("}"):
            yield held.getvalue()
            held = io.BytesIO()
    if held.tell():
        yield held.getvalue()
