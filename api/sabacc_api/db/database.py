"""Connections to PostgreSQL, and what their failures mean."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar, cast

import psycopg
from gevent import monkey
from psycopg.pq import PipelineStatus, TransactionStatus
from sqlalchemy import (
    Connection,
    DateTime,
    Executable,
    Interval,
    bindparam,
    column,
    create_engine,
    exc,
    func,
    select,
    table,
)

from sabacc_api.db import connection_url, search_path
from sabacc_api.db.clock import DatabaseClock
from sabacc_api.db.pipeline import Pipeline, Query
from sabacc_api.problems import Unavailable
from sabacc_api.scheduling.fair_semaphore import FairSemaphore
from sabacc_api.scheduling.time_limit import Expired, time_limit
from sabacc_api.settings import Settings

T = TypeVar("T")
Rows = Sequence[Any]
Statement = Executable | str  # text is for the append, the head's read and the fold of totals

SECONDS_BETWEEN_RENEWALS = 1

_NOW = select(func.now())

# Both last for one transaction, so they also hold behind a pooler.
_WAIT_BRIEFLY_FOR_LOCKS = "SELECT set_config('lock_timeout', '10ms', true)"
_AND_SEARCH_PATH = ", set_config('search_path', %(path)s, true)"

# Every other value waits for the primary's disk. A session's own value outlasts a new default.
_COMMIT_DURABLY = """
SELECT set_config('synchronous_commit',
                  coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false)
