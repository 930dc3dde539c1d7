"""Reading rows a page at a time, where one row may be a thousand times the size of another."""

from typing import Any

from sqlalchemy import ColumnElement, Select, Text, func, select

PAGE_ROWS = 256
PAGE_BYTES = 1 << 18


def first_page(rows: Select[Any], order: str, body: str) -> Select[Any]:
    """The first rows by the column `order`, up to the one whose `body` fills the page.

    PostgreSQL knows a text's length without reading it, so the rows left out cost little.
    """
    found = rows.order_by(order).limit(PAGE_ROWS).subquery()
    text: ColumnElement[Text] = found.c[body]
    earlier = func.sum(func.octet_length(text)).over(order_by=found.c[order], rows=(None, -1))
    sized = select(found, func.coalesce(earlier, 0).label("earlier")).subquery()
    wanted = [sized.c[column.name] for column in found.c]
    return select(*wanted).where(sized.c.earlier < PAGE_BYTES).order_by(sized.c[order])
