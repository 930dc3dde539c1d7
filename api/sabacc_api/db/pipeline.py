"""Several statements as one transaction and one round trip, in libpq's pipeline mode.

psycopg's own pipeline sends each statement by itself, and lets other greenlets run in between. A
busy worker would then hold its locks for long. Here the statements and the commit leave together.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

import psycopg
from psycopg import generators
from psycopg.abc import PQGen
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult

Query = tuple[str, Mapping[str, Any]]  # SQL with placeholders as in %(name)s, and their values

MOST_PREPARED = 100  # on one connection. Any more are planned each time.

_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_numbers = count()


class Pipeline:
    """Keep one for the life of a connection, since it knows what is prepared there."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection, self._pgconn = connection, connection.pgconn
        self._transformer = Transformer(connection)
        self._most_prepared = 0 if connection.prepare_threshold is None else MOST_PREPARED
        self._prepared: dict[object, bytes] = {}

    def commit(self, queries: Sequence[Query]) -> list[list[tuple[Any, ...]]]:
        """Each query's rows, once all are committed. If one fails, all are rolled back."""
        self._pgconn.enter_pipeline_mode()
        newly_prepared = [key for query in queries for key in self._queue(*query)]
        self._pgconn.pipeline_sync()
        results = self._connection.wait(self._results())
        self._pgconn.exit_pipeline_mode()
        if failed := next((r for r in results if r.status == ExecStatus.FATAL_ERROR), None):
            error = psycopg.errors.error_from_result(failed)
            if isinstance(error, psycopg.errors.InvalidSqlStatementName):
                self._prepared.clear()  # psycopg deallocates every statement after a rollback
            for key in newly_prepared[sum(r.status == ExecStatus.COMMAND_OK for r in results) :]:
                self._prepared.pop(key, None)
            raise error
        return [self._rows(result) for result in results if result.status == ExecStatus.TUPLES_OK]

    def _queue(self, sql: str, params: Mapping[str, Any]) -> list[object]:
        """Adds a query to libpq's buffer. It gives the query's key if it also prepares it."""
        text, names = _numbered(sql)
        values = self._transformer.dump_sequence(
            [params[name] for name in names], [PyFormat.AUTO] * len(names)
        )
        types, formats = self._transformer.types, self._transformer.formats
        key = sql, types
        if is_new := key not in self._prepared:
            if len(self._prepared) >= self._most_prepared:
                self._pgconn.send_query_params(text, values, types, formats)
                return []
            self._prepared[key] = b"pipelined_%d" % next(_numbers)
            self._pgconn.send_prepare(self._prepared[key], text, types)
        self._pgconn.send_query_prepared(self._prepared[key], values, formats)
        return [key] if is_new else []

    def _results(self) -> PQGen[list[PGresult]]:
        """Ends only with the answer to the commit. Rows that come before it prove nothing."""
        yield from generators.send(self._pgconn)
        results: list[PGresult] = []
        while more := (yield from generators.fetch_many(self._pgconn)):
            results += more
            if more[-1].status == ExecStatus.PIPELINE_SYNC:
                return results
        raise psycopg.OperationalError("the connection ended before its commit was answered")

    def _rows(self, result: PGresult) -> list[tuple[Any, ...]]:
        self._transformer.set_pgresult(result)
        return self._transformer.load_rows(0, result.ntuples, tuple)


@cache
def _numbered(sql: str) -> tuple[bytes, list[str]]:
    """The SQL with placeholders as in $1, and the name of each."""
    names = list(dict.fromkeys(_PLACEHOLDER.findall(sql)))
    return (sql % {name: f"${n}" for n, name in enumerate(names, 1)}).encode(), names
