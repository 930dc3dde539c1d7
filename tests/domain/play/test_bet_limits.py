"""HOU-19 to HOU-23. Seat 0 deals, so seat 1 has the small blind and seat 2 the big one."""

import pytest

from sabacc.commands.host import VoidHand
from sabacc.events.bets import BetReturned, FoldFeePaid, SabaccAnteSkipped
from sabacc.model.view import Pot, Stakes
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.play.command import HOST, Deal
from tests.support.tables.plays import all_of, holding, kinds, play_out, stay_until, time_out
from tests.support.tables.table import Table, dealt

POT_LIMIT = {"percent": 100, "of": "hand_pot"}


def blinds(*stacks, **options):
    return dealt(stacks=stacks or (500, 500, 500), **{"sabacc_ante": 0, "field_size": 0, **options})


def antes(*stacks, **options):
    """Seat 1 is first to bet, and each seat has anted 5."""
    return blinds(*stacks, big_blind=0, hand_ante=5, min_bet=10, **options)


def stakes(table):
    return table.view(table.state.turn).betting


def dealt_in(stacks, ruleset="standard", **options):
    table = Table(ruleset=ruleset, seats=[{"stack": stack} for stack in stacks], options=options)
    return sorted(table.play(Deal()).state.live_hand.seats)


def test_hou_19_max_bet_caps_a_bet_and_the_increase_of_a_raise():
    table = antes(max_bet=40)
    assert stakes(table) == Stakes(0, 10, 40)
    assert (
        table.refusal(Bet(41)).message == "You can go to at most 40, which is the limit (HOU-19)."
    )

    assert stakes(table.play(Bet(25))) == Stakes(25, 50, 65)


def test_hou_19_a_share_of_the_hand_pot_counts_the_call():
    table = blinds(max_bet=POT_LIMIT)

    assert stakes(table).max_to == 35  # calls 10, then raises the 25 in the pot
    assert stakes(table.play(Raise(35))).max_to == 115


def test_hou_19_a_share_rounds_down():
    table = antes(sabacc_ante=9, max_bet={"percent": 50, "of": "sabacc_pot"})

    assert stakes(table).max_to == 13


def test_hou_19_the_cap_is_never_below_the_minimum():
    assert stakes(antes(max_bet=3)) == Stakes(0, 10, 10)


def test_hou_19_nobody_goes_all_in_past_the_cap():
    assert antes(500, 46, 500, max_bet=40).refusal(Bet(41)).rule == "HOU-19"
    assert stakes(antes(500, 12, 500, max_bet=40)) == Stakes(0, 7, 7)


def test_hou_19_a_cap_equal_to_min_bet_is_fixed_limit():
    table = blinds(max_bet=10)

    assert stakes(table) == Stakes(10, 20, 20)
    assert stakes(table.play(Raise(20))) == Stakes(15, 30, 30)


@pytest.mark.parametrize("ruleset", ["black-spire", "coruscant-shift"])
def test_hou_19_the_cap_holds_wherever_there_is_betting(ruleset):
    table = dealt(ruleset, max_bet=7)
    while table.state.phase != "betting":
        table.play(table.legal()[0])

    assert stakes(table) == Stakes(0, 1, 7)


def test_hou_20_raises_are_counted_but_blinds_and_bets_are_not():
    table = blinds(max_raises=1).play(Raise(20))
    assert kinds(table.legal()) == ["fold", "call"]
    assert table.refusal(Raise(40)).rule == "HOU-20"

    stay_until(table, "betting", 1).play(Bet(10), Raise(20))
    assert stakes(table) == Stakes(20, None, None)


def test_hou_20_a_short_all_in_counts():
    assert kinds(blinds(13, 500, 500, max_raises=1).play(Raise(13)).legal()) == ["fold", "call"]


def test_hou_20_with_no_raises_a_seat_may_still_bet():
    table = antes(max_raises=0)

    assert kinds(table.play(Bet(10)).legal()) == ["fold", "call"]


def test_hou_21_a_total_is_a_multiple_of_the_step_unless_all_in():
    table = blinds(103, 500, 500, bet_step=5)

    assert stakes(table) == Stakes(10, 20, 103, 5)
    assert [to for to in range(95, 110) if not table.refusal(Raise(to))] == [95, 100, 103]
    assert table.refusal(Raise(22)).message == (
        "A raise must be to a multiple of 5, or all in for 103 (HOU-21)."
    )


def test_hou_21_minimums_round_up_and_maximums_down():
    table = blinds(13, 500, 500, bet_step=5, max_bet=24).play(Raise(13))

    assert stakes(table) == Stakes(8, 25, 35, 5)


def test_hou_21_the_minimum_prevails():
    table = blinds(13, 500, 500, bet_step=5, max_bet=10).play(Raise(13))

    assert stakes(table) == Stakes(8, 25, 25, 5)


def test_hou_22_each_kind_of_all_in_deals_in_its_own_stacks():
    stacks, forced = (0, 1, 5, 6, 17, 18, 500), {"sabacc_ante": 5, "hand_ante": 3}

    assert dealt_in(stacks, **forced) == [3, 4, 5, 6]
    assert dealt_in(stacks, all_in="antes_too", **forced) == [1, 2, 3, 4, 5, 6]
    assert dealt_in(stacks, all_in="bets_only", **forced) == [5, 6]
    assert dealt_in(stacks, all_in="never", **forced) == [5, 6]


@pytest.mark.parametrize("all_in", ["antes_too", "bets_only", "never"])
def test_hou_22_a_game_that_needs_no_chips_still_needs_none(all_in):
    assert dealt_in((0, 0), "corellian-spike", all_in=all_in) == [0, 1]


