"""Plays, their prices, and face-up cards: HOU-2 and HOU-5 to HOU-8. Seat 1 plays first."""

import pytest

from sabacc.events.cards import PileShuffled
from sabacc.model.state import DISCARD, DRAW
from sabacc.play.betting import Fold
from sabacc.play.command import Stand
from sabacc.record.prose import prose
from sabacc.rulesets.classic.calling import CallHand
from sabacc.rulesets.classic.phases import Draw, Protect, Trade
from sabacc.rulesets.house.rounds.options import PEEKS
from sabacc.rulesets.house.rounds.plays import CardCostPaid, Discard, Junk
from sabacc.rulesets.spike.events import CardTurnedUp
from sabacc.rulesets.spike.plays import Gain, Keep, Peek, Swap, Take
from tests.support.tables.plays import (
    all_of,
    cards_of,
    holding,
    kinds,
    play_out,
    stay_until,
    time_out,
)
from tests.support.tables.spike import discards, spike, values

HANDS = ["circle:1", "circle:2"], ["circle:3", "circle:4"]


def with_face_up(card, *later, hands=HANDS, **options):
    """Seat 1 has been dealt this card face up, and the 9 of Squares is the top discard."""
    then = ["square:9", card, "square:8", *later]
    options.setdefault("plays", {"trade": 0, "swap": 0, "discard": 0, "draw_may_discard": 0})
    return spike(*hands, then=then, opening=["deal", "deal_up"], **options)


def seen_by_all(table, seat=1):
    shown = table.view().seats[seat]
    return shown.cards, shown.field


def peeked(rule, **options):
    return spike(*HANDS, then=["square:7"], plays={rule: 4}, **options).play(Peek())


def test_hou_2_everyone_sees_a_face_up_card_and_it_counts_in_the_hand():
    table = with_face_up("square:-7")

    assert seen_by_all(table) == ([None, None], ["square:-7"])
    assert (table.view(1).total, table.view(0).seats[1].total) == (0, None)
    assert play_out(table).result.winners == (1,)


def test_hou_2_a_folded_seat_is_dealt_no_face_up_card():
    opening = ["deal", "betting", "deal_up"]
    table = spike(*HANDS, [5, 6], ruleset="black-spire", opening=opening).play(Fold())

    assert [len(seat.field) for seat in stay_until(table, "drawing").view().seats] == [1, 0, 1]


@pytest.mark.parametrize(
    ("plays", "replacement"),
    [
        ([Gain("square:5")], "square:6"),
        ([Swap("square:5")], "square:9"),
        ([Peek(), Discard("square:5")], "square:6"),
    ],
)
def test_hou_2_the_card_that_replaces_a_face_up_card_lies_face_up(plays, replacement):
    table = with_face_up("square:5", "square:6").play(*plays)

    assert seen_by_all(table) == ([None, None], [replacement])
    assert (values(table, 1), discards(table)[0]) == ([3, 4], 5)
    assert any(line.endswith("face up in its place.") for line in prose(table.entries))


def test_hou_2_a_face_up_card_cannot_be_discarded_for_nothing_but_goes_with_a_junk():
    table = with_face_up(
        "square:5", plays={"discard": 0, "junk": 0, "swap": 0}, hands=[*HANDS, [6, 7]]
    )

    assert table.refusal(Discard("square:5")).rule == "HOU-2"
    assert seen_by_all(table.play(Junk())) == ([], [])
    assert sorted(discards(table)) == [3, 4, 5, 9]


def test_hou_2_of_two_sylops_the_face_down_one_goes_first():
    table = with_face_up("sylop", "square:6", hands=([1, 2], ["sylop", 4])).play(Gain("sylop"))

    assert (seen_by_all(table), values(table, 1)) == (([None, None], ["sylop"]), [4, 6])


def test_only_the_listed_plays_are_offered():
    table = spike(*HANDS, plays={"take": 0, "trade": 0})

    assert table.legal() == [Stand(), Gain("circle:3"), Gain("circle:4"), Take()]
    assert table.refusal(Fold()).message == "This is a drawing turn: stand, gain or take (SPK-4)."
    assert table.refusal(Gain()).message == (
        "This table has no 'draw'. Its plays are: stand, take, trade (HOU-5)."
    )
    assert kinds(stay_until(holding([1, 2], [3, 4], plays={}), "drawing").legal()) == [
        "stand",
        "protect",
    ]


def test_a_take_keeps_the_top_discard_and_turns_up_another_if_none_is_left():
    table = spike(*HANDS, then=[9, 8, 7], plays={"take": 0, "trade": 0}).play(Take())
    assert (values(table, 1), discards(table)) == ([3, 4, 9], [8])

    table.play(Gain("circle:1"), Take())

    assert (values(table, 1), discards(table)) == ([3, 4, 9, 1], [8])


