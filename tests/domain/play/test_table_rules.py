"""TBL-1 to TBL-8, TBL-11 and TBL-12."""

from collections import Counter

import pytest

from sabacc.commands.host import EndGame, VoidHand
from sabacc.commands.seats import AddChips, Leave, OpenSeat, SitOut
from sabacc.events.base import ChipsMoved
from sabacc.events.cards import PileShuffled
from sabacc.events.payouts import SabaccPotSentOn
from sabacc.play.betting import Call, Check, Fold, Raise
from sabacc.play.command import HOST, Deal, Stand
from sabacc.record.access import Viewer
from sabacc.rulesets.classic.deck import classic_deck
from sabacc.rulesets.classic.phases import Draw, Trade
from tests.support.tables.plays import (
    NO_FORCED_BETS,
    NO_SHIFTS,
    all_of,
    cards_of,
    fold_out,
    holding,
    play_out,
    stay_until,
)
from tests.support.tables.table import Table, dealt


def test_tbl_1_turns_go_left_from_the_dealer_and_skip_seats_that_are_out():
    table = dealt(stacks=[500] * 4, **NO_FORCED_BETS)
    turns = []
    for play in (Check(), Fold(), Check(), Check(), Stand(), Stand(), Stand()):
        turns.append(table.state.turn)
        table.play(play)

    assert turns == [1, 2, 3, 0, 1, 3, 0]


def test_tbl_1_a_seat_cannot_play_out_of_turn():
    refusal = dealt().refusal(Fold(), by=1)

    assert (refusal.code, refusal.rule) == ("not_your_turn", "TBL-1")


def test_tbl_2_the_lowest_seat_dealt_in_deals_first():
    table = Table(seats=[{"stack": 0}, {"open": True}, {}, {}]).play(Deal())

    assert table.view().dealer == 2


def test_tbl_2_the_deal_moves_left_and_wraps_round():
    table = dealt()

    assert [fold_out(table).play(Deal()).view().dealer for _ in range(4)] == [1, 2, 0, 1]


@pytest.mark.parametrize("command", [SitOut(), Leave()])
def test_tbl_2_the_deal_passes_a_seat_that_sits_out_or_leaves(command):
    table = fold_out(dealt())
    assert table.state.turn == 1

    assert table.send(1, command).play(Deal()).view().dealer == 2


def test_tbl_2_the_deal_passes_a_seat_that_went_broke():
    table = holding([10, 12], [1, 2], [3, 4], stacks=[500, 15, 500])

    assert play_out(table).stacks[1] == 0
    assert table.state.turn == 2


def test_tbl_3_chips_only_move_between_stacks_and_pots():
    view = dealt().play(Raise(40), Call()).view()

    assert [seat.stack for seat in view.seats] == [455, 455, 485]
    assert (view.hand_pot, view.sabacc_pot) == (90, 15)


def test_tbl_4_the_hand_pot_is_paid_and_the_sabacc_pot_carries_over():
    table = fold_out(dealt())
    assert (table.view().hand_pot, table.view().sabacc_pot) == (0, 15)

    assert table.play(Deal()).view().sabacc_pot == 30


def test_tbl_5_a_seat_needs_more_chips_than_the_sabacc_ante():
    assert dealt(stacks=[500, 5, 6]).state.live_hand.live == [2, 0]
    assert dealt(stacks=[500, 0, 1], sabacc_ante=0).state.live_hand.live == [2, 0]


def test_tbl_5_with_one_such_seat_the_table_waits_for_chips():
    table = Table(seats=[{}, {"stack": 5}])
    assert (table.view(HOST).turn, table.view(HOST).legal_actions) == (None, [])
    assert table.refusal(Deal(), HOST).rule == table.refusal(Deal(), 0).rule == "TBL-5"

    assert table.send(HOST, AddChips(seat=1, chips=1)).state.turn == 0


def test_tbl_6_a_short_seat_pays_the_sabacc_ante_then_the_hand_ante_then_its_blind():
    table = dealt(stacks=[7, 500, 12], hand_ante=4)
    paid = [(e.seat, type(e).__name__, e.chips) for e in all_of(table, ChipsMoved) if e.seat != 1]

    assert paid == [
        (2, "SabaccAntePaid", 5),
        (0, "SabaccAntePaid", 5),
        (2, "HandAntePaid", 4),
        (0, "HandAntePaid", 2),
        (2, "BlindPosted", 3),
    ]
    assert [seat.state for seat in table.view().seats] == ["all_in", "in_hand", "all_in"]


def test_tbl_7_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    table = dealt(cards=[f"coins:{n}" for n in range(1, 7)])

    assert cards_of(table, 1) == ["coins:1", "coins:4"]
    assert cards_of(table, 0) == ["coins:3", "coins:6"]


def test_tbl_7_each_hand_has_a_whole_fresh_deck():
    table = fold_out(dealt()).play(Deal())
    first, second = (event.secrets[0].value.cards for event in all_of(table, PileShuffled))

    assert first != second
    assert Counter(first) == Counter(second) == Counter(classic_deck().codes)


