import re
from urllib.parse import urljoin

import pytest

from tests.support.servers.server import ROOT


def test_the_description_is_served_as_it_is_on_disk(api):
    reply = api.get("/openapi.yaml")

    assert reply.raw == (ROOT / "openapi.yaml").read_bytes()
    assert api.get("/openapi.yaml", None, {"If-None-Match": reply.headers["ETag"]}).status == 304


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_reference_may_load_only_our_own_files_and_they_are_there(api, path):
    page = api.get(path)

    files = re.findall(r'(?:src|href)="(?!data:)(.+?)"', page.text)
    assert len(files) == 4
    assert [api.get(urljoin(path, file)).status for file in files] == [200] * 4
    policy = page.headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'unsafe-inline'", "data:"}


def test_no_other_file_is_served(api):
    for name in ("index.html", "../__init__.py", "%2e%2e/__init__.py"):
        assert api.get(f"/docs/{name}").problem == (404, "not_found")