"""

_sessions = table(
    "pg_stat_activity",
    *map(column, ("datname", "usename", "wait_event")),
    column("query_start", DateTime(timezone=True)),
)
# Whether the database is read-only, and whether a commit has long been waiting for a standby.
_OBSTACLES = select(
    func.current_setting("transaction_read_only") == "on",
    select(_sessions.c.wait_event)
    .where(
        _sessions.c.datname == func.current_database(),
        _sessions.c.usename == func.session_user(),
        _sessions.c.wait_event == "SyncRep",
        _sessions.c.query_start < func.now() - bindparam("patience", type_=Interval),
    )
    .exists(),
)


class Disconnected(Unavailable):
    """The connection broke, so a write may or may not have been made."""


class TimedOut(Unavailable):
    """No answer came in time. The cause may be the database, or the load on this worker."""


class ForeignSchema(Unavailable):
    def __init__(self) -> None:
        super().__init__("its schema is missing, or is another release's")


class Duplicate(Exception):
    """A unique key is taken, and nothing was written."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.clock = DatabaseClock(self._ask_the_time)
        # PostgreSQL never ends a commit that waits for a synchronous standby, even if its client
        # hangs up. So while this is set, a write first checks that it would not join such commits.
        self.commits_may_be_stuck = True
        self.has_foreign_schema = False  # as the heartbeat last found. Every statement is refused.
        self._conninfo, self._search_path = search_path.split_off(connection_url.conninfo(settings))
        self._keepalives = connection_url.keepalives(settings)
        self._may_hide_a_password = connection_url.may_hide_a_password(settings)
        self.timeout = settings.database_timeout
        self._patience = timedelta(seconds=self.timeout / 2)  # for a commit that awaits a standby
        self._semaphore = FairSemaphore(settings.pool_size)
        self._cooperative = monkey.is_module_patched("socket")
        self._renewed_at = 0.0
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=self.connect,
            isolation_level="AUTOCOMMIT",  # each statement is its own transaction
            pool_size=settings.pool_size,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            hide_parameters=True,  # they hold customers' data
            use_native_hstore=False,
        )

    def connect(self) -> psycopg.Connection[Any]:
        """Opens a connection, and overrides the defaults that this service cannot work under."""
        try:
            connection = psycopg.connect(self._conninfo, autocommit=True)
        except psycopg.OperationalError:
            if not self._may_hide_a_password:
                raise
            raise Unavailable(f"cannot connect. {connection_url.ENCODE_THE_PASSWORD}") from None
        reached = connection.info
        self._conninfo = connection_url.starting_with(self._conninfo, reached.host, reached.port)
        overrides = ["DateStyle = ISO"]  # a pooler keeps this one for each client
        if is_pooled(connection):
            connection.prepare_threshold = None
            _require_durable_commits(connection)
            if self._search_path:
                connection.cursor_factory = search_path.cursor_within(self._search_path)
        else:
            if self._search_path:
                overrides.append(f"search_path = {self._search_path}")
            connection.execute(_COMMIT_DURABLY)
            overrides.append("default_transaction_isolation = 'read committed'")
            # Or the session of a node that has vanished would keep its locks and its place.
            for name, value in self._keepalives.items():
                overrides.append(f"tcp_{name.removeprefix('tcp_')} = {value}")
            if self._cooperative:
                # A backend that waits for a lock does not notice that `deadline` has hung up.
                overrides.append(f"lock_timeout = '{self.timeout}s'")
        connection.execute("; ".join(f"SET {each}" for each in overrides).encode())
        return connection

    def read(self, statement: Statement, **params: Any) -> Rows:
        """Runs a statement that writes nothing."""
        execute = partial(self._execute, statement, params)
        try:
            return self._send(execute, writing=False)
        except Disconnected:  # the pool was stale, as after a restart
            return self._send(execute, writing=False)

    def run(self, statement: Statement, params: Mapping[str, Any]) -> Rows:
        """Runs a statement that writes, as its own transaction and in one round trip."""
        return self._send(partial(self._execute, statement, params), writing=True)

    def run_together(self, queries: Sequence[Query]) -> Sequence[Rows]:
        """Runs statements that give rows as one transaction, which fails rather than await a lock.

        After any error but Disconnected and TimedOut, nothing was written.
        """
        settings = _WAIT_BRIEFLY_FOR_LOCKS + (_AND_SEARCH_PATH if self._search_path else "")

        def execute() -> Sequence[Rows]:
            with self._driver_connection() as (connection, kept):
                if Pipeline not in kept:
                    kept[Pipeline] = Pipeline(connection)
                pipeline: Pipeline = kept[Pipeline]
                return pipeline.commit([(settings, {"path": self._search_path}), *queries])[1:]

        return self._send(execute, writing=True)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A transaction with no time limit, for the command line's longer work."""
        try:
            with self.engine.connect() as connection:
                connection.execution_options(isolation_level="READ COMMITTED")
                with connection.begin():
                    yield connection
        except exc.DBAPIError as error:
            raise _translated(_from_driver(error)) from None

    def require_writable(self) -> None:
        """Raises Unavailable if the database is read-only, or cannot finish a commit."""
        [(read_only, stuck)] = self.read(_OBSTACLES, patience=self._patience)
        self._refuse_if(stuck=stuck)
        if read_only:
            self._renew_pool()
            raise Unavailable("the database is read-only")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """In a worker, gives up on a database that hangs."""
        try:
            with time_limit(self.timeout) if self._cooperative else nullcontext():
                yield
        except Expired:
            self._renew_pool()
            raise TimedOut(f"no answer in {self.timeout} seconds") from None

    def _send(self, execute: Callable[[], T], *, writing: bool) -> T:
        if self.has_foreign_schema:
            raise ForeignSchema
        try:
            with self.deadline(), self._semaphore:
                if writing and self.commits_may_be_stuck:
                    [(_, stuck)] = self._execute(_OBSTACLES, {"patience": self._patience})
                    self._refuse_if(stuck=stuck)
                return execute()
        except TimedOut:
            self.commits_may_be_stuck |= writing
            raise
        except (psycopg.Error, exc.DBAPIError) as error:
            cause = _from_driver(error)
            if isinstance(cause, psycopg.errors.ReadOnlySqlTransaction):
                self._renew_pool()
            raise _translated(cause) from None

    def _refuse_if(self, *, stuck: bool) -> None:
        self.commits_may_be_stuck = stuck
        if stuck:
            raise Unavailable("commits are waiting for a synchronous standby")

    def _ask_the_time(self) -> datetime:
        now: datetime = self.read(_NOW)[0][0]
        return now

    def _execute(self, statement: Statement, params: Mapping[str, Any]) -> Rows:
        if isinstance(statement, str):
            with self._driver_connection() as (driver, _):
                cursor = driver.execute(statement, params)
                return () if cursor.rownumber is None else cursor.fetchall()
        pool = self.engine.pool
        try:
            with self.engine.connect() as connection:
                try:
                    result = connection.execute(statement, params)
                    return result.all() if result.returns_rows else ()
                finally:
                    if pool is not self.engine.pool:
                        connection.invalidate()  # or it would stay open in a discarded pool
        except exc.DBAPIError as error:
            if error.connection_invalidated:  # SQLAlchemy has marked the whole pool as stale
                raise Disconnected(_first_line(_from_driver(error))) from None
            raise

    @contextmanager
    def _driver_connection(self) -> Iterator[tuple[psycopg.Connection[Any], dict[Any, Any]]]:
        """A connection without SQLAlchemy's overhead, and a dict that lasts as long as it does."""
        pool = self.engine.pool
        pooled = pool.connect()
        connection = cast(psycopg.Connection[Any], pooled.driver_connection)
        try:
            yield connection, pooled.info
        except BaseException as error:
            idle = connection.info.transaction_status == TransactionStatus.IDLE
            unfinished = not idle or connection.pgconn.pipeline_status != PipelineStatus.OFF
            broken = connection.broken or (
                unfinished and isinstance(error, psycopg.OperationalError)
            )
            if unfinished:
                pooled.invalidate()  # it is broken, or was abandoned with a statement under way
            if broken and isinstance(error, psycopg.Error):
                self.engine.dispose()  # the others have most likely broken too
                raise Disconnected(_first_line(error)) from None
            raise
        finally:
            if pool is not self.engine.pool and pooled.is_valid:
                pooled.invalidate()  # or it would stay open in a discarded pool
            pooled.close()

    def _renew_pool(self) -> None:
        """Drops the pooled connections, which may lead to a primary that has been replaced."""
        if time.monotonic() > self._renewed_at + SECONDS_BETWEEN_RENEWALS:
            self._renewed_at = time.monotonic()
            self.engine.dispose()


