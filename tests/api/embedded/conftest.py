import shutil

import pytest

from sabacc_api.embedded import embedded_database
from tests.support.servers.embedded import sql


@pytest.fixture(scope="session")
def used_data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("used")
    with embedded_database(folder) as url:
        sql(url, "CREATE TABLE cards (name text UNIQUE)")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def data_dir(used_data_dir, tmp_path):
    """A data folder with an empty `cards` table: a copy, which is quicker than initdb."""
    yield shutil.copytree(used_data_dir, tmp_path / "data")
    shutil.rmtree(tmp_path)
