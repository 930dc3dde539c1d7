import msgspec
import pytest

from sabacc.calculators.settlements import PlayedHand, TieBreakNeeded, settlement
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid


def seat(*cards, **more):
    return {"cards": cards, "stake": 10, "stack": 50, **more}


def settle(*seats, **more):
    played = msgspec.convert({"ruleset": "black-spire", "seats": seats, **more}, PlayedHand)
    return settlement(played, NoTerms())


def test_a_hand_is_settled_line_by_line():
    seats = seat(10, -10, 0, stake=4, stack=0), seat(2, -2, 0), seat(5, 1), seat(folded=True)
    answer = settle(*seats, sabacc_pot=8, dead_chips=3)

    assert [(p.seat, p.chips, p.kind, p.rule) for p in answer.payments] == [
        (0, 16 + 3, "pot_won", "SPK-13"),
        (1, 18, "pot_won", "SPK-14"),
        (0, 8, "sabacc_pot_won", "SPK-8"),
    ]
    assert (answer.stacks, answer.sabacc_pot) == ((27, 68, 50, 50), 0)


def test_a_tie_asks_for_blind_draws_until_it_is_broken():
    def with_draws(first, second):
        return settle(seat(7, -6, tie_cards=first), seat(7, -6, tie_cards=second), sabacc_pot=8)

    assert with_draws([], []).tie_break == TieBreakNeeded((1, 0), "tie_cards")
    assert with_draws([3, 1], [3]).tie_break == TieBreakNeeded((1,), "tie_cards")
    answer = with_draws([3, -1], [3, 1])
    assert (answer.rule, answer.stacks, answer.sabacc_pot) == ("SPK-29", (50, 70), 8)


@pytest.mark.parametrize(
    ("other", "more", "field"),
    [
        (seat(1, 2, 3, 4, 5, 6), {}, "seats.1.cards"),
        (seat("coins:3", 4), {}, "seats"),
        (seat(3, 4, stake=4), {}, "seats.1.stake"),
        (seat(3, 4), {"caller": 0}, "caller"),
    ],
)
def test_a_hand_that_cannot_have_been_played_is_refused(other, more, field):
    with pytest.raises(Invalid) as refused:
        settle(seat(1, 2), other, **more)

    assert refused.value.field == field
