"""POT-1 to POT-5."""

from sabacc.events.cards import CardsShown
from sabacc.events.payouts import FinePaid, PotWon, SabaccPotWon
from sabacc.model.view import Pot
from sabacc.play.betting import Bet, Call, Check, Fold
from sabacc.play.command import Stand
from sabacc.rulesets.classic.calling import CallHand
from tests.support.tables.plays import NO_FORCED_BETS, all_of, holding, play_out, stay_until

ONE_CARD = {**NO_FORCED_BETS, "tie_break": "one_card"}


def test_pot_1_the_last_seat_wins_unseen_and_unfined_and_leaves_the_sabacc_pot():
    for cards in ([15, 8], [15, 14]):
        table = holding([1, 2], [3, 4], cards).play(Fold(), Fold())

        assert (table.stacks, table.view().sabacc_pot) == ([495, 490, 500], 15)
        assert (table.result.rule, table.result.shown, all_of(table, CardsShown)) == (
            "POT-1",
            (),
            [],
        )


def test_pot_2_an_all_in_seat_keeps_its_claim_on_the_main_pot():
    table = holding([10, 12], [10, 11], [10, 9], stacks=[100, 500, 500], **NO_FORCED_BETS)
    table.play(Bet(100), Call(), Call(), Stand(), Stand(), Stand(), Bet(50), Call())
    assert table.view().pots == [Pot(300, (1, 2, 0)), Pot(100, (1, 2))]

    assert play_out(table).stacks == [300, 450, 350]


def test_pot_2_a_shared_main_pot_and_a_side_pot():
    hands = [10, 10], [11, 9], [9, 8], [7, 8]
    table = holding(*hands, then=[1, 1], stacks=[50, 50, 200, 200], **ONE_CARD)

    assert play_out(table.play(Check(), Bet(200), Call(), Call(), Call())).stacks == [
        100,
        100,
        300,
        0,
    ]


def test_pot_2_the_hand_ante_is_part_of_a_stake():
    table = holding([10, 12], [10, 11], [10, 9], ruleset="celebration", stacks=[7, 500, 500])

    assert play_out(table).stacks == [6, 496, 490]


def test_pot_2_a_pot_with_one_contestant_is_its_own_even_with_a_bomb_out():
    table = holding([10, 12], [15, 14], [10, 9], stacks=[100, 500, 500], **NO_FORCED_BETS)
    table.play(Bet(150), Call(), Call(), Stand(), Stand(), Stand(), Check(), Fold())

    assert all_of(play_out(table), PotWon)[1] == PotWon(1, 100, 1, "POT-2")


def test_pot_3_odd_chips_go_to_the_sharers_from_the_dealers_left():
    table = holding([10, 10], [1, 2], [11, 9], [12, 8], then=[1, 1, 1], **ONE_CARD)
    play_out(table.play(Bet(2), Call(), Call(), Call()))

    assert [(won.seat, won.chips) for won in all_of(table, PotWon)] == [(2, 3), (3, 3), (0, 2)]


def test_pot_4_pots_are_paid_then_fines_then_the_sabacc_pot():
    hands = [15, 8], [15, 14], [10, 9], [10, 8]
    table = holding(*hands, stacks=[10, 500, 20, 500], bomb_fine=7, **NO_FORCED_BETS)
    play_out(table.play(Bet(30), Call(), Call(), Call()))

    assert all_of(table, PotWon | FinePaid | SabaccPotWon) == [
        PotWon(0, 40, 0, "CLS-4"),
        PotWon(2, 30, 1, "CLS-5"),
        PotWon(3, 20, 2, "CLS-7"),
        FinePaid(1, 7, "bomb_out", "CLS-20"),
        SabaccPotWon(0, 7, "CLS-21"),
    ]


def fines(table):
    return [(fine.seat, fine.chips, fine.cause) for fine in all_of(play_out(table), FinePaid)]


def test_pot_5_a_percentage_is_of_the_whole_hand_pot_and_rounded_up():
    fine = {"percent": 10, "of": "hand_pot"}
    table = holding([1, 2], [15, 14], [3, 4], stacks=[11, 99, 99], bomb_fine=fine, **NO_FORCED_BETS)

    assert fines(table.play(Bet(30), Call(), Call())) == [(1, 8, "bomb_out")]


def test_pot_5_one_seats_fine_does_not_raise_the_next():
    table = holding([15, 13], [15, 14], [3, 4], bomb_fine={"percent": 50, "of": "sabacc_pot"})

    assert fines(table) == [(1, 8, "bomb_out"), (0, 8, "bomb_out")]


def test_pot_5_a_seat_pays_only_its_largest_fine():
    for call_fine, paid in ((25, (1, 25, "lost_call")), (3, (1, 10, "bomb_out"))):
        table = stay_until(holding([1, 2], [15, 14], call_fine=call_fine), "drawing", 2)

        assert fines(table.play(CallHand())) == [paid]


def test_pot_5_a_fine_stops_at_the_stack():
    assert fines(holding([1, 2], [15, 14], stacks=[500, 18])) == [(1, 3, "bomb_out")]
    assert fines(holding([1, 2], [15, 14], stacks=[500, 15])) == []
