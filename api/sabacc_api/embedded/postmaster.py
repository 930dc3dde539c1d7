"""Start, recognise and stop a cluster's server.

Every process of the server inherits the `server` lock. So the lock, unlike a process id, says for
certain whether any of them is alive, after a kill -9 or a reboot too.
"""

import os
import signal
import socket
import struct
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from sabacc_api.embedded.cluster import (
    DATABASE,
    PORT,
    SOCKET_NAME,
    USER,
    Cluster,
    make_private,
    postgres_command,
)
from sabacc_api.embedded.errors import EmbeddedError
from sabacc_api.embedded.locks import Lock

# A fast shutdown, an immediate one and a kill, each with the seconds that it is given.
_WAYS_TO_STOP = ((signal.SIGINT, 60), (signal.SIGQUIT, 10), (signal.SIGKILL, 5))
_PROTOCOL_3 = 3 << 16
_TERMINATE_MESSAGE = b"X\0\0\0\4"


def start(cluster: Cluster, binaries: Path, sockets: Path) -> subprocess.Popen[bytes]:
    with cluster.lock("server") as server, cluster.log.open("ab") as log:
        if not server.try_take():
            raise EmbeddedError("another server is using the folder")
        if not make_private(sockets):
            raise EmbeddedError(f"its socket's folder, {sockets}, is no longer private")
        if pid := running_pid(cluster):
            raise EmbeddedError(f"a server started by hand (process {pid}) is using the folder")
        # PostgreSQL would believe these if some other process now had the id in them.
        (cluster.data / "postmaster.pid").unlink(missing_ok=True)
        (sockets / f"{SOCKET_NAME}.lock").unlink(missing_ok=True)
        cluster.refresh_settings()
        cluster.data.chmod(0o700)
        arguments = ["-D", str(cluster.data), "-k", str(sockets), "-p", str(PORT)]
        return subprocess.Popen(
            postgres_command(binaries, "postgres", *arguments, data=cluster.data),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[server.fd],
            start_new_session=True,
        )


def stop(cluster: Cluster, server: Lock, child: subprocess.Popen[bytes] | None = None) -> None:
    """Stop the server, be it our child or an orphan, and wait until all of it has gone."""
    for how, seconds in _WAYS_TO_STOP:
        deadline = time.monotonic() + seconds
        told = False
        while time.monotonic() < deadline:
            if not server.held_by_others():
                return
            if not told and (pid := child.pid if child else running_pid(cluster)):
                told = True
                with suppress(ProcessLookupError):
                    os.kill(pid, how)
                    os.kill(pid, signal.SIGCONT)
            time.sleep(0.01)


def running_pid(cluster: Cluster) -> int | None:
    """The id in postmaster.pid, if that process really is this cluster's server."""
    try:
        pid = int((cluster.data / "postmaster.pid").read_bytes().partition(b"\n")[0])
    except (OSError, ValueError):
        return None
    pid = abs(pid)  # a server in single-user mode writes its id negated
    with suppress(OSError):
        if cluster.data.samefile(f"/proc/{pid}/cwd"):
            return pid if b"postgres" in _command_line(pid) else None
    return pid if b" -D " + bytes(cluster.data) + b" " in _command_line(pid) else None


def claims_to_be_ready(cluster: Cluster) -> bool:
    try:
        return b"\nready" in (cluster.data / "postmaster.pid").read_bytes()
    except OSError:
        return False


def _command_line(pid: int) -> bytes:
    try:
        if os.path.exists("/proc/self/cmdline"):
            return Path(f"/proc/{pid}/cmdline").read_bytes().replace(b"\0", b" ")
        command = ["ps", "-ww", "-o", "command=", "-p", str(pid)]
        environment = os.environ | {"LC_ALL": "en_US.UTF-8"}  # or ps escapes the path
        listed = subprocess.run(command, capture_output=True, env=environment)
        return listed.stdout.replace(b"\n", b" ")
    except OSError:
        return b""


def accepts_connections(sockets: Path) -> bool:
    """Tries to log in without psycopg, which must not be imported before gevent's patching."""
    login = f"user\0{USER}\0database\0{DATABASE}\0\0".encode()
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2)
        connection.connect(str(sockets / SOCKET_NAME))
        connection.sendall(
            struct.pack("!II", 8 + len(login), _PROTOCOL_3) + login + _TERMINATE_MESSAGE
        )
        with connection.makefile("rb") as replies:
            reply = replies.read()
        # Either it began to authenticate us, or it is up but has too many clients.
        return reply.startswith(b"R") or b"C53300\0" in reply
    return False
