"""A PostgreSQL of a test's own, to kill, freeze, copy and promote; and PgBouncer before it."""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict

from sabacc_api.embedded import (
    Cluster,
    find_binaries,
    postgres_command,
    postgres_environment,
    postmaster,
    unprivileged,
)
from tests.support.servers import log_files
from tests.support.servers.embedded import answers, eventually, sql


def unavailable(reason):
    """Skips the test, except in CI, where nothing may go untested unnoticed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def children_of(pid):
    """The living ones."""
    columns = ["-o", "pid=", "-o", "ppid=", "-o", "stat="]
    listed = subprocess.run(["ps", "-A", *columns], capture_output=True, text=True, check=True)
    rows = map(str.split, listed.stdout.splitlines())
    return [int(child) for child, parent, state in rows if int(parent) == pid and state[0] != "Z"]


def in_memory():
    """A parent for temporary folders, if there is one: some disks are slow to flush and delete."""
    roomy = os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2 << 30
    return "/dev/shm" if roomy else None


def copy_new_cluster(cluster):
    """It saves the seconds that initdb takes."""
    cluster.make_private_folder()
    shutil.copytree(_new_cluster().data, cluster.data)


@cache
def _new_cluster():
    folder = tempfile.mkdtemp(prefix="sabacc-new-", dir=in_memory())
    atexit.register(shutil.rmtree, folder)
    cluster = Cluster.of(Path(folder))
    cluster.make_private_folder()
    with cluster.lock("gate") as gate:
        cluster.create(find_binaries(), gate)
    return cluster


class Postgres:
    """Use it in a `with`. Nothing restarts it unasked.

    On a `host` of a Network it also has a `network_url`. Its `url` works from anywhere.
    """

    def __init__(self, standby_of=None, on_disk=False, host=None):
        self.host, self._on_host = host, host.entered if host else nullcontext
        self.network_url = host and f"postgresql://sabacc@{host.address}/sabacc"
        parent = None if on_disk else in_memory()
        self._folder = tempfile.TemporaryDirectory(prefix="sabacc-pg-", dir=parent)
        self.cluster = Cluster.of(Path(self._folder.name))
        self.cluster.make_private_folder()
        self.binaries = standby_of.binaries if standby_of else find_binaries()
        self.sockets = self.cluster.socket_folder()
        self.url = f"postgresql://sabacc@/sabacc?host={self.sockets}&port=5432"
        if standby_of:
            options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
            source = standby_of.network_url or standby_of.url
            arguments = ["-d", source, "-D", self.cluster.data, *options]
            command = postgres_command(self.binaries, "pg_basebackup", *arguments)
            with self._on_host():
                subprocess.run(command, env=postgres_environment(), check=True)
        else:
            copy_new_cluster(self.cluster)
        if host:
            with (self.cluster.data / "postgresql.auto.conf").open("a") as settings:
                settings.write(f"listen_addresses = '{host.address}'\n")
            rules = "local all all trust\nhost all,replication all samenet trust\n"
            (self.cluster.data / "pg_hba.conf").write_text(rules)
        if log_files.folders:
            with log_files.new_log("standby" if standby_of else "postgres") as log:
                self.cluster.log.symlink_to(log.name)
        self.start()

    def start(self):
        with self._on_host():
            self.process = postmaster.start(self.cluster, self.binaries, self.sockets)
        eventually(lambda: self.process.poll() is not None or answers(self.url))
        assert self.process.poll() is None, self.cluster.log.read_text()

    def set(self, name, value):
        sql(self.url, f"ALTER SYSTEM SET {name} = '{value}'")
        sql(self.url, "SELECT pg_reload_conf()")
        eventually(lambda: sql(self.url, f"SHOW {name}") == value)

    def wait_for_standby(self):
        """From now on, at every commit."""
        self.set("synchronous_standby_names", "*")
        state = "SELECT max(sync_state) FROM pg_stat_replication"
        eventually(lambda: sql(self.url, state) == "sync")

    def promote(self):
        # A call that waits holds a snapshot, which can hold up the replay that it waits for.
        assert sql(self.url, "SELECT pg_promote(wait => false)")
        eventually(lambda: not sql(self.url, "SELECT pg_is_in_recovery()"))

    def kill(self):
        """kill -9, of all its processes."""
        self._signal(signal.SIGKILL)
        self.process.wait()
        with self.cluster.lock("server") as server:
            eventually(lambda: not server.held_by_others())

    @contextmanager
    def frozen(self):
        """It takes connections and statements, and answers none."""
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    def _signal(self, how):
        self.process.send_signal(signal.SIGSTOP)  # so that it starts no more children
        for pid in [*children_of(self.process.pid), self.process.pid]:
            with suppress(ProcessLookupError):
                os.kill(pid, how)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)  # unlike kill -9, it frees shared memory
            self.process.wait()
        self._folder.cleanup()


@contextmanager
def pgbouncer(url, connections):
    """Yields a URL that shares so many connections to the database, a transaction at a time."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        unavailable("PgBouncer is not installed (on Debian: apt-get install pgbouncer).")
    target = " ".join(f"{name}='{value}'" for name, value in conninfo_to_dict(url).items())
    with tempfile.TemporaryDirectory(prefix="sabacc-pool-") as private:
        folder = Path(private, "pgbouncer")
        folder.mkdir()
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\nsabacc = {target}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\nauth_type = any\n"
            f"pool_mode = transaction\ndefault_pool_size = {connections}\n"
            "server_round_robin = 1\n"  # so that whatever relies on a session breaks at once
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        shed_root = [sys.executable, unprivileged.__file__, folder] if os.geteuid() == 0 else []
        with subprocess.Popen([*shed_root, program, folder / "pgbouncer.ini"]) as process:
            try:
                pooled = f"postgresql://sabacc@/sabacc?host={folder}&port=6432"
                eventually(lambda: process.poll() is not None or answers(pooled))
                assert process.poll() is None, "PgBouncer did not start."
                yield pooled
            finally:
                process.kill()
