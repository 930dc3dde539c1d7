import pytest

from tests.support.servers.server import environment


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def env(url, tmp_path):
    return environment(url, SABACC_DATA_DIR=tmp_path / "data")
