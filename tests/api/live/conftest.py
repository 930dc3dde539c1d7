import pytest

from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture(scope="package")
def other_node(server):
    """A second server process on the shared server's database."""
    with Server({**server.env, "SABACC_HEARTBEAT_SECONDS": "1"}) as running:
        yield running


@pytest.fixture
def other_api(server, other_node):
    with Client(other_node.url, server.key) as client:
        yield client
