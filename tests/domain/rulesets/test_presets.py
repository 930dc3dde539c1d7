"""The published sheets, through the library."""

import json
from pathlib import Path

import pytest

import sabacc
from sabacc.rulesets.presets import PRESETS

VERDICTS = Path(__file__).with_name("published_verdicts.jsonl").read_text("utf-8").splitlines()
SEATS = ["North", "South"]


@pytest.mark.parametrize("case", [*map(json.loads, VERDICTS)], ids=lambda case: case["preset"])
def test_a_preset_gives_the_verdict_that_its_source_does(case):
    """The cases are model-labelled."""
    assert sabacc.verdict(case["hands"], preset=case["preset"]).winners == case["winners"]


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_game_records_the_options_and_not_the_preset(preset):
    named = sabacc.Game(preset=preset.id, seats=SEATS, seed=1)
    spelled_out = sabacc.Game(preset.ruleset, options=preset.options, seats=SEATS, seed=1)

    assert named.export() == spelled_out.export()


def test_options_go_on_top_and_leave_the_preset_as_it_was():
    changed = sabacc.Game(preset="Yarith Bespin", options={"hand_ante": 7}, seats=SEATS).view()

    assert (changed.options["hand_ante"], changed.options["sabacc_ante"]) == (7, 1)
    assert sabacc.Game(preset="yarith-bespin", seats=SEATS).view().options["hand_ante"] == 2


def test_odds_and_settlements_take_a_preset():
    seats = [{"cards": cards, "stake": 5, "stack": 0} for cards in ([4, -4], [0, 2, 3])]
    choices = sabacc.odds([4, -3], preset="yarith-bespin").choices

    assert {choice.play["type"] for choice in choices} == {"stand", "peek"}
    assert list(sabacc.settle(seats, preset="yarith-bespin").winners) == [1]
