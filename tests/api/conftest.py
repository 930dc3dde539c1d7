import uuid
from contextlib import ExitStack

import pytest

from sabacc_api.service import Service
from sabacc_api.settings import Settings
from tests.support.contract import CheckedClient
from tests.support.server import SECRET


@pytest.fixture
def api(server):
    """A client with the shared server's app key, which holds every reply to openapi.yaml."""
    with CheckedClient(server.url, server.key) as client:
        yield client


@pytest.fixture
def new_host(server):
    """Call it for a client with an app key of its own, and so with no games yet."""
    service = Service(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    with ExitStack() as clients:
        clients.callback(service.database.close)
        yield lambda: clients.enter_context(
            CheckedClient(server.url, service.create_app_key(uuid.uuid4().hex))
        )
