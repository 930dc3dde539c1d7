"""What null stands for in `plays` and `ranking`, so that a client can start from it."""

import json
from urllib.parse import urlencode

import pytest

from sabacc.rulesets import RULESETS

WITH_LISTS = [id for id, rules in RULESETS.items() if "ranking" in rules.pin({})]


def described(api, ruleset, **options):
    query = urlencode({"options": json.dumps(options)})
    return api.get(f"/v1/rulesets/{ruleset}?{query}").ok()["options"]


def test_the_usual_lists_follow_the_options_that_they_replace(api):
    options = described(api, "corellian-spike", gain_cost=3, swap_cost=4, prime_sabacc=True)

    assert options["plays"]["usual"] == {"draw": 3, "trade": 3, "swap": 4, "junk": 0}
    assert options["plays"]["replaces"] == ["gain_cost", "swap_cost"]
    assert "prime_sabacc" in options["ranking"]["usual"]
    assert described(api, "standard", idiots_array=False)["ranking"]["usual"] == ["pure_sabacc"]


@pytest.mark.parametrize("ruleset", WITH_LISTS)
def test_giving_the_usual_lists_keeps_the_plays_and_the_hands(api, ruleset):
    usual = {name: one["usual"] for name, one in described(api, ruleset).items() if "usual" in one}

    def listed(options):
        sheet = api.post("/v1/rules", {"ruleset": ruleset, "options": options}).ok()
        return [[item["name"] for item in part["items"]] for part in sheet["sections"]]

    assert usual.keys() == {"plays", "ranking"}
    assert listed(usual) == listed({})
