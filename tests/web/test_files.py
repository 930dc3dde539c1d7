"""How the page's files are served. This needs no browser."""

import json
from pathlib import Path

import pytest

from sabacc_api.web.routes import FOLDER

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def test_every_file_is_served_as_it_is_with_its_type(api):
    files = [file for file in FOLDER.rglob("*.*") if file.suffix not in (".html", ".py", ".pyc")]

    assert FOLDER / "main.js" in files
    for file in files:
        reply = api.get(f"/web/{file.relative_to(FOLDER)}")
        assert reply.headers.get_content_type() == TYPES[file.suffix]
        assert reply.raw == file.read_bytes()


def test_the_policy_allows_nothing_inline_or_from_elsewhere(api):
    policy = api.get("/").headers["Content-Security-Policy"]
    sources = dict(directive.split(" ", 1) for directive in policy.split("; "))

    assert sources.pop("require-trusted-types-for") == "'script'"
    assert sources["default-src"] == sources["frame-ancestors"] == sources["base-uri"] == "'none'"
    assert set(sources.values()) == {"'none'", "'self'"}


def test_an_unchanged_file_is_not_sent_again(api):
    known = {"If-None-Match": api.get("/web/main.js").headers["ETag"]}

    assert api.get("/web/main.js", headers=known).status == 304
    assert api.get("/web/client/api.js", headers=known).status == 200


@pytest.mark.parametrize(
    "name", ["missing.js", "client", "routes.py", "../app.py", "%2e%2e/app.py", "a%00.js"]
)
def test_nothing_else_is_served(api, name):
    assert api.get(f"/web/{name}").problem == (404, "not_found")


def test_every_script_that_the_linter_reads_has_its_types_checked():
    config = json.loads((Path(__file__).parents[2] / ".make/js/biome.json").read_text())
    older = {pattern.removeprefix("!**/web/") for pattern in config["files"]["includes"][2:]}
    scripts = {str(file.relative_to(FOLDER)): file.read_text() for file in FOLDER.rglob("*.js")}

    assert older < scripts.keys()
    assert [n for n in scripts.keys() - older if not scripts[n].startswith("// @ts-check\n")] == []