@pytest.mark.parametrize(
    ("rule", "legal"),
    [
        ("draw_or_return", [Keep(), Discard("square:7")]),
        ("draw_may_discard", [Keep(), *map(Discard, (*HANDS[1], "square:7"))]),
        ("draw_must_discard", [*map(Discard, (*HANDS[1], "square:7"))]),
    ],
)
def test_hou_5_a_peek_is_paid_for_once_and_followed_only_by_its_keep_or_discard(rule, legal):
    table = peeked(rule)
    assert (table.legal(), table.refusal(Stand()).rule) == (legal, "HOU-5")
    assert (table.view().details, table.view().seats[1].cards) == ({"peeking": 1}, [None] * 3)

    table.play(legal[0])

    assert (table.state.turn, table.stacks, table.view().details["peeking"]) == (0, [100, 96], None)


@pytest.mark.parametrize("rule", PEEKS)
def test_hou_5_a_time_out_after_a_peek_discards_the_new_card(rule):
    table = time_out(peeked(rule, seconds=30))

    assert (values(table, 1), discards(table), table.state.turn) == ([3, 4], [7], 0)


def test_hou_6_a_price_may_change_by_round_and_a_short_stack_pays_what_it_has():
    table = spike(
        *HANDS,
        stacks=[100, 12],
        plays={"trade": [1, 5]},
        gain_cost=50,
        max_rounds=4,
        dice=(1, 2) * 4,
    )
    for _ in range(4):
        table.play(Gain(cards_of(table, 1)[0]), Stand())

    assert [paid.chips for paid in all_of(table, CardCostPaid)] == [1, 5, 5, 1]


def test_hou_6_each_draw_of_a_long_turn_is_paid_for_and_is_no_stake():
    table = stay_until(holding([1, 2], [3, 4], ruleset="hyperspace", plays={"draw": 2}), "drawing")

    table.play(Draw(), Draw())

    assert (table.view().hand_pot, table.view().seats[1].stake) == (10 + 4, 5)
    assert "Seat 1 pays 2 to draw." in list(prose(table.entries))


def test_hou_6_a_spike_turn_never_ends_with_more_than_five_cards():
    plays = {"draw": 0, "take": 0, "draw_may_discard": 0}
    table = spike(*HANDS, opening=["deal", *["deal_up"] * 3], plays=plays)
    assert (table.legal(), table.refusal(Take()).rule) == ([Stand(), Peek()], "HOU-6")

    assert kinds(table.play(Peek()).legal()) == ["discard"]


def test_hou_6_a_discard_never_leaves_fewer_than_two_cards():
    table = spike(*HANDS, then=[7], plays={"draw": 0, "discard": 0})
    assert table.refusal(Discard("circle:3")).rule == "HOU-6"

    table.play(Gain(), Stand(), Discard("circle:3"))

    assert (values(table, 1), discards(table)) == ([4, 7], [3])


def test_hou_6_with_both_piles_empty_a_trade_draws_its_own_discard():
    table = stay_until(holding([1, 2], [3, 4], ruleset="hyperspace", max_hand_size=76), "drawing")
    table.play(*[Draw()] * 72, Stand())
    card = cards_of(table, 0)[0]
    assert Draw() not in table.legal()

    assert cards_of(table.play(Trade(card)), 0)[-1] == card


def test_hou_7_without_take_or_swap_no_card_is_ever_turned_up():
    table = spike(*HANDS, plays={"draw": 0}, max_rounds=20, dice=(2, 2) * 20)
    assert (table.state.live_hand.pile(DISCARD), table.view().piles[DRAW].count) == ((), 58)

    play_out(table)

    assert (len(all_of(table, PileShuffled)), all_of(table, CardTurnedUp)) == (2, [])


def test_hou_8_in_a_turn_of_many_plays_a_discard_is_the_trade():
    plays = {"draw": 0, "trade": 0, "discard": 0}
    table = stay_until(holding([1, 2], [3, 4], ruleset="hyperspace", plays=plays), "drawing")
    assert kinds(table.play(Draw(), Draw()).legal()) == ["stand", "draw", "protect"]

    stay_until(table, "drawing", 2).play(Discard(cards_of(table, 1)[0]))

    assert (table.state.turn, kinds(table.legal())) == (1, ["stand", "protect"])
    assert table.refusal(CallHand()).rule == "HOU-8"


def test_hou_8_a_protected_card_counts_toward_the_two_and_cannot_be_discarded():
    table = holding([1, 2], [3, 4], then=[5], plays={"draw": 0, "discard": 0})
    three, four = cards_of(table, 1)
    stay_until(table, "drawing").play(Protect(three), Draw())
    assert stay_until(table, "drawing", 2).refusal(Discard(three)).rule == "CLS-13"

    table.play(Discard(four))

    assert (table.view(1).total, table.state.turn) == (8, 0)


def test_hou_8_a_classic_junk_is_a_fold_and_needs_a_rival_with_as_much_at_stake():
    table = stay_until(holding([1, 2], [3, 4], [5, 6], plays={"junk": 0}), "drawing").play(Junk())
    assert (table.view().seats[1].state, table.view().piles[DISCARD].cards) == ("folded", None)

    options = {"opening": ["deal"], "big_blind": 0, "hand_ante": 5, "plays": {"junk": 0}}
    assert holding([1, 2], [3, 4], stacks=[2, 50], **options).refusal(Junk()).rule == "HOU-8"
