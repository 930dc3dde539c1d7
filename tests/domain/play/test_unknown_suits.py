"""A verdict on bare values is refused only if their suits could change it."""

import pytest

import sabacc

BY_SUIT = {"by": "suit", "order": ["circle", "square", "triangle"]}


def spike(hands, *tie_order):
    return sabacc.verdict(hands, ruleset="corellian-spike", options={"tie_order": list(tie_order)})


def coruscant(*hands):
    return sabacc.verdict(hands, ruleset="coruscant-shift", target=5, suit="circle")


def test_a_hand_with_no_positive_card_loses_to_any_suit():
    assert spike([[3, -2], [0, -1]], BY_SUIT).winners == [0]


def test_a_hand_that_can_at_best_draw_level_on_suits_and_then_loses_needs_none():
    hands = [[-3, 2], [0, 1]]

    assert spike(hands, "one_suit", "positive_total").winners == [1]
    with pytest.raises(sabacc.Refused, match="Suits decide"):
        spike(hands, "one_suit", "high_size")


def test_in_coruscant_shift_sylops_can_outnumber_any_suit():
    assert coruscant([4], [0, 0, 4]).winners == [1]
    with pytest.raises(sabacc.Refused, match="suits decide"):
        coruscant([3, 1], [0, 4])


def test_a_suit_is_known_when_the_other_cards_of_its_value_are_named():
    assert coruscant([4], ["square:4"], ["triangle:4"]).winners == [0]