def test_hou_22_a_seat_that_skips_the_sabacc_ante_cannot_win_that_pot():
    table = holding([15, 8], [10, 9], [10, 8], stacks=(5, 500, 500), all_in="antes_too")
    assert (all_of(table, SabaccAnteSkipped), table.stacks[0]) == ([SabaccAnteSkipped(0)], 5)

    result = play_out(table).result
    assert (result.winners, result.shown[-1].name) == ((0,), "pure_sabacc")
    assert (result.stacks[0], result.sabacc_pot) == (15, 10)


def test_hou_22_with_bets_only_a_seat_still_calls_all_in():
    table = blinds(500, 30, 500, all_in="bets_only").play(Raise(100), Call())

    assert table.view().seats[1].state == "all_in"


def test_hou_22_with_never_a_seat_that_cannot_match_must_fold():
    table = blinds(500, 30, 500, all_in="never").play(Raise(100))

    assert (table.legal(), stakes(table)) == ([Fold()], Stakes(95, None, None))
    assert table.refusal(Call()).message == "You owe 95 and have 25, so you must fold (HOU-22)."


def test_hou_22_with_never_a_seat_with_no_chips_gets_a_turn_only_to_fold():
    table = blinds(500, 500, 10, all_in="never", seconds=30).play(Call(), Call())
    assert table.state.phase == "drawing"

    stay_until(table, "betting", 1).play(Check(), Bet(10), Call())
    assert (table.state.turn, table.legal()) == (2, [Fold()])
    assert time_out(table).view().seats[2].state == "folded"


def test_hou_22_with_never_a_bet_is_full_and_some_rival_can_match_it():
    assert stakes(blinds(500, 30, 60, all_in="never")) == Stakes(10, 20, 60)
    assert blinds(500, 30, 60, all_in="never").refusal(Raise(61)).rule == "HOU-22"
    for stacks in ((19, 500, 500), (500, 19, 15)):
        table = blinds(*stacks, all_in="never")

        assert stakes(table) == Stakes(10, None, None)
        assert table.refusal(Raise(19)).rule == "HOU-22"


def test_hou_22_with_never_a_card_must_be_paid_for_in_full():
    def plays(all_in):
        return kinds(dealt("black-spire", (50, 5), gain_cost=2, swap_cost=3, all_in=all_in).legal())

    assert plays("bets_only") == ["stand", "gain", "swap", "junk"]
    assert plays("never") == ["stand", "gain", "junk"]


def test_hou_23_a_fold_fee_is_in_the_main_pot_but_is_no_stake():
    table = blinds(500, 500, 500, 500, fold_fee={"chips": 3, "to": "hand_pot"}).play(Fold())

    assert (table.stacks[3], table.view().seats[3].stake) == (497, 0)
    assert table.view().pots == [Pot(18, (1, 2, 0))]


@pytest.mark.parametrize("play", ["junk", "fold"])
def test_hou_23_spike_charges_for_a_junk_and_for_a_fold(play):
    table = dealt("black-spire", fold_fee={"chips": 4, "to": "sabacc_pot"})
    stay_until(table, "drawing" if play == "junk" else "betting").play({"type": play})

    assert (table.stacks[1], table.view().sabacc_pot) == (493, 10)


def test_hou_23_the_fee_goes_as_far_as_the_stack_and_comes_before_bet_8():
    table = blinds(500, 7, fold_fee={"chips": 50, "to": "hand_pot"}).play(Fold())

    assert all_of(table, FoldFeePaid | BetReturned) == [FoldFeePaid(1, 2), BetReturned(0, 5)]
    assert table.stacks == [507, 0]


def test_hou_23_a_fold_by_the_clock_pays_and_a_void_returns_the_fee():
    table = time_out(blinds(fold_fee={"chips": 3, "to": "sabacc_pot"}, seconds=30))
    assert (table.stacks[0], table.view().sabacc_pot) == (497, 3)

    table.send(HOST, VoidHand())
    assert (table.stacks, table.view().sabacc_pot) == ([500, 500, 500], 0)


@pytest.mark.parametrize(
    ("stacks", "version", "most"),
    [((5000, 5000, 100), 2, 700), ((5000, 30, 5000), 2, 700), ((5000, 5000, 100), 1, 600)],
)
def test_hou_19_pot_limit_counts_short_blinds_in_full(stacks, version, most):
    options = {"sabacc_ante": 0, "small_blind": 100, "big_blind": 200, "max_bet": POT_LIMIT}
    table = Table(rules_version=version, seats=[{"stack": s} for s in stacks], options=options)

    assert stakes(table.play(Deal())).max_to == most


def test_hou_19_later_rounds_count_only_the_chips_in_the_pot():
    table = blinds(5000, 5000, 100, small_blind=100, big_blind=200, max_bet=POT_LIMIT)
    stay_until(table.play(Call(), Call()), "betting", 1)

    assert stakes(table).max_to == 500


@pytest.mark.parametrize(("version", "rule"), [(2, "BET-10"), (1, None)])
def test_bet_10_a_seat_raises_at_most_100_times_in_a_hand(version, rule):
    table = Table(rules_version=version, seats=[{"stack": 10**6}] * 2).play(Deal())
    table.play(*(Raise(20 + 10 * number) for number in range(200)))
    refusal = table.refusal(Raise(5000))

    assert (refusal and refusal.rule) == rule
    assert any(type(play) is Raise for play in table.legal()) == (rule is None)
