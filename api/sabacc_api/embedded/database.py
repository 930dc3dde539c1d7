"""Use a data folder's database: start it or join it, and stop it if we are the last to leave."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sabacc_api.embedded import postmaster, supervisor
from sabacc_api.embedded.binaries import find_binaries
from sabacc_api.embedded.cluster import DATABASE, PORT, SOCKET_NAME, USER, Cluster
from sabacc_api.embedded.errors import EmbeddedError, report_to_stderr
from sabacc_api.embedded.locks import Lock

_SECONDS_BEFORE_NOTICE = 5
_SECONDS_TO_LISTEN = 60
_SECONDS_TO_RECOVER = 600  # recovery from a crash may have a gigabyte of log to replay
_SECONDS_BETWEEN_CHECKS = 0.02


@contextmanager
def embedded_database(
    data_dir: Path, *, report: Callable[[str], None] = report_to_stderr
) -> Iterator[str]:
    """Yield the URL of the data folder's database, which runs until its last user leaves.

    A process forked inside the block may leave it freely: only the one that entered counts.
    Meanwhile the environment has no PG* variable, since those are meant for another database.
    """
    cluster = Cluster.of(data_dir)
    with ExitStack() as stack:
        stack.enter_context(_without_libpq_variables())
        try:
            cluster.make_private_folder()
            user = _User(cluster, stack)
            sockets = user.join(report)
            user.wait_until_ready(sockets, report)
        except OSError as error:
            raise EmbeddedError(
                f"Cannot use the data folder {data_dir}: {error.strerror or error}."
            ) from error
        yield f"postgresql://{USER}@/{DATABASE}?host={sockets}&port={PORT}"


@contextmanager
def _without_libpq_variables() -> Iterator[None]:
    """No connection string can override them all: PGSERVICE and PGDATESTYLE, for instance."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PG")}
    try:
        yield
    finally:
        os.environ.update(hidden)


class _User:
    """One process's use of the database, from joining it to leaving it."""

    def __init__(self, cluster: Cluster, stack: ExitStack) -> None:
        self.cluster = cluster
        self.pid = os.getpid()
        self.gate: Lock = stack.enter_context(cluster.lock("gate"))
        self.users: Lock = stack.enter_context(cluster.lock("users"))
        self.supervising: Lock = stack.enter_context(cluster.lock("supervisor"))
        self.server: Lock = stack.enter_context(cluster.lock("server"))
        stack.callback(self.leave)

    def join(self, report: Callable[[str], None]) -> Path:
        cluster = self.cluster
        with self.gate.taken(), cluster.lock("supervisor") as supervising:
            self.users.share()
            cluster.failure.unlink(missing_ok=True)
            if not supervising.try_take():
                return cluster.socket_folder()
            major = cluster.major()
            binaries = find_binaries(major, report=report)
            if major is None:
                cluster.create(binaries, self.gate)
            sockets = cluster.socket_folder()
            cluster.log.touch(mode=0o600)
            supervisor.launch(cluster, binaries, sockets, supervising)
            return sockets

    def wait_until_ready(self, sockets: Path, report: Callable[[str], None]) -> None:
        began = time.monotonic()
        noticed = False
        while not postmaster.accepts_connections(sockets):
            waited = time.monotonic() - began
            listening = (sockets / SOCKET_NAME).exists()
            patience = _SECONDS_TO_RECOVER if listening else _SECONDS_TO_LISTEN
            reason = self._failure() if waited < patience else f"nothing answers in {sockets}"
            if reason:
                raise EmbeddedError(f"PostgreSQL did not start: {reason} (see {self.cluster.log}).")
            if waited > _SECONDS_BEFORE_NOTICE and not noticed:
                noticed = True
                report(f"Waiting for PostgreSQL to be ready (see {self.cluster.log})")
            time.sleep(_SECONDS_BETWEEN_CHECKS)

    def _failure(self) -> str | None:
        with self.gate.taken():
            if not self.supervising.held_by_others():
                return "its supervisor has gone"
            if self.cluster.failure.exists():
                return self.cluster.failure.read_text(errors="replace") or "the disk may be full"
            return None

    def leave(self) -> None:
        if os.getpid() != self.pid:
            return
        self.users.release()
        while True:
            with self.gate.taken():
                if self.users.held_by_others():
                    return
                if not self.supervising.held_by_others():
                    # Usually it has stopped the server; if it was killed, that falls to us.
                    postmaster.stop(self.cluster, self.server)
                    return
            time.sleep(_SECONDS_BETWEEN_CHECKS)
