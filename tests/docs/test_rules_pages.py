import re
from collections import Counter

import pytest

from sabacc.rulesets import RULESETS
from tests.support.docs.rules_pages import BLOCK, EVERY_RULE, PAGES, filled

TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_says_what_the_api_serves(page):
    text = page.read_text(encoding="utf-8")

    assert text == filled(text), "Stale: run python -m tests.support.docs.rules_pages"


def test_each_rule_is_stated_on_one_page():
    stated = re.findall(r"^- \*\*([A-Z]+-\d+)\*\*", TEXT, re.MULTILINE)

    assert Counter(stated) == Counter(EVERY_RULE.keys())


def test_no_rule_has_a_paragraph_too_long_to_read():
    longest = {
        rule: max(len(line.split()) for line in text.splitlines())
        for rule, text in EVERY_RULE.items()
    }

    assert {rule: words for rule, words in longest.items() if words > 85} == {}


def test_each_rule_set_has_its_options_on_a_page():
    blocks = [b[3].partition(" unlike ")[0] for b in BLOCK.finditer(TEXT) if b[2] == "options"]

    assert set(" ".join(blocks).split()) == set(RULESETS)


def test_every_rule_that_a_page_cites_exists():
    prose = re.sub("<!--.*?-->", "", TEXT)

    assert set(re.findall(r"\b[A-Z]{3}-\d{1,2}\b", prose)) <= set(EVERY_RULE)
