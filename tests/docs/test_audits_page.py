"""The page on audits and disputes."""

from sabacc_api.limits.requests import LARGEST_UPLOAD
from sabacc_api.service.audits import LONGEST_UPLOADED_EVENT
from tests.support.server import ROOT
from tests.support.shell_examples import run_examples


def test_its_dispute_is_settled_as_shown(server):
    run_examples("docs/audits.md", server)


def test_the_stated_limits_on_an_upload_are_the_real_ones():
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8")

    assert f"; {LARGEST_UPLOAD >> 20} MB" in page
    assert f"{LONGEST_UPLOADED_EVENT:,} characters" in page
