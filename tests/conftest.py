"""The PostgreSQL and the server that tests share."""

import gc
import os
import tempfile
import uuid
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from sabacc_api.db.database import Database
from sabacc_api.embedded import embedded_database
from sabacc_api.settings import Settings
from sabacc_api.startup import create_app_key
from sabacc_api.wiring import wire
from tests.support.clients.client import Client
from tests.support.clients.contract import CheckedClient
from tests.support.servers.postgres import in_memory
from tests.support.servers.server import SECRET, Server, environment

# Each of these folders shares a fixture that is slow to make, so one process runs all of it.
KEPT_TOGETHER = ("tests/web", "tests/domain/properties")
# Long tests start first and short ones come last, so that all processes end together.
ORDER = ("tests/web", "tests/faults", "tests/api/turns", "tests/api", "tests", "tests/domain")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run every test, at its full size")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a clock or a disk."""
    return (yield) + 1


def pytest_itemcollected(item):
    """One process runs a whole file, or each would start the file's servers again."""
    group = innermost(KEPT_TOGETHER, item.nodeid) or item.nodeid.partition(".py")[0]
    item.add_marker(pytest.mark.xdist_group(group))


def innermost(folders, path):
    return max((each for each in folders if path.startswith(f"{each}/")), key=len, default=None)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
    items.sort(key=lambda item: ORDER.index(innermost(ORDER, item.nodeid) or "tests"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Gives all skips one place, so that the summary has a line for each reason, not each test."""
    report = yield
    if report.skipped and isinstance(report.longrepr, tuple):
        report.longrepr = ("tests", None, report.longrepr[2])
    return report


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that the tests import


@pytest.fixture(scope="session")
def sized(pytestconfig):
    """`sized(quick, full)` is `full` under --thorough."""
    return lambda quick, full: full if pytestconfig.getoption("--thorough") else quick


@pytest.fixture(scope="session")
def postgres_url():
    """A server for this test process: SABACC_TEST_DATABASE_URL, or else an embedded one."""
    if url := os.environ.get("SABACC_TEST_DATABASE_URL"):
        yield url
        return
    with (
        tempfile.TemporaryDirectory(prefix="sabacc-test-", dir=in_memory()) as folder,
        embedded_database(Path(folder)) as url,
    ):
        yield url


@pytest.fixture(scope="session")
def new_database(postgres_url):
    """Call it for the URL of a fresh, empty database."""
    server = urlsplit(postgres_url)
    names = []

    def run(statement):
        with psycopg.connect(postgres_url, autocommit=True) as connection:
            connection.execute(statement)

    def create():
        name = f"sabacc_test_{uuid.uuid4().hex}"
        run(f"CREATE DATABASE {name} TEMPLATE template0")
        names.append(name)
        return f"{server.scheme}://{server.netloc}/{name}?{server.query}".removesuffix("?")

    yield create
    if os.environ.get("SABACC_TEST_DATABASE_URL"):  # an embedded server goes with its folder
        for name in names:
            run(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def server(new_database):
    """One real server that tests share. Each keeps to its own games."""
    with Server(environment(new_database())) as running:
        yield running


@pytest.fixture
def api(server):
    """A client with the shared server's app key."""
    with Client(server.url, server.key) as client:
        yield client


@pytest.fixture
def new_host(server):
    """Call it for a client with an app key of its own, and so with no games yet."""
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    with ExitStack() as clients:
        clients.callback(parts[Database].close)
        yield lambda: clients.enter_context(
            CheckedClient(server.url, create_app_key(parts, uuid.uuid4().hex))
        )
