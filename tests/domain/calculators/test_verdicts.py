import pytest

import sabacc
from sabacc.calculators.verdicts import verdict
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS


def judged(*hands, **options):
    return verdict(RULESETS["standard"], options, hands, NoTerms())


def test_a_verdict_describes_each_hand():
    assert judged(["coins:7", "star"], [10, 13], [15, 14]).hands == [
        {"total": -10, "name": "total", "bombed": False},
        {"total": 23, "name": "pure_sabacc", "bombed": False},
        {"total": 29, "name": "bomb_out", "bombed": True},
    ]


@pytest.mark.parametrize(
    ("hands", "winners", "explanation"),
    [
        (
            [[10, 9], [10, 13]],
            [1],
            "Hand 1 with a Pure Sabacc (23) beats hand 0 with a total of 19 (CLS-4).",
        ),
        (
            [[10, 9], [1, 2], [11, 8]],
            [0, 2],
            "Hand 0 with a total of 19 and hand 2 with a total of 19 are tied, "
            "ahead of hand 1 with a total of 3 (CLS-17). "
            "Deal each tied hand one more card, and rank them again.",
        ),
        (
            [[15, 9], [2, -2]],
            [],
            "Nobody wins: hand 0 with a bomb-out (24) and hand 1 with a bomb-out (0) (CLS-7).",
        ),
        ([[10, 9]], [0], "Hand 0 with a total of 19 stands alone (CLS-5)."),
    ],
)
def test_a_verdict_says_who_wins_and_why(hands, winners, explanation):
    answer = judged(*hands)

    assert (answer.winners, answer.explanation) == (winners, explanation)


CORUSCANT = {"ruleset": "coruscant-shift", "target": 5, "suit": "circle"}
LEVEL_SELECTIONS = [["square:5"], ["square:1"], ["triangle:5"]]


@pytest.mark.parametrize(
    ("hands", "fields", "method", "next_step"),
    [
        ([[10, 9], [1, 2], [11, 8]], {}, "extra_cards", "one more card"),
        ([[10, 9], [3, 2], [11, 8]], {"ruleset": "centran"}, "extra_cards", "one more card"),
        ([[10, 9], [1, 2], [11, 8]], {"options": {"tie_break": "dice"}}, "dice", "Roll"),
        ([[3, -3], [1, 2], [3, -3]], {"ruleset": "corellian-spike"}, "blind_draw", "nearest 0"),
        (LEVEL_SELECTIONS, CORUSCANT, "blind_draw", "highest"),
    ],
)
def test_a_verdict_says_when_it_needs_a_tie_break(hands, fields, method, next_step):
    answer = sabacc.verdict(hands, **fields)

    assert (answer.tie_break.hands, answer.tie_break.method) == ([0, 2], method)
    assert next_step in answer.tie_break.next_step
    assert answer.explanation.endswith(answer.tie_break.next_step)


@pytest.mark.parametrize(
    ("hands", "fields"),
    [
        ([[2, 2], [1, 3], [2, 2]], {"ruleset": "kessel"}),
        (LEVEL_SELECTIONS, {**CORUSCANT, "options": {"final_tie": "split"}}),
    ],
)
def test_a_shared_win_needs_no_tie_break(hands, fields):
    answer = sabacc.verdict(hands, **fields)

    assert (answer.winners, answer.tie_break) == ([0, 2], None)
    assert "share the win" in answer.explanation


def test_the_rule_cited_is_the_one_that_beat_the_runner_up():
    assert judged([-17, -2], [15, 15], [10, 9], [1, 2]).rule == "CLS-6"


def test_cards_are_read_as_people_write_them():
    assert judged([" COINS:Ace ", "sabers:+3", "Evil One"]).hands[0]["total"] == 3


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ([["coins:7", 1], ["coins:7", 2]], "only 1 of 'coins:7'"),
        ([[7, 7, 7], [7, "coins:7"]], "only 4 of the value 7"),
        ([[16, 1]], "no card of the value 16"),
        ([["sylop", 1]], "Unknown card 'sylop'"),
        ([["?", 1]], "Unknown card"),
        ([[1]], "2 to 8 cards, not 1"),
        ([list(range(1, 10))], r"2 to 8 cards \(max_hand_size\), not 9"),
    ],
)
def test_hands_that_cannot_have_been_dealt_are_refused(hands, cause):
    with pytest.raises(Invalid, match=cause):
        judged(*hands)


def test_a_larger_max_hand_size_allows_a_larger_hand():
    assert judged(list(range(1, 10)), max_hand_size=9).hands[0]["total"] == 45
