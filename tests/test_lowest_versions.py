"""The oldest dependencies that pyproject.toml allows. It needs a package index."""

import subprocess
import sys
import sysconfig
import tomllib

import pytest

from tests.support.servers.server import ROOT

pytestmark = pytest.mark.thorough

# Between them these use every dependency, on good input and on bad.
TESTS = [
    *(f"tests/api/{each}" for each in ("http", "games", "history", "rules", "accounts", "feed")),
    *(f"tests/api/{each}" for each in ("access", "audits", "disputes", "study", "health", "web")),
    "tests/api/streams/test_streams.py",
    "tests/api/db",
    "tests/api/log",
    "tests/api/cli",
    "tests/api/embedded/test_fetch.py",
    "tests/api/test_app.py",
    "tests/domain/audit/test_reader.py",
    "tests/frozen/test_frozen.py",
]


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    return done.stdout.strip()


def test_the_lowest_allowed_versions_pass(tmp_path):
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert all(">=" in dependency for dependency in allowed)
    python = tmp_path / "bin" / "python"
    run(sys.executable, "-m", "venv", tmp_path)
    run(python, "-m", "pip", "install", "--quiet", *(d.replace(">=", "==") for d in allowed))
    # The project itself and the test tools come from this environment, after the old versions.
    [packages] = tmp_path.glob("lib/*/site-packages")
    ours = sysconfig.get_path("purelib")
    (packages / "tests.pth").write_text(f"import site; site.addsitedir({ours!r})\n")
    assert str(tmp_path) in run(python, "-c", "import msgspec; print(msgspec.__file__)")

    run(python, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *TESTS)
