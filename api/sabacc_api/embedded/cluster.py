"""The files of a data folder's PostgreSQL, and how they are first made."""

import hashlib
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from sabacc_api.atomic_file import sync_folder
from sabacc_api.embedded.errors import EmbeddedError, reason_for_failure
from sabacc_api.embedded.locks import Lock

USER = DATABASE = "sabacc"
PORT = 5432  # only part of the socket's name
SOCKET_NAME = f".s.PGSQL.{PORT}"

# Short enough for a socket's address (103 bytes on macOS), and with nothing in it that
# PostgreSQL, libpq or a URL would read as a separator.
_USABLE_SOCKET_PATH = re.compile(r"[A-Za-z0-9_./-]{1,88}")

_SETTINGS = f"""\
# Written anew at every start. To change a setting, use ALTER SYSTEM.
listen_addresses = ''
unix_socket_permissions = 0700
max_connections = 200
shared_buffers = 256MB
jit = off
timezone = UTC
log_timezone = UTC

fsync = on
synchronous_commit = on
full_page_writes = on
wal_sync_method = {"fsync_writethrough" if sys.platform == "darwin" else "fdatasync"}

# Statements, their errors and an error's details can all quote hidden cards.
log_min_messages = log
log_min_error_statement = panic
log_error_verbosity = terse
log_parameter_max_length = 0
log_checkpoints = off
"""


def postgres_command(
    binaries: Path, program: str, *arguments: str | Path, data: Path | None = None
) -> list[str]:
    """The command line that runs a PostgreSQL program, even as root.

    `data` is the folder that a server-side program (postgres, initdb, pg_ctl) works on. It must
    exist, inside a folder that is closed to other users. Clients such as pg_dump need none.
    """
    command = [str(binaries / program), *map(str, arguments)]
    if data is None or os.geteuid() != 0:
        return command
    launcher = Path(__file__).with_name("unprivileged.py")
    return [sys.executable, "-I", "-S", str(launcher), str(data.absolute()), *command]


def postgres_environment() -> dict[str, str]:
    """An environment without our secrets, or PG* variables meant for some other database."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PG", "SABACC_"))}
    return kept | {"LC_ALL": "C"}


@dataclass(frozen=True)
class Cluster:
    """The `postgres` folder of a data folder. Only its owner can enter it."""

    folder: Path

    @classmethod
    def of(cls, data_dir: Path) -> Self:
        return cls(Path(os.path.realpath(data_dir / "postgres")))

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    @property
    def failure(self) -> Path:
        """Where the supervisor says why the server would not start."""
        return self.folder / "failure"

    def lock(self, name: str) -> Lock:
        return Lock(self.folder / f"{name}.lock")

    def make_private_folder(self) -> None:
        if not self.folder.parent.exists():
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if (owner := self.folder.stat().st_uid) != os.geteuid():
            raise EmbeddedError(
                f"The database in {self.folder} belongs to another user (uid {owner}): "
                "run this as that user."
            )
        self.folder.chmod(0o700)

    def major(self) -> int | None:
        """The version of PostgreSQL that made this cluster; None if it is not made yet."""
        if not self.data.exists():
            return None
        try:
            return int((self.data / "PG_VERSION").read_bytes())
        except (FileNotFoundError, ValueError):
            raise EmbeddedError(
                f"The database in {self.data} is damaged: its PG_VERSION is missing or unreadable."
            ) from None

    def create(self, binaries: Path, gate: Lock) -> None:
        """Build the cluster aside and move it into place, so that it is never half there."""
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)

        def run(program: str, *arguments: str | Path, sql: str = "") -> None:
            done = subprocess.run(
                postgres_command(binaries, program, *arguments, data=draft),
                input=sql,
                capture_output=True,
                text=True,
                errors="replace",
                cwd="/",
                env=postgres_environment(),
                pass_fds=[gate.fd],  # if we are killed, the next process waits for this one
            )
            if done.returncode != 0:
                reason = reason_for_failure(done.stderr)
                raise EmbeddedError(f"Could not create a database in {self.folder}: {reason}.")

        options = "--encoding=UTF8 --locale=C --auth-local=trust --auth-host=reject"
        run("initdb", "-D", draft, "-U", USER, "--data-checksums", *options.split())
        single = ["--single", "-D", str(draft), "-c", "exit_on_error=on", "postgres"]
        run("postgres", *single, sql=f"CREATE DATABASE {DATABASE}\n")
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write("include 'sabacc.conf'\n")
            settings.flush()
            os.fsync(settings.fileno())
        (draft / "sabacc.conf").write_text(_SETTINGS)
        draft.rename(self.data)
        sync_folder(self.folder)

    def refresh_settings(self) -> None:
        settings = self.data / "sabacc.conf"
        # Left alone when right, so that a full disk cannot empty it.
        if not settings.exists() or settings.read_bytes() != _SETTINGS.encode():
            settings.write_text(_SETTINGS)

    def socket_folder(self) -> Path:
        """This folder if its path allows, or else a private temporary one. Hold the gate lock."""
        if _USABLE_SOCKET_PATH.fullmatch(str(self.folder)):
            return self.folder
        note = self.folder / "socket-folder"
        # The name is tied to the path, so that a copy of the data folder gets its own socket.
        prefix = f"sabacc-{hashlib.sha256(bytes(self.folder)).hexdigest()[:12]}-"
        if note.exists():
            known = Path(note.read_text(errors="replace"))
            if known.name.startswith(prefix) and make_private(known):
                return known
        usual = tempfile.gettempdir()
        parent = usual if _USABLE_SOCKET_PATH.fullmatch(f"{usual}/{prefix}12345678") else "/tmp"
        made = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
        note.write_text(str(made))
        return made


def make_private(folder: Path) -> bool:
    """Make the folder if it is missing, and tell whether it is ours alone."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return False
    closed = stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077
    return closed and status.st_uid == os.geteuid()
