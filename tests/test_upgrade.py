"""`git pull && make serve`, in a clone that ran an earlier release. It needs a package index."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.clients.client import Client, Game
from tests.support.servers.release import RELEASES, commit_of
from tests.support.servers.server import ROOT, environment

pytestmark = pytest.mark.thorough

# A package that has since moved, and whose compiled files a pull does not remove.
LEFT_BEHIND = {"1.0": "domain/events", "1.1": "api/sabacc_api/store"}


def git(*arguments, cwd):
    subprocess.run(["git", *arguments], cwd=cwd, check=True, capture_output=True)


@contextmanager
def make_serve(clone, env):
    """Yields the server's address, and the app key if it printed one."""
    command = ["make", "serve", "ARGS=--port=0 --workers=1"]
    options = {"cwd": clone, "env": env, "stdout": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(command, **options) as make:
        try:
            banner = os.read(make.stdout.fileno(), 65536).decode()
            key = re.search(r"KEY=(\S+)", banner)
            yield re.search(r"served at (\S+)", banner)[1], key and key[1]
        finally:
            os.killpg(make.pid, signal.SIGTERM)
            make.communicate()


@pytest.mark.parametrize("release", RELEASES)
def test_a_hand_in_play_goes_on_after_a_pull(tmp_path, release):
    commit = commit_of(release)
    clone, env = tmp_path / "clone", environment(SABACC_DATA_DIR=tmp_path / "data")
    for name in ("PYTHONPATH", "MAKEFLAGS", "MAKELEVEL", "VENV"):
        env.pop(name, None)
    git("clone", ROOT, clone, cwd=tmp_path)
    git("reset", "--hard", commit, cwd=clone)

    with make_serve(clone, env) as (url, key), Client(url, key) as client:
        game = client.create()
        dealt = game.act("host", "deal").ok()["game"]
    git("pull", "--ff-only", cwd=clone)
    assert (clone / LEFT_BEHIND[release] / "__pycache__").is_dir()

    with make_serve(clone, env) as (url, _), Client(url, key) as client:
        game = Game(client, game.created)
        assert game.act(dealt["turn"], "fold").ok()["game"]["seq"] > dealt["seq"]
        assert client.get("/readyz").status == 200
