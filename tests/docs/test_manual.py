"""The manual's examples run, its links lead somewhere, and its lists agree with the code."""

import dataclasses
import re
from types import SimpleNamespace

import pytest

from sabacc.rulesets.presets import PRESETS
from sabacc_api.http.request_limits import LARGEST_UPLOAD
from sabacc_api.pool_jobs import UPLOADED_EVENT
from sabacc_api.settings import Settings
from sabacc_api.telemetry import metrics
from tests.support.crowds.club import club
from tests.support.docs.shell_examples import examples_in, run_examples
from tests.support.servers.server import ROOT, environment

DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]
OPERATING = ROOT / "docs/operating.md"
BACKUPS = ROOT / "docs/backups.md"
SOURCES = (".py", ".js", ".html")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != BACKUPS and examples_in(page.read_text())],
    ids=lambda page: page.name,
)
def test_the_examples_print_what_is_shown(server, new_host, page):
    """Each page has a host of its own, so that another page's bots add nothing to its feed."""
    run_examples(page, SimpleNamespace(env=server.env, url=server.url, key=new_host().key))


def test_the_way_to_back_up_and_restore_works(new_database):
    with club(url := new_database()) as playing:
        playing.fill()
    env = environment(url, EMPTY_DATABASE=new_database())

    run_examples(BACKUPS, SimpleNamespace(env=env, url="", key=""))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    contents = (ROOT / "README.md").read_text().partition("## Documentation")[2]

    assert [page for page in DOCS if f"({page.relative_to(ROOT)})" not in contents] == []


def test_every_page_that_the_code_names_exists():
    folders = [ROOT / folder for folder in ("api", "domain", "docs/examples")]
    files = [path for at in folders for path in at.rglob("*") if path.suffix in SOURCES]
    named = {page for path in files for page in re.findall(r"docs/[\w/-]+\.md", path.read_text())}

    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_setting_is_listed_with_its_default():
    source = "".join(path.read_text() for path in (ROOT / "api").rglob("*.py"))
    listed = dict(re.findall(r"^\| `(SABACC_\w+)` \| (.*?) \|", OPERATING.read_text(), re.M))

    assert set(listed) == set(re.findall(r"SABACC_\w+", source))
    for field in dataclasses.fields(Settings):
        worked_out = field.name == "needs_given_secret"  # from the URL and the secret
        if field.default is not dataclasses.MISSING and not worked_out:
            assert listed[f"SABACC_{field.name.upper()}"] == str(
                "none" if field.default == () else field.default
            )


def test_the_metrics_to_watch_exist():
    named = set(re.findall(r"`(sabacc_\w+?)(?:_total)?`", OPERATING.read_text()))
    kept = [metric for metric in vars(metrics).values() if hasattr(metric, "_documentation")]

    assert named
    assert named <= {metric.describe()[0].name for metric in kept}


def test_the_stated_limits_on_an_upload_are_the_real_ones():
    page = OPERATING.read_text()

    assert f" {LARGEST_UPLOAD >> 20} MB" in page
    assert f"{UPLOADED_EVENT.length:,} bytes" in page


def test_every_preset_is_listed_with_its_rule_set():
    page = (ROOT / "docs/clubs.md").read_text()

    listed = dict(re.findall(r"^\| `([\w-]+)` \| `([\w-]+)` \|", page, re.MULTILINE))

    assert listed == {preset.id: preset.ruleset for preset in PRESETS.values()}
