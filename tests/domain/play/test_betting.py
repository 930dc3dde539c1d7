"""BET-1 to BET-8. Seat 0 deals, so seat 1 has the small blind and seat 2 the big one."""

import pytest

from sabacc.events.bets import BetReturned
from sabacc.events.cards import DiceRolled
from sabacc.model.view import Stakes
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.play.command import Stand
from tests.support.tables.plays import NO_FORCED_BETS, all_of, holding, kinds, play_out, stay_until
from tests.support.tables.table import dealt


def blinds(*stacks, **options):
    return dealt(stacks=stacks or (500, 500, 500), sabacc_ante=0, field_size=0, **options)


def no_blinds(*stacks):
    return dealt(stacks=stacks or (500, 500, 500), min_bet=10, field_size=0, **NO_FORCED_BETS)


def bets(table):
    return [seat.bet for seat in table.view().seats]


def stakes(table):
    return table.view(table.state.turn).betting


def test_bet_1_the_two_seats_left_of_the_dealer_post_the_blinds():
    assert bets(blinds()) == [0, 5, 10]
    assert bets(blinds(big_blind=30, small_blind=7)) == [0, 7, 30]


def test_bet_1_with_two_players_the_dealer_posts_the_big_blind():
    table = blinds(500, 500)

    assert (bets(table), table.state.turn) == ([10, 5], 1)


def test_bet_1_heads_up_dealer_small_swaps_them_with_two_players_only():
    table = blinds(500, 500, heads_up_dealer_small=True)

    assert (bets(table), table.state.turn) == ([5, 10], 0)
    assert bets(blinds(500, 500, 0, heads_up_dealer_small=True)) == [5, 10, 0]
    assert bets(blinds(heads_up_dealer_small=True)) == [0, 5, 10]


def test_bet_2_the_first_round_starts_left_of_the_big_blind():
    assert blinds(500, 500, 500, 500).state.turn == 3


def test_bet_2_a_short_big_blind_must_still_be_matched_in_full():
    assert stakes(blinds(500, 500, 3)) == Stakes(to_call=10, min_to=20, max_to=500)


def test_bet_2_later_rounds_start_left_of_the_dealer_with_nothing_to_match():
    table = stay_until(blinds().play(Raise(100)), "betting", 1)

    assert (table.state.turn, bets(table)) == (1, [0, 0, 0])
    assert stakes(table) == Stakes(to_call=0, min_to=10, max_to=400)


def test_bet_3_with_nothing_to_match_a_seat_may_fold_check_or_bet():
    table = no_blinds()

    assert table.legal() == [Fold(), Check(), Bet(10)]
    assert {table.refusal(play).rule for play in (Call(), Raise(20), Stand())} == {"BET-3"}


def test_bet_3_facing_a_bet_a_seat_may_fold_call_or_raise():
    table = blinds()

    assert table.legal() == [Fold(), Call(), Raise(20)]
    assert table.refusal(Bet(20)).rule == "BET-3"
    assert table.refusal(Check()).message == "You must call 10, raise or fold (BET-3)."


def test_bet_3_a_short_seat_calls_for_all_that_it_has():
    table = no_blinds(500, 500, 30).play(Bet(100))
    assert stakes(table) == Stakes(to_call=30, min_to=None, max_to=None)
    assert table.refusal(Check()).message == "You must call 30 or fold (BET-3)."

    assert table.play(Call()).view().seats[2].state == "all_in"


def test_bet_3_to_is_the_seats_total_for_the_round():
    assert blinds().play(Call(), Raise(30)).stacks == [490, 470, 490]


def test_bet_4_a_bet_is_at_least_min_bet_and_at_most_the_stack():
    table = no_blinds()

    assert table.refusal(Bet(9)).message == "A bet must be to at least 10 (BET-4)."
    assert table.refusal(Bet(0)).rule == table.refusal(Bet(501)).rule == "BET-4"
    assert table.refusal(Bet(500)) is None


@pytest.mark.parametrize(("min_bet", "smallest"), [(1, 20), (25, 35)])
def test_bet_4_the_first_raise_adds_the_big_blind_or_min_bet(min_bet, smallest):
    assert stakes(blinds(min_bet=min_bet)).min_to == smallest


def test_bet_4_a_raise_adds_the_largest_full_raise_so_far():
    assert stakes(blinds().play(Raise(50))).min_to == 90
    assert stakes(blinds(500, 60, 500).play(Raise(50), Raise(60))).min_to == 100


def test_bet_4_a_short_stack_may_raise_all_in():
    table = no_blinds(500, 500, 30).play(Bet(20))

    assert table.legal() == [Fold(), Call(), Raise(30)]
    assert table.refusal(Raise(29)).message == (
        "A raise must be to at least 40, or all in for 30 (BET-4)."
    )
    assert table.play(Raise(30)).stacks[2] == 0


def test_bet_5_a_short_all_in_does_not_reopen_the_betting():
    table = blinds(500, 25, 500).play(Raise(20), Raise(25), Call())

    assert table.legal() == [Fold(), Call()]
    assert table.refusal(Raise(60)).rule == "BET-5"


def test_bet_5_a_short_all_in_bet_does_not_reopen_it_for_a_seat_that_checked():
    assert no_blinds(500, 500, 4).play(Check(), Bet(4), Call()).legal() == [Fold(), Call()]


def test_bet_5_short_all_ins_add_up_to_a_full_raise_for_whoever_faces_them_all():
    table = no_blinds(500, 500, 30, 500, 40).play(Bet(20), Raise(30), Call(), Raise(40), Call())
    assert table.legal() == [Fold(), Call(), Raise(60)]

    assert table.play(Call()).legal() == [Fold(), Call()]


def test_bet_5_the_big_blind_keeps_its_option():
    table = blinds().play(Call(), Call())

    assert (table.state.turn, table.legal()) == (2, [Fold(), Check(), Raise(20)])


def test_bet_6_no_raise_when_nobody_could_put_in_more():
    table = no_blinds(500, 100, 80).play(Bet(100), Call())

    assert table.legal() == [Fold(), Call()]
    assert table.refusal(Raise(200)).rule == "BET-6"


def test_bet_7_an_all_in_raise_is_answered_before_any_draw():
    table = no_blinds(200, 500).play(Bet(20), Raise(200))
    assert (table.state.phase, table.state.turn) == ("betting", 1)

    assert table.play(Call()).state.phase == "drawing"


def test_bet_7_a_big_blind_with_no_chips_left_gets_no_betting_turn():
    assert blinds(500, 500, 10).play(Call(), Call()).state.phase == "drawing"


def test_bet_7_the_only_seat_with_chips_has_a_turn_only_if_it_is_behind():
    assert blinds(3, 500).state.phase == "drawing"
    assert blinds(8, 500).legal() == [Fold(), Call()]


def test_bet_7_all_in_seats_still_draw_and_face_every_shift():
    table = no_blinds(50, 50).play(Bet(50), Call())
    assert "draw" in kinds(table.legal())

    table.play(*[Stand()] * 6)
    assert table.result.outcome == "showdown"
    assert len(all_of(table, DiceRolled)) == 3


def test_bet_8_an_unmatched_bet_goes_back_whoever_wins():
    table = holding([10, 12], [1, 2], stacks=[100, 500], **NO_FORCED_BETS).play(Bet(200), Call())
    assert table.last(BetReturned) == BetReturned(1, 100)

    assert play_out(table).stacks == [200, 400]


def test_bet_8_it_goes_back_after_a_round_that_nobody_played():
    assert blinds(3, 500).stacks == [0, 497]
    assert dealt("celebration", [7, 500]).stacks == [0, 493]
