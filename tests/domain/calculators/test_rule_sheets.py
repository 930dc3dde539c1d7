"""A table's own rule sheet."""

import itertools
import random

import pytest

import sabacc
from sabacc.calculators.rule_sheets import LINE_WIDTH, as_text, rule_sheet, sheet_of_game
from sabacc.model.options import Choice, Fine, Flag
from sabacc.model.table import Level
from sabacc.rulesets import RULESETS
from sabacc.rulesets.house.named_hands.tie_order import CRITERIA
from sabacc.rulesets.presets import PRESETS
from tests.support.tables.random_play import random_options
from tests.support.tables.table import Table

SHARES = [{"percent": n, "of": "hand_pot"} for n in (10, 100)]
# A table at which every option has an effect, as far as a rule set has these.
BUSY_TABLE = {
    "big_blind": 12,
    "small_blind": 6,
    "min_bet": 6,
    "sabacc_ante": 3,
    "hand_ante": 2,
    "betting": True,
    "opening": ["deal", "betting"],
    "max_rounds": 5,
    "call_from_round": 2,
    "tie_break": "one_card",
}
# For the options whose kind does not list their values.
VALUES = {
    "big_blind": [12, 24],
    "min_bet": [1, 2],
    "bet_step": [1, 2, 3],
    "field_size": [None, 0, 1, 2],
    "max_hand_size": [5, 8, 76],
    "call_from_round": [None, 1, 2],
    "max_raises": [None, 0, 1, 2],
    "max_bet": [None, 20, 30, *SHARES],
    "fold_fee": [None, *({"chips": n, "to": "hand_pot"} for n in (1, 2))],
    "opening": [["deal", "betting"], ["betting", "deal"], ["deal", "betting", "shift"]],
    "round": [["drawing"], ["drawing", "shift"], ["shift", "drawing"]],
    "after_call": [[], ["finish_drawing"], ["last_trade"], ["betting", "shift"], ["shift"]],
    "plays": [{"trade": 0}, {"trade": 1}, {"trade": [1, 2]}, {"trade": 0, "junk": 0}],
    "ranking": [None, [], [{"name": "low", "values": [[2, 3]]}]],
    "tie_order": [[], *([name] for name in CRITERIA if name != "suit" and "key" not in name)],
}


def sheet_of(ruleset, **options):
    return rule_sheet(RULESETS[ruleset], options)


def words(ruleset, **options):
    return " ".join(as_text(sheet_of(ruleset, **options)).split())


def values_to_try(option):
    match option:
        case Flag():
            return [False, True]
        case Choice():
            return option.choices
        case Fine():
            return [0, 1, 2, *SHARES, {"percent": 10, "of": "sabacc_pot"}]
    return VALUES.get(option.name, [1, 2, 3])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_value_of_every_option_gives_a_sheet_of_its_own(ruleset):
    rules = RULESETS[ruleset]
    names = {option.name for option in rules.options}
    table = {name: value for name, value in BUSY_TABLE.items() if name in names}
    if "double_spike" in names:
        table |= {"opening": ["deal", "deal_up"], "tie_break": "dice"}
    for option in rules.options:
        values = values_to_try(option)
        if option.name == "all_in" and "sabacc_ante" not in names:
            values = values[1:]  # with no such ante to skip, `antes_too` is `always`
        sheets = {tuple(rule_sheet(rules, table | {option.name: v}).sections) for v in values}

        assert len(sheets) == len(values), option.name


@pytest.mark.parametrize(
    ("ruleset", "options", "absent"),
    [
        ("corellian-spike", {}, ["chip", "pot", "Betting", "face-up", "Peek", "Prime"]),
        ("corellian-spike", {"round": ["drawing"], "double_spike": True}, ["hift", "dice"]),
        ("black-spire", {"sabacc_ante": 0, "plays": {"draw": 0}}, ["sabacc pot", "Swap", "Junk"]),
        ("black-spire", {"ranking": ["one_pair", "squadron"]}, ["Squadron", "Fleet"]),
        ("black-spire", {"all_in": "never", "max_raises": 0}, ["All in", "Raise"]),
        ("celebration", {}, ["Calling", "Fines", "blind", "one more card"]),
        ("standard", {"field_size": 0, "call_from_round": 4}, ["rotect", "Calling"]),
        ("mobile", {}, ["Array", "Sabacc ante"]),
        ("coruscant-shift", {"betting": False, "hand_ante": 0}, ["chip", "pot", "Bet", "Pure"]),
        ("kessel", {"tokens_per_player": 0}, ["token"]),
    ],
)
def test_a_sheet_leaves_out_what_does_not_apply(ruleset, options, absent):
    text = words(ruleset, **options)

    assert [word for word in absent if word in text] == []


def test_prices_are_given_by_round_as_far_as_a_hand_lasts():
    text = words("black-spire", plays={"draw": [1, 1, 2, 3, 9], "swap": 0}, max_rounds=4)

    assert "1 chip in rounds 1 to 2, 2 chips in round 3 and 3 chips from round 4 on." in text


def test_levels_list_the_options_that_follow_too():
    sheet = rule_sheet(RULESETS["mobile"], {}, [Level(from_hand=11, options={"big_blind": 40})])

    [level] = sheet.sections[-1].items
    assert (level.name, level.text) == ("From hand 11", "Big blind 40; small blind 20; min bet 40.")


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_presets_examples_are_the_hands_that_it_lists_best_first(preset):
    sheet = rule_sheet(RULESETS[preset.ruleset], preset.options)
    [hands] = [part.items for part in sheet.sections if part.id == "hands"]

    assert (sheet.preset, sheet.title) == (preset.id, preset.name)
    ranks = [RULESETS[preset.ruleset].rank(hand.example, sheet.options) for hand in hands]
    assert [rank.key for rank in ranks] == sorted((rank.key for rank in ranks), reverse=True)
    assert len({rank.name for rank in ranks}) == len(hands)
    assert [item.text for item in sheet.sections[-1].items] == list(preset.differences)


def test_kessels_examples_are_in_order():
    [hands] = [part.items for part in sheet_of("kessel").sections if part.id == "hands"]

    for better, worse in itertools.pairwise(hands):
        assert sabacc.verdict([better.example, worse.example], ruleset="kessel").winners == [0]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_options_give_a_tidy_page_and_the_same_sheet_when_posted_back(ruleset, sized):
    rules, rng = RULESETS[ruleset], random.Random(ruleset)
    for _ in range(sized(8, 500)):
        sheet = rule_sheet(rules, random_options(rules, rng))
        text = as_text(sheet)

        assert rule_sheet(rules, sheet.options) == sheet
        assert max(map(len, text.splitlines())) <= LINE_WIDTH
        assert not [mark for mark in ("None", "..", " ,", " .") if mark in text]


@pytest.mark.parametrize("version", [1, 2])
def test_a_games_sheet_states_only_the_rules_of_its_version(version):
    options = {"max_bet": {"percent": 100, "of": "hand_pot"}, "game_ends": "one_left"}
    table = Table(rules_version=version, seats=[{}, {}], options=options).state.table

    text = " ".join(as_text(sheet_of_game(table, False, version)).split())

    assert ("Missed blind" in text, "Short blind" in text) == (version == 2,) * 2
    assert ("lasted, then by the chips that they had left" in text) == (version == 2)
    assert ("lasted, and then by the chips with which they began" in text) == (version == 1)
