"""What the options for steps and plays accept, and how they say no."""

import json
import random

import pytest

from sabacc.model.options import UnknownOption
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from sabacc.rulesets.played_in_rounds import PlayedInRounds
from tests.support.tables.random_play import random_options
from tests.support.tables.table import Table

IN_ROUNDS = [name for name, rules in RULESETS.items() if isinstance(rules, PlayedInRounds)]
CLASSIC, SPIKE = "standard", "black-spire"


@pytest.mark.parametrize(
    ("ruleset", "options", "field", "cause"),
    [
        (CLASSIC, {"opening": "deal"}, "opening", "a list of at most 6"),
        (CLASSIC, {"round": ["drawing", *["shift"] * 6]}, "round", "a list of at most 6"),
        (CLASSIC, {"opening": ["deal", ["betting"]]}, "opening.1", "Must be one of deal, "),
        (CLASSIC, {"opening": ["betting"]}, "opening", "Must have a 'deal'"),
        (CLASSIC, {"opening": ["deal", "betting", "deal"]}, "opening.2", "only once"),
        (CLASSIC, {"opening": ["betting", "shift", "deal"]}, "opening.1", "must come after 'deal'"),
        (SPIKE, {"opening": ["deal", *["deal_up"] * 4]}, "opening.4", "only 3 times"),
        (SPIKE, {"round": []}, "round", "Must have a 'drawing'"),
        (SPIKE, {"round": ["drawing", "drawing"]}, "round.1", "only once"),
        (SPIKE, {"max_rounds": 101}, "max_rounds", "from 1 to 100"),
        (CLASSIC, {"call_from_round": 0}, "call_from_round", "from 1 to 100, or null"),
        (CLASSIC, {"opening": ["deal"]}, "big_blind", "before the first 'drawing'"),
        ("mobile", {"round": ["calling", "betting", "drawing"]}, "big_blind", "first 'calling'"),
        (CLASSIC, {"after_call": ["shift", "shift"]}, "after_call.1", "only once"),
        (CLASSIC, {"after_call": ["shift", "finish_drawing"]}, "after_call.1", "must come first"),
        ("hyperspace", {"round": ["drawing", "calling"]}, "after_call.0", "a 'calling' step"),
        ("mobile", {"plays": {"draw": 0}}, "after_call.0", "needs 'trade' among the plays"),
        (SPIKE, {"plays": ["draw"]}, "plays", "its price"),
        (SPIKE, {"plays": {"draw": True}}, "plays.draw", "whole number"),
        (SPIKE, {"plays": {"draw": [1, -1]}}, "plays.draw.1", "whole number"),
        (SPIKE, {"plays": {"draw": []}}, "plays.draw", "1 to 100 rounds"),
        (SPIKE, {"plays": {"draw": [1] * 101}}, "plays.draw", "1 to 100 rounds"),
        (SPIKE, {"plays": {"draw": 1, "Draw": 2}}, "plays.draw", "listed twice"),
        (SPIKE, {"plays": {"junk": [0, 1]}}, "plays.junk.1", "free to junk"),
        (CLASSIC, {"plays": {"stand": 1}}, "plays.stand", "free to stand"),
        (
            SPIKE,
            {"plays": {"draw_or_return": 0, "draw_must_discard": 0}},
            "plays.draw_must_discard",
            "both 'draw_or_return' and 'draw_must_discard'",
        ),
    ],
)
def test_a_refusal_names_the_entry_and_the_cause(ruleset, options, field, cause):
    with pytest.raises(Invalid, match=cause) as refused:
        RULESETS[ruleset].pin(options)

    assert (type(refused.value), refused.value.field) == (Invalid, f"options.{field}")


@pytest.mark.parametrize(
    ("ruleset", "options", "field", "cause"),
    [
        (CLASSIC, {"round": ["drawing", "shfit"]}, "round.1", "Did you mean 'shift'"),
        (CLASSIC, {"opening": ["deal", "deal_up"]}, "opening.1", "Unknown step 'deal_up'"),
        (SPIKE, {"round": ["drawing", "calling"]}, "round.1", "Unknown step 'calling'"),
        (CLASSIC, {"plays": {"swap": 0}}, "plays.swap", "Unknown play 'swap'"),
        (SPIKE, {"after_call": []}, "after_call", "Unknown option"),
    ],
)
def test_an_unknown_name_may_be_one_of_a_later_release(ruleset, options, field, cause):
    with pytest.raises(UnknownOption, match=cause) as refused:
        RULESETS[ruleset].pin(options)

    assert refused.value.field == f"options.{field}"


@pytest.mark.parametrize("ruleset", IN_ROUNDS)
def test_pinned_options_are_plain_json_and_give_the_same_game_when_posted_back(ruleset):
    rules, rng = RULESETS[ruleset], random.Random(ruleset)
    for _ in range(30):
        pinned = rules.pin(random_options(rules, rng))
        as_served = json.loads(json.dumps(pinned))

        assert as_served == pinned == rules.pin(as_served)


def test_a_game_shares_no_list_with_the_defaults_or_with_its_creator():
    rules, steps = RULESETS[SPIKE], ["deal"]

    rules.pin({"opening": steps})["opening"].append("shift")
    rules.pin({})["opening"].append("shift")

    assert steps == rules.pin({})["opening"] == ["deal"]


@pytest.mark.parametrize("ruleset", IN_ROUNDS)
def test_max_rounds_is_recorded_at_its_default_only_where_it_was_released(ruleset):
    [created, *_] = Table(ruleset=ruleset, seats=[{}, {}]).entries

    recorded = created["data"]["table"]["settings"]["options"]
    assert ("max_rounds" in recorded) == (ruleset in ("hyperspace", "mobile"))
