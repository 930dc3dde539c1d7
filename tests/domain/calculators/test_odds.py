"""The odds that a view gives are those of posting what it shows."""

import random

import msgspec
import pytest

from sabacc.calculators.odds import OddsRequest, odds, odds_in
from sabacc.calculators.verdicts import verdict
from sabacc.events.base import evolve
from sabacc.model.state import BLANK
from sabacc.play.betting import Check
from sabacc.play.command import Stand
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.phases import Protect
from sabacc.rulesets.coruscant.phases import Improve, Select
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PlayToken
from sabacc.rulesets.spike.plays import Gain
from sabacc.views import view
from tests.support.tables import kessel
from tests.support.tables.plays import holding, stay_until
from tests.support.tables.random_play import play_hands, random_table
from tests.support.tables.spike import coruscant, spike
from tests.support.tables.table import GAME, Table


def posted(ruleset, hand, seen=(), **terms):
    request = OddsRequest(ruleset=ruleset, hand=hand, seen=seen)
    return odds(request, RULESETS[ruleset].odds.terms(**terms))


def test_a_classic_view_counts_its_own_field_and_the_face_up_cards_of_rivals():
    table = holding(["idiot", "coins:2"], ["coins:3", "star"], ruleset="mobile")
    stay_until(table, "drawing").play(Protect("coins:3"), Protect("idiot"))

    assert odds_in(table.view(0)) == posted("mobile", ["coins:2"], ["coins:3"], field=["idiot"])


def test_a_spike_view_counts_every_discard():
    table = spike(["circle:1", "circle:2"], ["circle:3", "circle:4"], then=["sylop"])
    table.play(Gain("circle:3"))

    assert odds_in(table.view(0)) == posted(
        "corellian-spike", ["circle:1", "circle:2"], ["sylop"], top_discard="circle:3"
    )


def test_a_kessel_view_counts_the_discards_and_the_tokens_in_force():
    table = kessel.dealt("1/2", "3/4", tokens="prime-sabacc", then=["5/6", "S/S"], dice=[2, 3])
    table.play(PlayToken("prime-sabacc"), PickDie(2), DrawFromPile("sand_draw"))
    assert odds_in(table.view(1)) is None

    table.play(DiscardOne("sand:3"))
    terms = {"tokens": ["prime-sabacc:2"], "sand_discard": 3, "blood_discard": 6}
    assert odds_in(table.view(0)) == posted("kessel", [1, 2], ["sand:5"], **terms)


def test_a_coruscant_view_follows_its_selection_through_the_hand():
    hand = ["circle:1", "circle:2", "circle:3", "circle:4", "circle:5"]
    new = ["square:1", "square:2", "square:3", "square:4"]
    table = coruscant([-1, -2, -3, -4, -5], hand, then=new, target=10)
    at_first = posted("coruscant-shift", hand, target=10)
    assert odds_in(table.view(1)) == at_first

    table.play(Select(("circle:2",)))
    assert odds_in(table.view(1)).choices == [at_first.choices[1]]

    table.play(table.legal()[0], *[Check()] * 4)
    terms = {"target": 10, "selection": ["circle:2"]}
    assert odds_in(table.view(1)) == posted("coruscant-shift", new, **terms)
    assert odds_in(table.play(Improve(())).view(1)) is None


def test_without_cards_there_are_no_odds():
    table = spike([1, 2], [3, 4], [5, 6]).play({"type": "junk"}, Stand())

    assert [odds_in(table.view(viewer)) for viewer in (1, None, "host")] == [None] * 3
    assert odds_in(Table(seats=[{}, {}]).view(0)) is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_step_of_a_hand_gives_whole_odds_or_none(ruleset, sized):
    rng, given = random.Random(ruleset), 0
    for _ in range(sized(1, 30)):
        table, state = play_hands(random_table(ruleset, rng), rng, 1), BLANK
        for event in table.events[: sized(80, None)]:
            state = evolve(state, event)
            answer = odds_in(view(GAME, state, getattr(event, "seat", 0), at_rest=False))
            for choice in answer.choices if answer else ():
                given += 1
                assert sum(result.probability for result in choice.results) == pytest.approx(1)
    assert given


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_verdict_takes_every_term_that_is_offered(ruleset):
    rules = RULESETS[ruleset]
    offered = {
        name: [[choice] if term["type"] == "list" else choice for choice in term["choices"]]
        for name, term in rules.settlement.term_choices.items()
    }
    assert tuple(offered) == rules.settlement.terms.__struct_fields__

    firsts = {name: choices[0] for name, choices in offered.items()}
    for name, choices in offered.items():
        for choice in choices:
            terms = msgspec.convert({**firsts, name: choice}, rules.settlement.terms)
            assert verdict(rules, {}, [[1, 2]], terms).winners == [0]
