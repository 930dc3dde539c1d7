"""Connections to PostgreSQL, and what their failures mean."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, cast

import gevent
import psycopg
from gevent import monkey
from psycopg.conninfo import conninfo_to_dict, make_conninfo, timeout_from_conninfo
from psycopg.pq import TransactionStatus
from sqlalchemy import Connection, Executable, create_engine, exc, func, select

from sabacc_api.settings import Settings, SetupError
from sabacc_api.store.fair_semaphore import FairSemaphore
from sabacc_api.store.row_codec import RowCodec

Rows = Sequence[Any]
Statement = Executable | str  # raw SQL is for the append and the head's read alone

SECONDS_BETWEEN_RENEWALS = 1

_READ_ONLY = select(func.current_setting("transaction_read_only"))


class Unavailable(Exception):
    """The database is down, hung, full or read-only. Its message quotes no row."""


class Disconnected(Unavailable):
    """The connection broke, so a write may or may not have been made."""


class Duplicate(Exception):
    """A unique key is taken, and nothing was written."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.codec = RowCodec()
        self._conninfo = _conninfo(settings)
        self._timeout = settings.database_timeout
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
            hide_parameters=True,  # they hold live cards
            use_native_hstore=False,
        )

    def connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(self._conninfo, autocommit=True)
        if is_pooled(connection):
            connection.prepare_threshold = None
        elif self._cooperative:
            # A backend that waits for a lock does not notice that `deadline` has hung up on it.
            connection.execute(f"SET lock_timeout = '{self._timeout}s'".encode())
        return connection

    def read(self, statement: Statement, **params: Any) -> Rows:
        """Runs a statement that is safe to send twice."""
        try:
            return self.run(statement, params)
        except Disconnected:  # the pool was stale, as after a restart
            return self.run(statement, params)

    def run(self, statement: Statement, params: Mapping[str, Any]) -> Rows:
        """Runs one statement as its own transaction, in one round trip."""
        try:
            with self.deadline(), self._semaphore:
                if isinstance(statement, str):
                    return self._execute_raw(statement, params)
                return self._execute(statement, params)
        except psycopg.Error as error:
            if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
                self._renew_pool()
            raise _translated(error) from None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A transaction with no time limit, for the command line's longer work."""
        try:
            with self.engine.connect() as connection:
                connection.execution_options(isolation_level="READ COMMITTED")
                with connection.begin():
                    yield connection
        except exc.DBAPIError as error:
            raise _translated(cast(psycopg.Error, error.orig)) from None

    def require_writable(self) -> None:
        if self.read(_READ_ONLY)[0][0] == "on":
            self._renew_pool()
            raise Unavailable("the database is read-only")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """In a worker, gives up on a database that hangs."""
        try:
            with gevent.Timeout(self._timeout) if self._cooperative else nullcontext():
                yield
        except gevent.Timeout:
            self._renew_pool()
            raise Unavailable(f"no answer in {self._timeout} seconds") from None

    def _execute(self, statement: Executable, params: Mapping[str, Any]) -> Rows:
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
            cause = cast(psycopg.Error, error.orig)
            if error.connection_invalidated:  # SQLAlchemy has marked the whole pool as stale
                raise Disconnected(_first_line(cause)) from None
            raise cause from None

    def _execute_raw(self, sql: str, params: Mapping[str, Any]) -> Rows:
        """Runs SQL on the driver's own connection, which spares SQLAlchemy's overhead."""
        pool = self.engine.pool
        pooled = pool.connect()
        connection = cast(psycopg.Connection[Any], pooled.driver_connection)
        try:
            cursor = connection.execute(sql, params)
            return () if cursor.rownumber is None else cursor.fetchall()
        except BaseException as error:
            broken = connection.broken
            if connection.info.transaction_status != TransactionStatus.IDLE:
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


def _conninfo(settings: Settings) -> str:
    scheme, _, rest = settings.database_url.strip().partition("://")
    with suppress(psycopg.ProgrammingError, UnicodeError):
        if scheme.partition("+")[0] in ("postgresql", "postgres"):
            given = conninfo_to_dict(f"postgresql://{rest}")
            # Half, which leaves time to try the URL's next host.
            given.setdefault("connect_timeout", max(2, settings.database_timeout // 2))
            timeout_from_conninfo(given)  # refuses one that is no number
            return make_conninfo("", **{**given, "client_encoding": "utf8"})
    raise SetupError("SABACC_DATABASE_URL must look like postgresql://user:password@host/database.")


def _translated(error: psycopg.Error) -> Exception:
    if isinstance(error, psycopg.errors.UniqueViolation):
        return Duplicate()
    passing = (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.InsufficientPrivilege)
    if isinstance(error, (psycopg.OperationalError, *passing)):
        return Unavailable(_first_line(error))
    return RuntimeError(f"PostgreSQL refused a statement: {type(error).__name__}")


def _first_line(error: psycopg.Error) -> str:
    """The rest of a PostgreSQL error may quote a row, and with it a hidden card."""
    return str(error).partition("\n")[0]
