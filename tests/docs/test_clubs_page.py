import re

from sabacc.rulesets.presets import PRESETS
from tests.support.server import ROOT
from tests.support.shell_examples import run_examples


def test_the_examples_print_what_is_shown(server):
    assert all(run_examples("docs/clubs.md", server))


def test_every_preset_is_listed_with_its_rule_set():
    page = (ROOT / "docs/clubs.md").read_text()

    listed = dict(re.findall(r"^\| `([\w-]+)` \| `([\w-]+)` \|", page, re.MULTILINE))

    assert listed == {preset.id: preset.ruleset for preset in PRESETS.values()}
