"""What the service's benchmarks stand on: a fresh PostgreSQL, and readings of a server. Linux."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from sabacc_api.embedded import embedded_database

WORKERS = 2

# A load generator is one caller playing every table.
UNLIMITED = {"SABACC_RATE_LIMIT": 1_000_000}


@contextmanager
def postgres():
    """Yields a function that gives the URL of a new database. Durability is on."""
    with (
        tempfile.TemporaryDirectory(prefix="sabacc-bench-") as folder,
        embedded_database(Path(folder)) as url,
    ):
        assert sql(url, "SHOW fsync") == sql(url, "SHOW synchronous_commit") == [("on",)]

        def database(name):
            sql(url, f"CREATE DATABASE {name}")
            return url.replace("/sabacc?", f"/{name}?")

        yield database


def sql(url, statement, *parameters):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


def cpu_seconds(server):
    """Of its workers and their pools, in user and system mode."""
    processes = [*_workers(server), *_pools(server)]
    stats = [(process / "stat").read_text().rpartition(")")[2].split() for process in processes]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(server, field="VmRSS", pools=False):
    """Of each worker, or each process of their pools. VmHWM is the most that it ever held."""
    processes = _pools(server) if pools else _workers(server)
    lines = (line for one in processes for line in (one / "status").read_text().splitlines())
    return [int(line.split()[1]) / 1024 for line in lines if line.startswith(field)]


def _pools(server):
    for worker in _workers(server):
        for child in psutil.Process(int(worker.name)).children():
            yield Path(f"/proc/{child.pid}")


def _workers(server):
    command = Path(f"/proc/{server.process.pid}/cmdline").read_bytes()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == server.process.pid and (process / "cmdline").read_bytes() == command:
                yield process
        except OSError:
            continue


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def report(measure, figure, target=None, met=True):
    verdict = "" if target is None else f"   target {target}: {'met' if met else 'MISSED'}"
    print(f"{measure:62} {figure}{verdict}", flush=True)
