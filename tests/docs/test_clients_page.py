import itertools
import re

from sabacc_api.problems import STATUS
from tests.support.server import ROOT
from tests.support.shell_examples import run_examples


def test_the_examples_run(server):
    run_examples("docs/clients.md", server)


def test_every_error_is_listed_under_its_status():
    page = (ROOT / "docs/clients.md").read_text()

    listed = {}
    for statuses, codes in re.findall(r"^\| (\d{3}(?:, \d{3})*) \| (.+?) \|", page, re.MULTILINE):
        numbers = [int(status) for status in statuses.split(", ")]
        listed |= dict(zip(re.findall(r"\w+", codes), itertools.cycle(numbers)))

    assert listed == STATUS
