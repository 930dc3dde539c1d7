import pytest

from tests.support.contract import CheckedClient


@pytest.fixture
def api(server):
    """A client with the shared server's app key, which holds every reply to openapi.yaml."""
    with CheckedClient(server.url, server.key) as client:
        yield client
