"""Replies as CSV that a spreadsheet opens properly, and finds no formula in."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import urlencode

from flask import Response, request
from msgspec.structs import astuple

from sabacc.model.spelling import plain
from sabacc.model.types import Value

# Without it, Excel reads the file in the machine's own code page.
BYTE_ORDER_MARK = "\ufeff"

# Where a formula could begin. Some locales split cells at a semicolon, even inside these quotes.
_BREAKS = re.compile(r"(?<=[;,\t\r\n])")
# A spreadsheet would round a long number, such as a chat's id for a person, or drop its zeros.
_MANGLED_NUMBER = re.compile(r"0[0-9]+|[0-9]{12,}")


def csv_reply(
    kind: type[Value], rows: Iterable[Value], name: str, next_page: str | None = None
) -> Response:
    """A column for each field of `kind`. Any further page is named in the `Link` header."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(kind.__struct_fields__)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in astuple(row))
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"', "Vary": "Accept"}
    if next_page:
        query = urlencode({**request.args, "after": next_page})
        headers["Link"] = f'<?{query}>; rel="next"'
    return Response(BYTE_ORDER_MARK + text.getvalue(), headers=headers, mimetype="text/csv")


def as_text(cell: str) -> str:
    """The cell, with an apostrophe wherever a spreadsheet would take it for more than text."""
    if _MANGLED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return "".join(f"'{part}" if _starts_a_formula(part) else part for part in _BREAKS.split(cell))


def _starts_a_formula(text: str) -> bool:
    """A spreadsheet may skip spaces, quotes and invisible marks, and accepts full-width signs."""
    shown = (c for c in plain(text) if c != '"' and unicodedata.category(c)[0] not in "CZM")
    return next(shown, " ") in "=+-@"
