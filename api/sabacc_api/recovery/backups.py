"""A backup: a ZIP file of a manifest and each table's rows, in PostgreSQL's COPY format.

Unlike pg_dump's, it needs no program that matches the server, is safe to take through a pooler,
and holds no SQL for a restore to run.
"""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any, Final
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import psycopg
from sqlalchemy import Connection, func, inspect, select, text

from sabacc.model.types import Value
from sabacc_api.db import migrate, tables
from sabacc_api.db.database import Database
from sabacc_api.log.keyring import Keyring, Secret
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.problems import Unavailable
from sabacc_api.recovery.exposed_seeds import MARK_AS_COPY
from sabacc_api.settings import SetupError

FORMAT: Final = "sabacc-backup/1"
# Every declared table, each after those that it refers to.
TABLES = {
    table.name: table
    for table in tables.metadata.sorted_tables
    if table.info.get("backed_up", True)
}
# An older schema, and so its backup, may have these.
DROPPED_TABLES: Final = ("cut_tokens", "uncounted", "player_hands")
_NAMES: Final = (*TABLES, *DROPPED_TABLES)

_MANIFEST = "manifest.json"
_CHUNK = 1 << 20
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)

Progress = Callable[[int, int], None]  # told how many more rows are done, of how many in all


class Manifest(Value, frozen=True):
    format: str
    made_at: datetime
    revision: str  # of the schema
    rows: dict[str, int]
    secret_check: str
    secret: str | None = None  # only releases 1.0 and 1.1 put it here

    def goes_with(self, secret: str) -> bool:
        return self.secret_check == _secret_check(secret)


def back_up(database: Database, file: IO[bytes], secret: str, *, progress: Progress) -> Manifest:
    """Saves every table as of one moment. It only reads, so it works on a standby."""
    with database.transaction() as connection, _cursor(connection) as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute("SET LOCAL tcp_user_timeout = 0")  # or a stalled disk would end it
        migrate.use_own_schema(connection)
        if (revision := migrate.revision_of(connection)) is None:
            raise SetupError("This database has never been set up, so there is nothing to back up.")
        # A backup with the wrong secret would be useless.
        SigningKeys(database, Keyring.stored_in(database, secret)).public()
        made_at = connection.execute(select(func.now())).scalar_one()
        present = inspect(connection).get_table_names()  # an older schema lacks some
        rows = {
            name: connection.execute(select(func.count()).select_from(text(name))).scalar_one()
            for name in _NAMES
            if name in present
        }
        manifest = Manifest(FORMAT, made_at, revision, rows, _secret_check(secret))
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(_MANIFEST, "w") as member:
                member.write(msgspec.json.encode(manifest))
            count = _counter(manifest, progress)
            for table in rows:
                with (
                    archive.open(f"{table}.tsv", "w", force_zip64=True) as member,
                    cursor.copy(f"COPY {table} TO STDOUT (HEADER)") as copy,
                ):
                    for chunk in _chunks(copy):
                        member.write(chunk)
                        count(chunk)
    return manifest


class Backup:
    """A backup file, which has been read through and found whole."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._archive = ZipFile(file)
            with self._archive.open(_MANIFEST) as member:
                described = member.read(_CHUNK)
            self._require_format(msgspec.json.decode(described, type=dict[str, Any])["format"])
            self.manifest = msgspec.json.decode(described, type=Manifest)
            if self.manifest.revision not in migrate.known_revisions():
                raise SetupError("This backup was made by a newer release. Restore it with that.")
            whole = {"events", "games"} <= set(self.manifest.rows) <= set(_NAMES) and all(
                sum(chunk.count(b"\n") for chunk in self._read(table)) == 1 + rows
                for table, rows in self.manifest.rows.items()
            )
        except (*_DAMAGE, msgspec.MsgspecError):
            whole = False
        if not whole:
            raise SetupError(
                "This file is cut short or damaged, or `sabacc backup` did not make it."
            )

    def restore(self, database: Database, progress: Progress) -> None:
        """Loads the backup into a database without games and migrates it, in one transaction."""
        manifest = self.manifest
        with migrate.migration_lock(database) as connection, _cursor(connection) as cursor:
            if revision := migrate.revision_of(connection):
                migrate.require_no_node(connection)
                cursor.execute("LOCK TABLE events IN EXCLUSIVE MODE")
                if connection.scalar(select(select(tables.events.c.game).exists())):
                    raise SetupError(
                        "This database holds games, and a restore never overwrites any. "
                        "Name a new data folder or an empty database."
                    )
            if revision not in (None, manifest.revision):
                raise SetupError("This backup is of another schema, so it needs an empty database.")
            migrate.upgrade(connection, manifest.revision)
            count = _counter(manifest, progress)
            for table in reversed(manifest.rows):
                if table != tables.events.name:
                    cursor.execute(f"DELETE FROM {table}")
            for table in manifest.rows:
                with cursor.copy(f"COPY {table} FROM STDIN (HEADER MATCH)") as copy:
                    for chunk in self._read(table):
                        copy.write(chunk)
                        count(chunk)
                cursor.execute(f"ANALYZE {table}")
            migrate.upgrade(connection, "head")
            connection.execute(MARK_AS_COPY)  # so that `serve` finishes an interrupted restore

    def _read(self, table: str) -> Iterator[bytes]:
        with self._archive.open(f"{table}.tsv") as member:
            while chunk := member.read(_CHUNK):
                yield chunk

    @staticmethod
    def _require_format(found: object) -> None:
        if found != FORMAT and str(found).startswith("sabacc-backup/"):
            raise SetupError("This backup was made by a newer release. Restore it with that.")
        if found != FORMAT:
            raise ValueError(found)


@contextmanager
def _cursor(connection: Connection) -> Iterator[psycopg.Cursor[Any]]:
    """A cursor of the driver's, since SQLAlchemy has no COPY."""
    driver: Any = connection.connection.driver_connection
    try:
        with driver.cursor() as cursor:
            yield cursor
    except (psycopg.DataError, psycopg.IntegrityError) as error:  # its message may quote a card
        raise SetupError(f"The backup's rows do not fit: {type(error).__name__}.") from None
    except psycopg.Error as error:
        connection.invalidate()  # it may be too broken to roll back
        raise Unavailable(str(error).partition("\n")[0]) from None


def _chunks(copy: psycopg.Copy) -> Iterator[bytes]:
    """Gathers rows into chunks, since single rows are slow to compress."""
    rows = io.BytesIO()
    for row in copy:
        rows.write(row)
        if rows.tell() >= _CHUNK:
            yield rows.getvalue()
            rows = io.BytesIO()
    yield rows.getvalue()


def _counter(manifest: Manifest, progress: Progress) -> Callable[[bytes], None]:
    lines = sum(1 + rows for rows in manifest.rows.values())
    return lambda chunk: progress(chunk.count(b"\n"), lines)


def _secret_check(secret: str) -> str:
    return Secret(secret).key("backup")[:8].hex()
