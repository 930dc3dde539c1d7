import pytest

from tests.support.club import club
from tests.support.contract import CheckedClient


@pytest.fixture
def api(server):
    """A client with the shared server's app key, which holds every reply to openapi.yaml."""
    with CheckedClient(server.url, server.key) as client:
        yield client


@pytest.fixture(scope="module")
def local_node(new_database):
    """A node in the test's own process, with a database to itself."""
    with club(new_database()) as node:
        yield node
