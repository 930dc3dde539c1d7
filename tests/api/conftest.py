import pytest

from tests.support.clients.client import Client
from tests.support.clients.contract import CheckedClient
from tests.support.crowds.club import club
from tests.support.servers.server import Server


@pytest.fixture
def api(server):
    """A client with the shared server's app key, which holds every reply to openapi.yaml."""
    with CheckedClient(server.url, server.key) as client:
        yield client


@pytest.fixture(scope="module")
def local_url(new_database):
    """The database of `local_node`."""
    return new_database()


@pytest.fixture(scope="module")
def local_node(local_url):
    """A node in the test's own process, with a database to itself."""
    with club(local_url) as node:
        yield node


@pytest.fixture(scope="module")
def other_node(server):
    """A second server process on the shared server's database."""
    with Server({**server.env, "SABACC_HEARTBEAT_SECONDS": "1"}) as running:
        yield running


@pytest.fixture
def other_api(server, other_node):
    with Client(other_node.url, server.key) as client:
        yield client
