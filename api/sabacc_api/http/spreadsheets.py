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
# What spreadsheets read as a truth value or an error, in English and the commonest other locales.
_CONSTANT = re.compile(r"true|false|wahr|falsch|vrai|faux|verdadero|vero|falso|#.*", re.DOTALL)
# The only words in a number, an amount, a date or a time: markers, currencies, months and weekdays.
_WORD_OF_A_VALUE = re.compile(
    r"[etzr]|[ap]m?|m|de|kr|kč|zł|ft|chf|eur|usd|gbp|[年月日時分秒년월일]"
    r"|(jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug|a[ug][go]|ao[uû]"
    r"|se[pt]|o[ckut]t|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)\w*"
)
_PLAYER = re.compile(r"p[0-9]+")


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
    text = "".join(f"'{part}" if _starts_a_formula(part) else part for part in _BREAKS.split(cell))
    return f"'{text}" if _may_be_a_value(cell) and not _starts_a_formula(cell) else text


def _may_be_a_value(cell: str) -> bool:
    """Whether a spreadsheet may read it as a number, an amount, a date, a time or a constant."""
    text = plain(cell).strip()
    if _PLAYER.fullmatch(text) or not any(map(str.isdigit, text)):
        return bool(_CONSTANT.fullmatch(text))
    words = re.findall(r"[^\W\d_]+", text)
    return text.startswith("#") or all(map(_WORD_OF_A_VALUE.fullmatch, words))


def _starts_a_formula(text: str) -> bool:
    """A spreadsheet may skip spaces, quotes and invisible marks, and accepts full-width signs."""
    shown = (c for c in plain(text) if c != '"' and unicodedata.category(c)[0] not in "CZM")
    return next(shown, " ") in "=+-@"
