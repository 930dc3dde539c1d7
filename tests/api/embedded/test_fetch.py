import os
import shutil
import socket
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
import rattler

from sabacc_api.embedded import EmbeddedError, embedded_database, find_binaries
from tests.support.servers.embedded import sql


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "closed cache"
    folder.mkdir(mode=0o700)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setenv("SABACC_POSTGRES", "fetch:17")
    yield folder / "sabacc"
    shutil.rmtree(tmp_path)


def skip_if_the_channel_is_unreachable():
    index = f"{rattler.Channel('conda-forge').base_url.rstrip('/')}/noarch/repodata.json.zst"
    try:
        urllib.request.urlopen(urllib.request.Request(index, method="HEAD"), timeout=10).close()
    except urllib.error.HTTPError:
        pass  # it answered
    except OSError as error:
        pytest.skip(f"conda-forge is unreachable: {error}")


def test_it_is_fetched_once_despite_an_interruption_and_a_race(cache, tmp_path):
    skip_if_the_channel_is_unreachable()

    def press_ctrl_c(line):
        if "reading" in line:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_binaries(report=press_ctrl_c)
    (cache / "postgresql-17/bin").mkdir(parents=True)
    (cache / "postgresql-17/bin/postgres").write_text("half written")

    lines = []
    with ThreadPoolExecutor() as pool:
        found = set(pool.map(lambda _: find_binaries(report=lines.append), range(2)))
    with embedded_database(tmp_path / "data", report=lines.append) as url:
        assert sql(url, "SHOW server_version").startswith("17.")

    assert found == {cache / "postgresql-17/bin"}
    assert sum(line.startswith("Fetching PostgreSQL 17") for line in lines) == 1
    assert any("MB" in line for line in lines)
    assert sorted(os.listdir(cache)) == ["postgresql-17", "postgresql-17.lock"]


def test_being_offline_is_one_clear_line(cache, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{dead_proxy.getsockname()[1]}")

        with pytest.raises(EmbeddedError, match=r"^Could not fetch .*set SABACC_DATABASE_URL\.$"):
            find_binaries()
    assert not (cache / "postgresql-17/.complete").exists()


def test_a_cache_that_cannot_be_made_is_one_clear_line(cache):
    cache.touch()

    with pytest.raises(EmbeddedError, match="Set XDG_CACHE_HOME"):
        find_binaries()
