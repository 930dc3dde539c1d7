import os
import shutil
import subprocess
import sys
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
from tests.support.servers.embedded import (
    HOLD_UNTIL_TOLD,
    PROJECT,
    another_user,
    answers,
    eventually,
    said,
    sql,
    stopped_cleanly,
)

NOBODY = 65534

as_root = pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("setpriv"), reason="needs root and setpriv"
)

# Without CAP_SETFCAP, root may not map itself into a user namespace.
LIKE_A_CONTAINER = ["setpriv", "--bounding-set=-setfcap,-sys_admin,-sys_ptrace,-dac_read_search"]

CONNECT_AS_NOBODY = f"""
import os, socket, sys
os.setgroups([]); os.setgid({NOBODY}); os.setuid({NOBODY})
print(socket.errno.errorcode.get(socket.socket(socket.AF_UNIX).connect_ex(sys.argv[1])))
"""


@as_root
def test_without_namespaces_it_runs_under_a_closed_folder_and_leaves_it_closed(tmp_path):
    home = tmp_path / "root's home"
    home.mkdir(mode=0o700)
    data_dir = home / "data"

    with another_user(data_dir, through=LIKE_A_CONTAINER) as server:
        sql(said(server), "CREATE TABLE cards AS SELECT 'The Star' AS name")
        assert Cluster.of(data_dir).data.stat().st_uid not in (0, NOBODY)
    assert stopped_cleanly(data_dir)
    for folder in home, data_dir, Cluster.of(data_dir).folder:
        assert (folder.stat().st_uid, folder.stat().st_mode & 0o777) == (0, 0o700)

    with embedded_database(data_dir) as url:  # the same folder, now outside the container
        assert sql(url, "SELECT name FROM cards") == "The Star"


@as_root
@pytest.mark.parametrize(
    ("name", "through"),
    [("plain", []), ("with space", LIKE_A_CONTAINER)],
    ids=["host", "container"],
)
def test_another_user_cannot_connect_even_in_an_open_folder(data_dir, name, through):
    with tempfile.TemporaryDirectory(dir="/tmp") as parent:
        opened = Path(shutil.move(data_dir, Path(parent, name)))
        for folder in Path(parent), opened, Cluster.of(opened).folder:
            folder.chmod(0o755)

        with another_user(opened, through=through) as server:
            socket = Path(conninfo_to_dict(said(server))["host"], ".s.PGSQL.5432")
            assert socket.is_socket()
            command = [sys.executable, "-c", CONNECT_AS_NOBODY, socket]
            assert subprocess.check_output(command, text=True) == "EACCES\n"
            assert opened.stat().st_mode & 0o777 == 0o755


@as_root
def test_root_is_told_when_there_is_no_way_to_shed_root(data_dir):
    powerless = ["setpriv", "--bounding-set=-setfcap,-setuid"]
    command = [*powerless, sys.executable, "-c", HOLD_UNTIL_TOLD, data_dir]
    done = subprocess.run(command, input="", capture_output=True, text=True, cwd=PROJECT)

    assert "run as an ordinary user" in done.stderr.splitlines()[-1]


@as_root
def test_root_does_not_take_over_another_users_database(data_dir):
    os.chown(Cluster.of(data_dir).folder, NOBODY, NOBODY)

    with pytest.raises(EmbeddedError, match=f"belongs to another user .uid {NOBODY}."):
        embedded_database(data_dir).__enter__()


def test_its_programs_can_dump_it_and_run_a_standby(data_dir):
    binaries = find_binaries(Cluster.of(data_dir).major())
    environment = postgres_environment()

    def run(*command):
        return subprocess.check_output(postgres_command(binaries, *command), env=environment)

    with embedded_database(data_dir) as url, tempfile.TemporaryDirectory(dir="/tmp") as folder:
        sql(url, "INSERT INTO cards VALUES ('The Evil One')")
        assert b"The Evil One" in run("pg_dump", url)

        copy = Path(folder, "standby")
        run("pg_basebackup", "-d", url, "-D", copy, "-R", "--checkpoint=fast", "--no-sync")
        command = postgres_command(binaries, "postgres", "-D", copy, "-k", folder, data=copy)
        with subprocess.Popen(command, env=environment) as standby:
            try:
                standby_url = f"postgresql://sabacc@/sabacc?host={folder}&port=5432"
                eventually(lambda: answers(standby_url))
                assert sql(standby_url, "SELECT name FROM cards WHERE pg_is_in_recovery()")
            finally:
                standby.terminate()
