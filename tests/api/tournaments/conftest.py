import pytest


@pytest.fixture
def host(new_host):
    return new_host()
