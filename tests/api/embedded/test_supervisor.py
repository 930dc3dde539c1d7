import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict

from sabacc_api.embedded import (
    Cluster,
    EmbeddedError,
    embedded_database,
    find_binaries,
    postgres_command,
    postgres_environment,
)
from sabacc_api.embedded.supervisor import LOG_LIMIT
from tests.support.servers.embedded import (
    another_user,
    answers,
    eventually,
    postmaster_pid,
    said,
    sql,
    stopped_cleanly,
    supervisor_pid,
)


def kill(*pids):
    for pid in pids:
        os.kill(pid, signal.SIGKILL)


def wait_until_nobody_holds(data_dir, name):
    cluster = Cluster.of(data_dir)
    with cluster.lock(name) as lock:
        eventually(lambda: not lock.held_by_others())


def kill_and_await_restart(data_dir, url):
    started = sql(url, "SELECT pg_postmaster_start_time()")
    kill(postmaster_pid(data_dir))
    eventually(lambda: answers(url))
    assert sql(url, "SELECT pg_postmaster_start_time()") > started


def test_a_killed_postmaster_comes_back_with_every_commit(data_dir):
    with embedded_database(data_dir) as url:
        for card in "Balance", "Endurance":
            sql(url, "INSERT INTO cards VALUES (%s)", card)
            kill_and_await_restart(data_dir, url)
        assert sql(url, "SELECT count(*) FROM cards") == 2
    assert stopped_cleanly(data_dir)


def test_it_stops_when_its_last_user_is_killed(data_dir):
    with another_user(data_dir) as server:
        assert answers(said(server))
        server.kill()
    eventually(lambda: stopped_cleanly(data_dir))


def test_the_last_user_stops_it_if_the_supervisor_was_killed(data_dir):
    with embedded_database(data_dir) as url:
        kill(supervisor_pid(data_dir))
        assert answers(url)
    assert stopped_cleanly(data_dir)


def test_an_orphan_is_adopted_supervised_and_stopped(data_dir):
    with another_user(data_dir) as server:
        said(server)
        orphan = postmaster_pid(data_dir)
        kill(supervisor_pid(data_dir), server.pid)
    wait_until_nobody_holds(data_dir, "supervisor")

    with embedded_database(data_dir) as url:
        assert postmaster_pid(data_dir) == orphan
        kill_and_await_restart(data_dir, url)
    assert stopped_cleanly(data_dir)


def test_it_recovers_from_a_kill_of_everything_though_its_pid_is_reused(data_dir):
    with another_user(data_dir) as server:
        url = said(server)
        sql(url, "INSERT INTO cards VALUES ('Moderation')")
        kill(supervisor_pid(data_dir), postmaster_pid(data_dir), server.pid)
    wait_until_nobody_holds(data_dir, "supervisor")
    wait_until_nobody_holds(data_dir, "server")

    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        for pid_file in (
            Cluster.of(data_dir).data / "postmaster.pid",
            Path(conninfo_to_dict(url)["host"], ".s.PGSQL.5432.lock"),
        ):
            rest = pid_file.read_text().partition("\n")[2]
            pid_file.write_text(f"{bystander.pid}\n{rest}")

        with embedded_database(data_dir) as url:
            assert sql(url, "SELECT name FROM cards") == "Moderation"
        assert bystander.poll() is None


def test_a_server_started_by_hand_is_left_alone(data_dir):
    cluster = Cluster.of(data_dir)
    with tempfile.TemporaryDirectory(dir="/tmp") as sockets:
        arguments = ["postgres", "-D", cluster.data, "-k", sockets]
        command = postgres_command(find_binaries(cluster.major()), *arguments, data=cluster.data)
        with subprocess.Popen(command, env=postgres_environment()) as by_hand:
            try:
                url = f"postgresql://sabacc@/sabacc?host={sockets}&port=5432"
                eventually(lambda: answers(url))
                with pytest.raises(EmbeddedError, match=f"by hand .process {by_hand.pid}."):
                    embedded_database(data_dir).__enter__()
                assert answers(url)
            finally:
                by_hand.terminate()


def test_it_stops_when_its_folder_is_deleted(data_dir):
    cluster = Cluster.of(data_dir)
    with embedded_database(data_dir), cluster.lock("server") as server:
        shutil.rmtree(data_dir, ignore_errors=True)
        eventually(lambda: not server.held_by_others())


def test_it_comes_back_when_its_socket_is_swept_away(data_dir):
    with embedded_database(data_dir.rename(data_dir.with_name("socket elsewhere"))) as url:
        shutil.rmtree(conninfo_to_dict(url)["host"])
        eventually(lambda: answers(url))


def test_the_log_is_kept_short(data_dir):
    log = Cluster.of(data_dir).log
    with embedded_database(data_dir) as url:
        sql(url, f"DO $$ BEGIN RAISE LOG '%', repeat('x', {LOG_LIMIT}); END $$")
        eventually(lambda: log.stat().st_size < LOG_LIMIT)

    assert "xxx" in log.with_name("server.log.1").read_text()
    assert "database system is shut down" in log.read_text()
    assert log.stat().st_size < 2000