def test_tbl_7_there_is_no_deal_in_a_hand_and_no_play_between_hands():
    assert dealt().refusal(Deal()).rule == "TBL-7"
    assert fold_out(dealt()).refusal(Check()).rule == "TBL-7"


def test_tbl_8_a_folded_hand_lies_face_down():
    view = dealt().play(Fold()).view(0)

    assert (view.piles["discard"].count, view.piles["discard"].cards) == (2, None)
    assert view.seats[0].cards == []


def test_tbl_8_the_deck_runs_dry_and_the_hand_still_ends():
    table = dealt("hyperspace", [500] * 8, dice=(2, 2) * 3, max_hand_size=10, max_rounds=3)
    table.play(Fold())
    table = stay_until(table, "drawing")
    for _ in range(7):
        table.play(*[Draw()] * 8, Stand())

    hand = table.state.live_hand
    held = [card for place in hand.seats.values() for card in place.cards]
    assert table.last(PileShuffled).source == "discard"
    assert sorted([*held, *hand.pile("draw"), *hand.pile("discard")]) == sorted(
        classic_deck().codes
    )
    assert play_out(table).result.outcome == "showdown"


def test_tbl_8_with_both_piles_empty_a_seat_cannot_draw_but_can_trade():
    table = stay_until(dealt("celebration", dice=NO_SHIFTS, max_hand_size=76), "drawing")
    table.play(*[Draw()] * 70)
    assert table.refusal(Draw()).rule == "TBL-8"

    first, second = cards_of(table.play(Stand()), 2)
    assert cards_of(table.play(Trade(first)), 2) == [second, first]


def test_tbl_11_the_last_hands_seats_share_the_sabacc_pot():
    table = fold_out(dealt(stacks=[500, 500, 500, 0])).send(HOST, OpenSeat("easy", stack=9))
    assert table.stacks == [495, 490, 500, 0, 9]

    assert table.send(HOST, EndGame()).stacks == [500, 495, 505, 0, 9]
    assert (table.view().status, table.view().phase, table.view().turn) == ("ended", "ended", None)


def test_tbl_11_neither_a_leaver_nor_their_successor_has_a_share():
    table = fold_out(dealt()).send(0, Leave()).send(HOST, OpenSeat("easy", stack=9))

    assert table.send(HOST, EndGame()).stacks == [9, 498, 507]


def test_tbl_11_if_all_have_left_all_share():
    table = fold_out(dealt(stacks=[500, 500])).send(0, Leave()).send(1, Leave())

    assert all_of(table.send(HOST, EndGame()), SabaccPotSentOn) == [
        SabaccPotSentOn(1, 5),
        SabaccPotSentOn(0, 5),
    ]


def test_the_end_of_the_game_waits_for_the_live_hand():
    table = dealt().send(HOST, EndGame())
    assert (table.view().status, table.view().ending) == ("active", True)
    assert table.refusal(EndGame(), HOST).code == "conflict"

    assert fold_out(table).view().status == "ended"
    for by, command in (
        (HOST, Deal()),
        (0, Deal()),
        (HOST, AddChips(seat=0, chips=1)),
        (0, Leave()),
    ):
        assert table.refusal(command, by).code == "conflict"


def test_a_game_can_end_before_its_first_hand():
    assert Table(seats=[{}, {}]).send(HOST, EndGame()).stacks == [1000, 1000]


def test_tbl_12_a_void_gives_back_every_chip_of_that_hand_alone():
    table = fold_out(dealt())
    before = table.stacks
    table.play(Deal(), Raise(100), Fold()).send(HOST, VoidHand())

    assert (table.stacks, table.view().sabacc_pot) == (before, 15)
    assert (table.result.outcome, table.result.rule, table.result.net) == (
        "void",
        "TBL-12",
        (0, 0, 0),
    )


def test_tbl_12_a_void_keeps_the_chips_that_were_brought_during_the_hand():
    table = dealt().send(HOST, AddChips(seat=1, chips=7)).send(HOST, OpenSeat(stack=9))

    assert table.send(HOST, VoidHand()).stacks == [500, 507, 500, 9]


def test_tbl_12_a_void_hand_is_revealed_and_its_seed_is_spent():
    table = Table(seats=[{}, {}], reveal="after_hand").play(Deal())
    seed = table.state.live_hand.chance.seed
    table.send(HOST, VoidHand()).play(Deal())
    secrets = [s for entry in table.seen_by(Viewer("spectator")) for s in entry["secrets"]]

    assert table.state.live_hand.chance.seed != seed
    assert {(s["hand"], "value" in s) for s in secrets} == {(1, True), (2, False), (3, False)}


def test_tbl_12_only_the_host_voids_and_only_a_live_hand():
    assert dealt().refusal(VoidHand(), 0).code == "forbidden"
    assert fold_out(dealt()).refusal(VoidHand(), HOST).rule == "TBL-12"