def is_pooled(connection: psycopg.Connection[Any]) -> bool:
    """Whether a pooler stands between, which may send each statement to another backend."""
    [(backend,)] = connection.execute("SELECT pg_backend_pid()")
    return bool(backend != connection.info.backend_pid)


def _require_durable_commits(connection: psycopg.Connection[Any]) -> None:
    """Behind a pooler, a session's setting would not follow this client to its next statement."""
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.close()
        raise Unavailable(
            "synchronous_commit is off, so a crash would lose plays. Behind a pooler, turn it on "
            "with ALTER ROLE ... SET synchronous_commit = on, and restart the pooler."
        )


def _from_driver(error: psycopg.Error | exc.DBAPIError) -> psycopg.Error:
    """Even raw SQL can meet SQLAlchemy's wrapper, as it queries the first connection it opens."""
    return cast(psycopg.Error, error.orig) if isinstance(error, exc.DBAPIError) else error


def _translated(error: psycopg.Error) -> Exception:
    if isinstance(error, psycopg.errors.UniqueViolation):
        return Duplicate()
    if isinstance(error, psycopg.errors.ConnectionTimeout):
        return TimedOut(_first_line(error))
    passing = (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.InsufficientPrivilege)
    if isinstance(error, (psycopg.OperationalError, *passing)):
        return Unavailable(_first_line(error))
    return RuntimeError(f"PostgreSQL refused a statement: {type(error).__name__}")


def _first_line(error: psycopg.Error) -> str:
    """The rest of a PostgreSQL error may quote a row, and with it a hidden card."""
    return str(error).partition("\n")[0]
