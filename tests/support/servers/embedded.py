"""Watching an embedded database from outside."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from sabacc_api.embedded import Cluster

PROJECT = Path(__file__).parents[3]

HOLD_UNTIL_TOLD = """
import signal, sys
from pathlib import Path
from sabacc_api.embedded import embedded_database

signal.signal(signal.SIGINT, lambda *_: print("draining", flush=True))
with embedded_database(Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@contextmanager
def another_user(data_dir, program=HOLD_UNTIL_TOLD, *, through=()):
    """A process, in a group of its own, that uses the database until its input is closed."""
    with subprocess.Popen(
        [*through, sys.executable, "-c", program, data_dir],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=PROJECT,
        start_new_session=True,
    ) as process:
        yield process


def said(process):
    return process.stdout.readline().strip()


def sql(url, statement, *parameters):
    """The first value that a statement returns, if it returns any."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchone()[0] if cursor.description else None


def answers(url):
    try:
        return sql(url, "SELECT true")
    except psycopg.OperationalError:
        return False


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def postmaster_pid(data_dir):
    return int((Cluster.of(data_dir).data / "postmaster.pid").read_bytes().split()[0])


def supervisor_pid(data_dir):
    pid = postmaster_pid(data_dir)
    if os.path.exists(status := f"/proc/{pid}/stat"):
        return int(Path(status).read_text().rpartition(")")[2].split()[1])
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(pid)]))


def stopped_cleanly(data_dir):
    """PostgreSQL removes its pid file as the last step of a shutdown."""
    cluster = Cluster.of(data_dir)
    with cluster.lock("gate") as gate, gate.taken(), cluster.lock("supervisor") as supervisor:
        return not supervisor.held_by_others() and not (cluster.data / "postmaster.pid").exists()
