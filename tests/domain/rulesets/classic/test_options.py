import pytest

from sabacc.rulesets import RULESETS

TENTH = {"percent": 10, "of": "hand_pot"}
ORDER = ("standard", "celebration", "hyperspace", "mobile")
DEFAULTS = {
    "small_blind": (5, 0, 0, 5),
    "big_blind": (10, 0, 0, 10),
    "sabacc_ante": (5, 5, 10, 0),
    "hand_ante": (0, 5, 5, 0),
    "min_bet": (10, 5, 5, 10),
    "heads_up_dealer_small": (False,) * 4,
    "field_size": (None, 1, 1, 2),
    "field_face_up": (False, False, True, True),
    "shift_trigger": ("even", "six", "doubles", "six"),
    "shift_cards": ("one", "all", "all", "one"),
    "zero_bombs": (True, False, True, True),
    "sign_tie": ("negative", "positive", "negative", "negative"),
    "idiots_array": (True, True, True, False),
    "bomb_fine": (10, 0, TENTH, TENTH),
    "call_fine": (10, 0, 0, TENTH),
    "tie_break": ("sudden_demise", "dice", "sudden_demise", "one_card"),
    "all_tied_bomb": ("split", "split", "sabacc_pot", "sabacc_pot"),
    "max_rounds": (3, 1, 10, 10),
    "opening": (["deal", "betting"], ["deal", "announce"], ["deal"], ["deal"]),
    "call_from_round": (2, None, 2, 2),
    "after_call": ([], [], ["finish_drawing"], ["last_trade"]),
    "plays": (None,) * 4,
    "shift_source": ("deck",) * 4,
    "max_hand_size": (8,) * 4,
    "star_value": (-17,) * 4,
    "fairy_empress": (False,) * 4,
}


@pytest.mark.parametrize(("column", "ruleset"), list(enumerate(ORDER)))
def test_the_defaults(column, ruleset):
    expected = {name: row[column] for name, row in DEFAULTS.items()}

    assert expected.items() <= RULESETS[ruleset].pin({}).items()


@pytest.mark.parametrize(
    ("ruleset", "chosen", "following"),
    [
        (
            "standard",
            {"big_blind": 25},
            {"small_blind": 12, "sabacc_ante": 12, "min_bet": 25, "bomb_fine": 25, "call_fine": 25},
        ),
        ("standard", {"small_blind": 2}, {"sabacc_ante": 2, "big_blind": 10}),
        ("standard", {"big_blind": 0}, {"min_bet": 1}),
        ("hyperspace", {"hand_ante": 20, "big_blind": 4}, {"min_bet": 20, "small_blind": 2}),
        ("celebration", {"hand_ante": 0}, {"min_bet": 1}),
        ("mobile", {"tie_break": " Dice "}, {"tie_break": "dice"}),
    ],
)
def test_a_default_follows_the_option_that_it_names(ruleset, chosen, following):
    assert following.items() <= RULESETS[ruleset].pin(chosen).items()
