import random

import pytest

from sabacc.calculators.verdicts import verdict
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from sabacc.rulesets.coruscant.phases import Improve, Select
from sabacc.rulesets.coruscant.ranking import Target
from sabacc.rulesets.spike.deck import DECK
from tests.support.tables.spike import coruscant, written

A, B = 0, 1
PURE = {"pure_sabacc": True}

EXAMPLES = [
    (5, "circle", "square:5", "circle:1 circle:3", {}, A, "COR-11"),
    (10, "square", "circle:7 circle:4", "square:8", {}, A, "COR-11"),
    (-10, "triangle", "circle:-9", "triangle:10", {}, A, "COR-11"),
    (0, "square", "square:4 square:-4", "square:3 circle:-1 circle:-2", {}, A, "COR-12"),
    (5, "circle", "circle:5", "circle:8 circle:-3 sylop", {}, B, "COR-12"),
    (5, "triangle", "square:6", "triangle:4", {}, B, "COR-12"),
    (-5, "circle", "circle:-6", "circle:-4", {}, B, "COR-13"),
    (10, "circle", "square:9 triangle:1", "square:6 triangle:4", {}, A, "COR-14"),
    (0, "circle", "sylop", "square:2 triangle:-2", {}, A, "COR-12"),
    (10, "square", "sylop sylop", "circle:9", {}, B, "COR-11"),
    (10, "square", "sylop sylop", "circle:9", PURE, A, "COR-10"),
]


def judged(target, suit, *hands, **options):
    rules = RULESETS["coruscant-shift"]
    return verdict(rules, options, [written(hand) for hand in hands], Target(target, suit))


@pytest.mark.parametrize(("target", "suit", "a", "b", "options", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_verdict(target, suit, a, b, options, winner, rule):
    answer = judged(target, suit, a, b, **options)

    assert (answer.winners, answer.rule) == ([winner], rule)


def played(target, suit, a, b, draws=(), **options):
    """Each seat selects these cards, and adds none."""
    a, b = written(a), written(b)
    spare = iter([card for card in DECK.codes if card not in (*a, *b, *draws)])
    hands = [[*cards, *(next(spare) for _ in range(5 - len(cards)))] for cards in (a, b)]
    then = [*(next(spare) for _ in range(10 - len(a) - len(b))), *draws]
    table = coruscant(*hands, then=then, target=target, suit=suit, betting=False, **options)
    return table.play(Select(tuple(b)), Select(tuple(a)), Improve(()), Improve(())).result


@pytest.mark.parametrize(("target", "suit", "a", "b", "options", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_hand(target, suit, a, b, options, winner, rule):
    result = played(target, suit, a, b, **options)

    assert (result.winners, result.rule) == ((winner,), rule)


def test_the_example_that_only_a_draw_decides():
    tied = judged(-5, "circle", "square:-5", "triangle:-5")
    result = played(-5, "circle", "square:-5", "triangle:-5", ["square:2", "square:-8"])

    assert (tied.winners, tied.rule) == ([A, B], "COR-15")
    assert (result.winners, result.rule) == ((B,), "COR-15")


def test_cor_10_a_third_card_spoils_a_pure_sabacc():
    assert judged(10, "square", "sylop sylop circle:1", "circle:9", **PURE).winners == [B]


def test_cor_14_a_selection_with_no_positive_card_counts_0():
    assert judged(-5, "circle", "square:-1 square:-4", "square:-2 square:-3").winners == [A, B]
    assert judged(-5, "circle", "square:-5", "square:1 square:-6").winners == [B]


def test_any_two_selections_rank_as_a_second_ranking_has_them():
    def naive(cards):
        pairs = [card.split(":") if ":" in card else (suit, "0") for card in cards]
        values = [int(value) for _, value in pairs]
        suited = [own for own, _ in pairs].count(suit)
        return -abs(sum(values) - target), suited, sum(values), max([0, *values])

    rng, rules = random.Random(0), set()
    small = [card for card in DECK.codes if abs(DECK[card].value) <= 3]
    for _ in range(500):
        target, suit = rng.choice([0, 5, -5]), rng.choice(["circle", "square", "triangle"])
        cards = rng.sample(small, 10)
        hands = cards[: rng.randint(1, 5)], cards[5:][: rng.randint(1, 5)]
        answer = judged(target, suit, *map(" ".join, hands))
        rules.add(answer.rule)

        assert answer.winners == [n for n in (A, B) if naive(hands[n]) >= naive(hands[1 - n])]
    assert rules == {"COR-11", "COR-12", "COR-13", "COR-14", "COR-15"}


def test_a_verdict_describes_each_selection_and_says_why():
    answer = judged(5, "circle", "circle:5 sylop", "3 4")

    assert answer.hands == [
        {"total": 5, "name": "total", "bombed": False, "distance": 0, "suit_cards": 2},
        {"total": 7, "name": "total", "bombed": False, "distance": 2, "suit_cards": None},
    ]
    assert answer.explanation == (
        "Hand 0 with a total of 5 (on the target) beats "
        "hand 1 with a total of 7 (2 off the target) (COR-11)."
    )


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("", "1 to 5 cards, not 0"),
        ("1 2 3 4 5 6", "1 to 5 cards, not 6"),
        ("coins:5", "Unknown card"),
        ("square:4", "only 1 of 'square:4'"),
        ("4", r"suits decide \(COR-12\)"),
    ],
)
def test_what_cannot_be_judged_is_refused(hand, cause):
    with pytest.raises(Invalid, match=cause):
        judged(5, "circle", "square:4", hand)
