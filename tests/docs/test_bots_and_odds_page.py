import re
from pathlib import Path

import msgspec

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.rulesets import RULESETS
from tests.support.shell_examples import run_examples

PAGE = (Path(__file__).parents[2] / "docs" / "bots-and-odds.md").read_text(encoding="utf-8")


def test_the_example_gives_the_chance_that_the_page_states():
    [body] = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    request = msgspec.json.decode(body, type=OddsRequest)

    reply = odds(request, RULESETS[request.ruleset].odds.terms())

    [draw] = [choice for choice in reply.choices if choice.play == {"type": "draw"}]
    [array] = [result for result in draw.results if result.name == "idiots_array"]
    assert f"the chance `{array.fraction}`" in PAGE


def test_its_hand_is_studied_as_shown(server):
    run_examples("docs/bots-and-odds.md", server)
