"""What a user gets who installs the package, and not the checkout. It needs a package index."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urljoin, urlsplit

import pytest
import yaml

from tests.support.clients.client import Client
from tests.support.docs.python_examples import python_examples
from tests.support.servers.server import ROOT, environment

pytestmark = pytest.mark.thorough


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git"])
def sabacc(request, tmp_path):
    """The command in a clean environment, with the newest dependencies that pip finds."""
    if request.param == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        [source] = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is not a git checkout.")
    venv = tmp_path / "a clean environment"
    run(sys.executable, "-m", "venv", venv)
    run(
        venv / "bin" / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        source,
        cwd=tmp_path,
    )
    # The user's own packages may well have the names of this project's source folders.
    [installed] = venv.glob("lib/*/site-packages")
    for folder in (installed / "api", installed / "domain", tmp_path / "api"):
        folder.mkdir()
        (folder / "__init__.py").write_text("raise SystemExit('the wrong package')")
    return venv / "bin" / "sabacc"


def test_an_installed_package_is_whole(sabacc, tmp_path):
    env = environment(SABACC_DATA_DIR=tmp_path / "data")
    del env["PYTHONPATH"]
    elsewhere = {"env": env, "cwd": tmp_path}

    assert re.search(r"version \d", run(sabacc, "--version", **elsewhere))
    shown = run(sabacc, "demo", **elsewhere).lower()
    assert shown.index("verified") < shown.rindex("failed")

    program, printed = python_examples("docs/library.md")
    assert run(sabacc.with_name("python"), "-c", program, **elsewhere) == printed
    assert "200 hands" in run(sabacc, "simulate", "--hands", "200", **elsewhere)
    assert list(sabacc.parents[1].glob("lib/*/site-packages/sabacc/py.typed"))

    serve = [sabacc, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **elsewhere) as server:
        try:
            banner = os.read(server.stdout.fileno(), 65536).decode()
            url, key = re.search(r"served at (\S+).*KEY=(\S+)", banner, re.DOTALL).groups()
            with Client(url, key) as client:
                assert client.create().act("host", "deal").ok()["game"]["hand"] == 1
                assert "/v1/games" in yaml.safe_load(client.get("/openapi.yaml").text)["paths"]
                assert "/docs/swagger-ui-bundle.js" in fetched_with_its_assets(client, "/docs")
                assert len(fetched_with_its_assets(client, "/")) > 3
        finally:
            server.terminate()
    assert server.returncode == 0

    assert "Saved 1 game" in run(sabacc, "backup", "saved", **elsewhere)
    assert "Restored 1 game" in run(sabacc, "restore", "saved", "--data-dir", "new", **elsewhere)


def fetched_with_its_assets(client, page):
    """Follows a page's scripts, styles and images, and each module's imports."""
    named = re.compile(
        r'<(?:script|link|img)\b[^>]*\b(?:src|href)="(?!data:)([^"]+)"'
        r'|^(?:import|export|\})[^\n"]*"(\.[^"]+\.js)"',
        re.MULTILINE,
    )
    waiting, fetched = [page], set()
    while waiting:
        if (path := waiting.pop()) not in fetched:
            assert not urlsplit(path).netloc, f"{page} loads {path} from elsewhere."
            reply = client.get(path)
            assert reply.status == 200, path
            fetched.add(path)
            if path == page or path.endswith(".js"):
                waiting += [urljoin(path, a or b) for a, b in named.findall(reply.text)]
    return fetched
