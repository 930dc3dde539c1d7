"""The README and the pages on running tables and servers."""

import dataclasses
import json
import re

import pytest

from sabacc_api.settings import Settings
from sabacc_api.telemetry import metrics
from tests.support.server import ROOT
from tests.support.shell_examples import run_examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
OPERATING = (ROOT / "docs/operating.md").read_text()


@pytest.mark.parametrize("page", ["README.md", "docs/live-tables.md", "docs/many-tables.md"])
def test_the_examples_print_what_is_shown(server, page):
    assert all(run_examples(page, server))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    listed = PAGES[0].read_text()

    assert [page for page in PAGES[1:] if str(page.relative_to(ROOT)) not in listed] == []


def test_every_setting_is_listed_with_its_default():
    source = "".join(path.read_text() for path in (ROOT / "api").rglob("*.py"))
    listed = dict(re.findall(r"^\| `(SABACC_\w+)` \| (.*?) \|", OPERATING, re.MULTILINE))

    assert set(listed) == set(re.findall(r"SABACC_\w+", source))
    for field in dataclasses.fields(Settings):
        if field.default is not dataclasses.MISSING:
            assert listed[f"SABACC_{field.name.upper()}"] == str(
                "none" if field.default == () else field.default
            )


def test_every_metric_is_listed():
    kept = [metric for metric in vars(metrics).values() if hasattr(metric, "_documentation")]

    assert kept
    for metric in kept:
        assert f"| `{metric.describe()[0].name}" in OPERATING


def test_the_log_line_is_as_shown(api, server):
    shown = json.loads(OPERATING.rpartition("```json")[2].strip("`\n"))
    request = api.create().act(0, "deal").headers["X-Request-Id"]

    [line] = [json.loads(line) for line in server.log().splitlines() if request in line]
    assert (list(line), line["route"]) == (list(shown), shown["route"])
