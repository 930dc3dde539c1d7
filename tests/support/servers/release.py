"""The last release, as git has it."""

import subprocess
import sys

import pytest

from tests.support.servers.server import ROOT, Server

RELEASE = "24e6293"


def require_release():
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT).returncode:
        pytest.skip(f"This checkout lacks the last release's commit, {RELEASE}.")


def released_server(folder, env):
    """Unpacks it in the folder, and serves with the packages that are installed here."""
    require_release()
    command = ["git", "archive", RELEASE, "api", "domain", "migrations", "openapi.yaml"]
    archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    # -P keeps the working directory, which has folders of the same names, off the path.
    return Server(env | {"PYTHONPATH": str(folder)}, command=[sys.executable, "-P", "-m", "api"])
