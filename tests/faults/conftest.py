import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from tests.support.servers import log_files
from tests.support.servers.embedded import sql

LOGS, FAILED = pytest.StashKey[Path](), pytest.StashKey[bool]()


@pytest.fixture
def report(request, capsys, sized):
    """Shows a full run's counts."""

    def show(counts):
        if sized(False, True):
            with capsys.disabled():
                figures = ", ".join(f"{count:,} {name}" for name, count in counts.items())
                print(f"\n{request.node.name}: {figures}")

    return show


@pytest.fixture(autouse=True)
def _logs_in_a_folder(request):
    folder = Path(tempfile.mkdtemp(prefix=f"sabacc-logs-{request.node.originalname}-"))
    request.node.stash[LOGS] = folder
    log_files.folders.append(folder)
    yield
    log_files.folders.remove(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A test that fails keeps its logs, and its report says where."""
    report = yield
    if folder := item.stash.get(LOGS, None):
        if report.failed:
            item.stash[FAILED] = True
            _copy_log_of_shared_database(item, folder)
            report.sections.append(("Logs", f"The servers' and databases' logs are in {folder}"))
        elif report.when == "teardown" and FAILED not in item.stash:
            shutil.rmtree(folder)
    return report


def _copy_log_of_shared_database(item, folder):
    if url := (item.funcargs or {}).get("postgres_url"):
        with suppress(OSError, psycopg.Error):  # only an embedded one has its log there
            data = Path(sql(url, "SHOW data_directory"))
            shutil.copy(data.parent / "server.log", folder / "shared-postgres.log")
