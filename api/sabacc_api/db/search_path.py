"""The search path that the database's URL asks for, which a pooler would refuse or drop."""

import re
from typing import Any, Self

from psycopg import Cursor, sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus

_OPTION = re.compile(r"(?:-c\s*|--)search[_-]path=((?:\\.|\S)+)")
_NAME = re.compile(r'"((?:[^"]|"")+)"|([^\s,"]+)')
_AWAITING_COMMIT = (TransactionStatus.INTRANS, TransactionStatus.INERROR)


def split_off(conninfo: str) -> tuple[str, str | None]:
    """The connection string without its search path, and that path as SET takes it."""
    given: dict[str, Any] = conninfo_to_dict(conninfo)
    paths = _OPTION.findall(given.get("options", ""))
    if not paths:
        return conninfo, None
    given["options"] = _OPTION.sub("", given["options"]).strip() or None
    names = [
        sql.Identifier(quoted.replace('""', '"') or plain.lower())
        for quoted, plain in _NAME.findall(re.sub(r"\\(.)", r"\1", paths[-1]))
    ]
    return make_conninfo(**given), sql.SQL(", ").join(names).as_string()


def cursor_within(path: str) -> type[Cursor[Any]]:
    """A cursor that sets the path in each transaction, since a pooler keeps no session."""
    set_path = f"SET LOCAL search_path = {path}".encode()

    class CursorWithinPath(Cursor[Any]):
        def execute(self, *statement: Any, **options: Any) -> Self:
            connection = self.connection
            if connection.info.transaction_status != TransactionStatus.IDLE:
                return super().execute(*statement, **options)
            if not connection.autocommit:
                super().execute(set_path)  # this begins the transaction
                return super().execute(*statement, **options)
            super().execute(b"BEGIN; " + set_path)
            try:
                return super().execute(*statement, **options)
            finally:
                # After an error this rolls back. A connection that was abandoned gets no more.
                if connection.info.transaction_status in _AWAITING_COMMIT:
                    connection.commit()

    return CursorWithinPath
