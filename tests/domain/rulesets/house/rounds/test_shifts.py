"""Shifts under house rules: HOU-9 to HOU-11."""

import pytest

from sabacc.events.cards import DiceRolled
from sabacc.model.state import DISCARD, DRAW
from sabacc.play.command import Stand
from sabacc.rulesets.classic.phases import Protect
from sabacc.rulesets.spike.deck import values_of
from tests.support.tables.plays import NO_FORCED_BETS, cards_of, holding
from tests.support.tables.spike import spike, values

SHIFTS = {"opening": ["deal"], "round": ["drawing", "shift"], **NO_FORCED_BETS}


@pytest.mark.parametrize("die", range(1, 7))
def test_hou_9_one_or_two_on_one_die(die):
    table = holding([1, 2], [3, 4], dice=[die], shift_trigger="one_or_two", **SHIFTS)

    assert table.play(Stand(), Stand()).last(DiceRolled) == DiceRolled((die,), shift=die < 3)


@pytest.mark.parametrize(
    ("double_spike", "dice", "hands"),
    [
        (False, (1, 1), [([-1, -2], [5]), ([-3, -4], [6])]),
        (True, (2, 2), [([-1, -2], [5]), ([-3, -4], [6])]),
        (True, (1, 1), [([-1, -2], [-3]), ([-4, -5], [-6])]),
    ],
)
def test_hou_10_only_a_double_spike_shifts_face_up_cards(double_spike, dice, hands):
    options = {"opening": ["deal", "deal_up"], "double_spike": double_spike}
    table = spike([1, 2], [3, 4], then=[9, 5, 6, *range(-1, -7, -1)], dice=dice, **options)

    seats = table.play(Stand(), Stand()).view().seats

    assert [(values(table, n), values_of(seats[n].field)) for n in (1, 0)] == hands


def test_hou_11_a_pool_deals_the_lost_cards_out_again_and_leaves_the_piles_alone():
    options = {"shift_source": "pool", "shift_cards": "all", **SHIFTS}
    table = holding([1, 2], [3, 4], [5, 6], dice=[2], **options)
    table.play(Stand(), Protect(cards_of(table, 2)[0]), Stand())
    before = table.state.live_hand
    pool = [card for seat in (1, 2, 0) for card in cards_of(table, seat)]

    after = table.play(Stand()).state.live_hand

    order = list(before.chance.shuffled(pool))
    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [order[:2], order[2:3], order[3:]]
    assert (after.pile(DRAW), after.pile(DISCARD)) == (before.pile(DRAW), ())
    assert after.chance.shuffles == 2


def test_hou_11_each_seat_may_give_one_picked_card_to_the_pool():
    table = holding([1, 2], [3, 4], dice=[2], picks=[0, 1], shift_source="pool", **SHIFTS)
    (one, two), (three, four) = cards_of(table, 0), cards_of(table, 1)
    first, second = table.state.live_hand.chance.shuffled([three, two])

    table.play(Stand(), Stand())

    assert (cards_of(table, 1), cards_of(table, 0)) == ([four, first], [one, second])
