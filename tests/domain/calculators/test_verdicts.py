import pytest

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
            "ahead of hand 1 with a total of 3 (CLS-17).",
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
