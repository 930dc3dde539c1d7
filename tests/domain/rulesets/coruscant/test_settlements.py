import msgspec
import pytest

from sabacc.calculators.settlements import PlayedHand, TieBreakNeeded, settlement
from sabacc.model.refusal import Invalid
from sabacc.rulesets.coruscant.ranking import Target


def seat(*cards, **more):
    return {"cards": cards, "stake": 5, "stack": 50, **more}


def settle(*seats, **more):
    played = msgspec.convert({"ruleset": "coruscant-shift", "seats": seats, **more}, PlayedHand)
    return settlement(played, Target(5, "circle"))


def test_a_hand_is_settled_line_by_line():
    answer = settle(seat(2, 3, stake=2, stack=0), seat("square:6"), seat("circle:4"))

    assert [(p.seat, p.chips, p.rule) for p in answer.payments] == [
        (0, 6, "COR-11"),
        (2, 6, "COR-12"),
    ]


def test_a_tie_asks_for_draws():
    def with_draws(first, second):
        return settle(seat("square:5", tie_cards=first), seat("triangle:5", tie_cards=second))

    assert with_draws([2], []).tie_break == TieBreakNeeded((1,), "tie_cards")
    assert with_draws([2], [-8]).stacks == (60, 50)


def test_a_split_asks_for_none_and_its_odd_chip_goes_to_the_dealers_left():
    seats = seat("square:5"), seat("triangle:5"), seat(folded=True)

    assert settle(*seats, options={"final_tie": "split"}).stacks == (57, 58, 50)


@pytest.mark.parametrize(
    ("seats", "more", "cause"),
    [
        ([seat(1), seat()], {}, "1 to 5 cards, not 0"),
        ([seat(4), seat(6)], {}, "suits decide"),
        ([seat(5, stake=1, stack=0), seat(4), seat(6)], {}, "Seats 1 and 2 are equally near"),
        ([seat(1), seat(2)], {"sabacc_pot": 1}, "no sabacc pot"),
        ([seat(1), seat(2)], {"dead_chips": 1}, "every chip in the pot is a stake"),
    ],
)
def test_a_hand_that_cannot_be_settled_is_refused(seats, more, cause):
    with pytest.raises(Invalid, match=cause):
        settle(*seats, **more)
