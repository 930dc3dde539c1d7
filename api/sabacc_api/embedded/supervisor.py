"""The process that keeps a cluster's server running while it has users, and then stops it.

It belongs to no user: it is nobody's child and has no terminal, so neither Ctrl-C nor the death of
whoever started it reaches the database. Four locks in the cluster's folder are all that is shared:

    users       held, shared, by every process that is using the database
    supervisor  held by this process
    server      held by PostgreSQL's processes
    gate        held while looking at the other three or acting on what they say
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from sabacc_api.embedded import postmaster
from sabacc_api.embedded.cluster import SOCKET_NAME, Cluster, postgres_environment
from sabacc_api.embedded.errors import EmbeddedError, reason_for_failure
from sabacc_api.embedded.locks import Lock

LOG_LIMIT = 1 << 20
_SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_AFTER_FAILURE = 1.0

_PROGRAM = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import main; main()"


def launch(cluster: Cluster, binaries: Path, sockets: Path, supervising: Lock) -> None:
    """Start a supervisor, which inherits the lock that the caller has taken."""
    packages = Path(__file__).parents[2]
    arguments = map(str, (packages, cluster.folder, binaries, sockets, supervising.fd))
    with cluster.log.open("ab") as log:
        subprocess.run(
            [sys.executable, "-I", "-c", _PROGRAM, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env=postgres_environment(),
            pass_fds=[supervising.fd],
            start_new_session=True,
            umask=0o077,
        )


def main() -> None:
    if os.fork():
        os._exit(0)
    folder, binaries, sockets, supervising = sys.argv[2:]
    Supervisor(Cluster(Path(folder)), Path(binaries), Path(sockets)).run(int(supervising))


class Supervisor:
    def __init__(self, cluster: Cluster, binaries: Path, sockets: Path) -> None:
        self.cluster = cluster
        self.binaries = binaries
        self.sockets = sockets
        self.gate = cluster.lock("gate")
        self.users = cluster.lock("users")
        self.server = cluster.lock("server")
        self.child: subprocess.Popen[bytes] | None = None
        self.next_start = 0.0
        self.log_start = 0

    def run(self, supervising_fd: int) -> None:
        while True:
            with self.gate.taken():
                if self.users.deleted() or not self.users.held_by_others():
                    self._stop()
                    os.close(supervising_fd)
                    return
                self._stop_if_unreachable()
                self._keep_running()
            with suppress(OSError):  # a full disk must not end the supervisor
                self._trim_log()
            time.sleep(_SECONDS_BETWEEN_CHECKS)

    def _stop_if_unreachable(self) -> None:
        """A cleaner of /tmp may take the socket away, and only a restart makes another."""
        socket = self.sockets / SOCKET_NAME
        if os.path.exists(socket):
            return
        # The second check is for a server that became ready just now.
        if postmaster.claims_to_be_ready(self.cluster) and not os.path.exists(socket):
            postmaster.stop(self.cluster, self.server, self._living_child())

    def _living_child(self) -> subprocess.Popen[bytes] | None:
        return self.child if self.child and self.child.poll() is None else None

    def _keep_running(self) -> None:
        if self.child and (status := self.child.poll()) is not None:
            self.child = None
            if status > 0:
                self._failed(reason_for_failure(self._log_since_start()))
            elif status < 0 and -status != signal.SIGKILL:
                self._failed(f"it crashed with signal {-status}")
        # The lock also covers an orphan of an earlier supervisor, and a dead server's last workers.
        if self.child or self.server.held_by_others() or time.monotonic() < self.next_start:
            return
        try:
            self.log_start = self.cluster.log.stat().st_size if self.cluster.log.exists() else 0
            self.child = postmaster.start(self.cluster, self.binaries, self.sockets)
        except (OSError, EmbeddedError) as error:
            self._failed(str(error))

    def _failed(self, reason: str) -> None:
        self.next_start = time.monotonic() + _SECONDS_AFTER_FAILURE
        with suppress(OSError):
            self.cluster.failure.write_text(reason, errors="replace")

    def _stop(self) -> None:
        child = self._living_child()
        if child or not self.users.deleted():
            postmaster.stop(self.cluster, self.server, child)
        if child:
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
        if self.sockets != self.cluster.folder:
            with suppress(OSError):
                self.sockets.rmdir()

    def _log_since_start(self) -> str:
        try:
            return self.cluster.log.read_bytes()[self.log_start :].decode(errors="replace")
        except OSError:
            return ""

    def _trim_log(self) -> None:
        # Copied and emptied rather than renamed, because the server keeps it open.
        log = self.cluster.log
        if log.stat().st_size > LOG_LIMIT:
            try:
                shutil.copyfile(log, log.with_suffix(".log.1"))
            finally:
                os.truncate(log, 0)
                self.log_start = 0
