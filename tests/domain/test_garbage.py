"""Rankings and what is counted with them are freed at once, not by a rare full collection."""

import gc

import pytest

from sabacc.bots import choose
from sabacc.calculators.odds import odds_in
from sabacc.calculators.rule_sheets import rule_sheet
from sabacc.model.chance import Stream
from sabacc.rulesets import RULESETS
from sabacc.rulesets.house.named_hands.compiled import MOST_CACHED
from tests.support.tables.plays import stay_until
from tests.support.tables.table import dealt


@pytest.fixture
def no_collections():
    gc.collect()
    gc.disable()
    yield
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


@pytest.mark.parametrize("ruleset", ["standard", "black-spire"])
def test_a_rule_sets_work_leaves_no_cycle(ruleset, no_collections):
    def ranking(number):
        return {"ranking": [{"name": f"hand_{number}", "values": [[1, 2]], "extras": True}]}

    rules = RULESETS[ruleset]
    for number in range(MOST_CACHED + 2):  # so that the caches let some go
        rule_sheet(rules, ranking(number))
    table = stay_until(dealt(ruleset, **ranking(0)), "drawing")
    view = table.view(table.state.turn)
    assert odds_in(view)
    choose(view, "hard", Stream(b"", "bot"))

    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()

    kinds = {type(each) for each in gc.garbage}
    assert not [kind for kind in kinds if kind.__module__.startswith("sabacc.rulesets")]
