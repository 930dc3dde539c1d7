import msgspec
import pytest

from sabacc.calculators.settlements import PlayedHand, settlement
from sabacc.model.refusal import Invalid
from sabacc.rulesets.kessel.settlement import KesselTerms


def seat(*cards, **more):
    return {"cards": cards, "stake": 1, "stack": 3, **more}


def settle(*seats, tokens=(), **more):
    played = msgspec.convert({"ruleset": "kessel", "seats": seats, **more}, PlayedHand)
    return settlement(played, KesselTerms(tokens))


def test_a_round_is_settled_line_by_line():
    answer = settle(
        seat(2, 3, stake=2), seat("sylop", 5), seat(4, 6, stake=0), tokens=("markdown",)
    )

    assert [(p.seat, p.chips, p.kind, p.target, p.rule) for p in answer.payments] == [
        (1, 1, "investment_lost", "outside", "KES-11"),
        (1, 3, "tax_paid", "outside", "KES-11"),
        (2, 2, "tax_paid", "outside", "KES-11"),
        (0, 2, "investment_returned", "stack", "KES-11"),
    ]
    assert (answer.winners, answer.rule, answer.stacks) == ((0,), "KES-26", (5, 0, 1))


def test_a_fourth_card_of_a_value_is_an_imposter_that_took_it():
    answer = settle(seat(2, 1), seat(2, 3), seat(2, 4), seat(2, 2))

    assert (answer.winners, answer.stacks) == ((3,), (2, 2, 1, 4))


GOOD = seat(1, 2)


@pytest.mark.parametrize(
    ("seats", "more", "field"),
    [
        ([GOOD] * 5, {}, "seats"),
        ([GOOD, seat(folded=True)], {}, "seats.1.folded"),
        ([GOOD, seat(1, 2, 3)], {}, "seats.1.cards"),
        ([GOOD, seat("circle:3", 3)], {}, "seats"),
        ([GOOD, seat(1, 2, tie_cards=[3])], {}, "seats"),
        ([GOOD, seat(1, 2, stake=5)], {}, "seats.1.stake"),
        ([seat(1, 2, stake=3), seat(1, 2, stake=4)], {}, "seats"),
        ([GOOD, GOOD], {"sabacc_pot": 1}, "sabacc_pot"),
        ([GOOD, GOOD], {"dead_chips": 1}, "dead_chips"),
        ([GOOD, GOOD], {"caller": 0}, "caller"),
    ],
)
def test_a_round_that_cannot_have_been_played_is_refused(seats, more, field):
    with pytest.raises(Invalid) as refused:
        settle(*seats, **more)

    assert refused.value.field == field
