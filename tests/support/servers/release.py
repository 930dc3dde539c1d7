"""The earlier releases, as git has them."""

import os
import subprocess
import sys

import pytest

from tests.support.servers.server import ROOT, Server

RELEASES = {"1.0": "24e6293", "1.1": "b43d426"}


def commit_of(release):
    commit = RELEASES[release]
    if subprocess.run(["git", "cat-file", "-e", commit], cwd=ROOT).returncode:
        pytest.skip(f"This checkout lacks release {release}'s commit, {commit}.")
    return commit


def released_server(release, folder, env):
    """Unpacks it in the folder, and serves with the packages that are installed here."""
    command = ["git", "archive", commit_of(release), "api", "domain", "migrations", "openapi.yaml"]
    archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    if release == "1.0":
        package, path = "api", str(folder)
    else:
        package, path = "sabacc_api", os.pathsep.join([str(folder / "api"), str(folder / "domain")])
    # -P keeps the working directory, which has folders of the same names, off the path.
    return Server(env | {"PYTHONPATH": path}, command=[sys.executable, "-P", "-m", package])
