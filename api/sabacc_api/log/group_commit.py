"""Appends that are ready at the same moment share one round trip and one commit."""

import threading
import time
from collections.abc import Mapping
from typing import Any

from sabacc_api.db.database import Database, Disconnected, Rows, TimedOut
from sabacc_api.db.pipeline import Query

MOST_TOGETHER = 32


class _Member:
    """One append in a group. With no rows and no error, it was not made, and goes by itself."""

    def __init__(self, stream: str, query: Query) -> None:
        self.stream, self.query = stream, query
        self.rows: Rows | None = None
        self.error: Exception | None = None
        self.unsettled = threading.Lock()
        self.unsettled.acquire()


class GroupCommit:
    """The first append of a group lets the requests that are ready run, and then sends for all.

    A group waits for no timer and for no other group. If PostgreSQL refuses any of its appends, or
    one meets a lock, each is sent again by itself, so that only that one fails or waits.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._open: list[_Member] = []

    def run(self, stream: str, sql: str, params: Mapping[str, Any]) -> Rows:
        """Like `Database.run`, for a statement that gives rows."""
        member = _Member(stream, (sql, params))
        with self._lock:
            if len(self._open) == MOST_TOGETHER:
                self._open = []
            group = self._open
            group.append(member)
        if group[0] is member:
            self._lead(group)
        member.unsettled.acquire()
        if member.error:
            raise type(member.error)(*member.error.args)  # each request has its own traceback
        return self._database.run(sql, params) if member.rows is None else member.rows

    def _lead(self, group: list[_Member]) -> None:
        try:
            try:
                self._let_others_join()
            finally:
                with self._lock:
                    if self._open is group:
                        self._open = []
            if len(group) > 1:
                self._commit(group)
        finally:
            for member in group:
                member.unsettled.release()

    def _let_others_join(self) -> None:
        time.sleep(0)  # in a worker, this runs each request that the event loop has found ready

    def _commit(self, group: list[_Member]) -> None:
        # Every worker takes its locks in this order, so two groups do not wait for each other.
        ordered = sorted(group, key=lambda member: member.stream)
        error: Exception | None = Disconnected("the request that sent this commit was stopped")
        try:
            answers = self._database.run_together([member.query for member in ordered])
            for member, rows in zip(ordered, answers, strict=True):
                member.rows = rows
            error = None
        except (Disconnected, TimedOut) as unanswered:  # it may have been committed
            error = unanswered
        except Exception:  # it was rolled back, and the append at fault will meet this again
            error = None
        finally:
            for member in group:
                member.error = error
