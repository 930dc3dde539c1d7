import os
import shutil
import signal
import subprocess
import sys

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import create_engine, make_url, text

from sabacc_api.embedded import Cluster, EmbeddedError, embedded_database
from tests.support.servers.embedded import (
    PROJECT,
    another_user,
    answers,
    postmaster_pid,
    said,
    sql,
    stopped_cleanly,
)


def test_it_is_durable_unicode_and_off_the_network(data_dir):
    expected = {
        "fsync": "on",
        "synchronous_commit": "on",
        "full_page_writes": "on",
        "data_checksums": "on",
        "server_encoding": "UTF8",
        "max_connections": "200",
        "listen_addresses": "",
    }
    with embedded_database(data_dir) as url:
        assert {name: sql(url, f"SHOW {name}") for name in expected} == expected
        assert sql(url, "SELECT 'a' > 'B'")


def test_it_stops_on_leaving_and_keeps_its_rows(data_dir):
    with embedded_database(data_dir) as url:
        sql(url, "INSERT INTO cards VALUES ('The Idiot')")
    assert stopped_cleanly(data_dir)
    assert not answers(url)

    with embedded_database(data_dir) as url:
        assert sql(url, "SELECT name FROM cards") == "The Idiot"


def test_an_error_in_the_block_comes_out_unchanged_and_stops_it(data_dir):
    with pytest.raises(OSError, match="port in use"), embedded_database(data_dir):
        raise OSError("port in use")
    assert stopped_cleanly(data_dir)


def test_it_outlives_whoever_started_it_while_another_uses_it(data_dir):
    with another_user(data_dir) as starter:
        first_url = said(starter)
        pid = postmaster_pid(data_dir)
        with embedded_database(data_dir) as url:
            starter.stdin.close()
            assert starter.wait() == 0
            assert answers(url)
            assert (url, postmaster_pid(data_dir)) == (first_url, pid)
    assert stopped_cleanly(data_dir)


def test_two_first_users_of_an_awkward_path_make_one_database(tmp_path, monkeypatch):
    monkeypatch.setenv("PGPORT", "1")
    data_dir = tmp_path / 'Lando\'s table, 100% "fair" + $más' / ("long " * 30 + "path")
    (Cluster.of(data_dir).folder / "draft" / "left by a killed initdb").mkdir(parents=True)

    with another_user(data_dir) as one, another_user(data_dir) as two:
        url = said(one)
        assert said(two) == url
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with engine.connect() as connection:
            assert connection.scalar(text("SHOW data_directory")) == str(Cluster.of(data_dir).data)
        engine.dispose()

    assert stopped_cleanly(data_dir)
    assert not os.path.exists(conninfo_to_dict(url)["host"])


def test_a_copy_of_a_running_folder_is_a_database_of_its_own(data_dir):
    original = data_dir.rename(data_dir.with_name("the original"))
    with embedded_database(original) as url:
        pid = postmaster_pid(original)
        copy = shutil.copytree(original, data_dir.with_name("the copy"))
        with embedded_database(copy) as copy_url:
            sql(copy_url, "INSERT INTO cards VALUES ('Demise')")
        assert sql(url, "SELECT count(*) FROM cards") == 0
        assert postmaster_pid(original) == pid


FORK_LIKE_GUNICORN = """
import os, sys
from pathlib import Path
from sabacc_api.embedded import embedded_database

with embedded_database(Path(sys.argv[1])) as url:
    if os.fork() == 0:
        sys.exit(0)
    os.wait()
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        print(url, flush=True)  # there is no child but the worker for an arbiter to reap
        sys.stdin.read()
"""


def test_a_forked_worker_that_leaves_the_block_does_not_stop_it(data_dir):
    with another_user(data_dir, FORK_LIKE_GUNICORN) as arbiter:
        url = said(arbiter)
        assert url.startswith("postgresql://")
        assert answers(url)
    assert stopped_cleanly(data_dir)


def test_ctrl_c_leaves_it_running_while_the_server_drains(data_dir):
    with another_user(data_dir) as server, psycopg.connect(said(server)) as connection:
        groups = {os.getpgid(pid) for pid in (server.pid, postmaster_pid(data_dir))}
        os.killpg(server.pid, signal.SIGINT)
        assert said(server) == "draining"
        assert connection.execute("SELECT 23").fetchone() == (23,)
        assert len(groups) == 2
    assert stopped_cleanly(data_dir)


def test_the_log_quotes_no_statement_parameter_or_row(data_dir):
    with embedded_database(data_dir) as url:
        sql(url, "INSERT INTO cards VALUES ('The Star')")
        for failing in (
            ["INSERT INTO cards VALUES ('The Star')"],
            ["INSERT INTO cards VALUES (%s)", "The Star"],
            ["SELECT name::integer FROM cards"],
            ["SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(9), 'The Star'"],
        ):
            with pytest.raises(psycopg.Error):
                sql(url, *failing)

    log = Cluster.of(data_dir).log.read_text()
    assert "terminating connection" in log
    assert "Star" not in log


def test_a_server_that_cannot_start_says_why_in_one_line(data_dir):
    (Cluster.of(data_dir).data / "postgresql.auto.conf").write_text("max_connections = many\n")

    with pytest.raises(EmbeddedError, match=r'^PostgreSQL did not start: .*"many".*\.$'):
        embedded_database(data_dir).__enter__()
    assert stopped_cleanly(data_dir)


def test_a_damaged_database_is_never_replaced(data_dir):
    data = Cluster.of(data_dir).data
    (data / "PG_VERSION").unlink()

    with pytest.raises(EmbeddedError, match="damaged"):
        embedded_database(data_dir).__enter__()
    assert (data / "global" / "pg_control").exists()


def test_a_file_is_not_a_data_folder(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(EmbeddedError, match=r"^Cannot use the data folder .*file: Not a directory"):
        embedded_database(tmp_path / "file").__enter__()


def test_importing_it_loads_nothing_that_gevent_must_patch_first():
    program = "import sys, sabacc_api.embedded; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=PROJECT, text=True)

    assert "sabacc_api.embedded" in modules.split()
    assert not {"gevent", "psycopg", "rattler", "ssl"} & set(modules.split())
