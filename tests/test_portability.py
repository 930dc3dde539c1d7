"""The library and the offline commands need neither the server's packages nor Unix."""

import subprocess
import sys

import pytest

import sabacc
from tests.support.servers.server import COMMAND, environment

SERVER_ONLY = {"sabacc_api", "flask", "marshmallow", "sqlalchemy", "psycopg", "gevent", "gunicorn"}

# Python runs this as it starts, and so does each of a simulation's workers.
LIKE_WINDOWS = """
import os, signal, sys

for name in "fcntl grp pty pwd resource syslog termios tty".split():
    sys.modules[name] = None
for name in "fork forkpty getuid geteuid getgid killpg setsid sched_getaffinity uname".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGKILL SIGQUIT SIGUSR1 SIGCHLD SIGALRM SIGPIPE".split():
    vars(signal).pop(name, None)
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    env = environment(PYTHONPATH=tmp_path)
    return lambda *command: subprocess.run(command, env=env, capture_output=True, text=True)


def test_the_library_loads_nothing_of_the_servers(run):
    done = run(sys.executable, "-c", "import sabacc, sys; print(*sys.modules)")
    loaded = {name.partition(".")[0] for name in done.stdout.split()}

    assert "sabacc" in loaded, done.stderr
    assert loaded & SERVER_ONLY == set()


def test_the_offline_commands_run_without_what_windows_lacks(run, tmp_path):
    game = sabacc.Game(seats=["North", "South"])
    (export := tmp_path / "game.json").write_bytes(game.export())

    # A command that does need Unix shows that the imitation works.
    assert "fcntl" in run(*COMMAND, "migrate", "--data-dir", tmp_path / "data").stderr
    for arguments in (
        ("verify", export, "--key", *game.keys),
        ("replay", export),
        ("simulate", "--seats", "easy,easy", "--hands", "101"),
    ):
        done = run(*COMMAND, *arguments)
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
