"""CLS-16 to CLS-21. Seat 0 deals, so a tie-break starts at seat 1."""

import pytest

from sabacc.calculators.settlements import PlayedHand, PlayedSeat, settlement
from sabacc.events.cards import DiceRolled
from sabacc.events.payouts import FinePaid, PotWon
from sabacc.model.ranking import NoTerms
from sabacc.play.betting import Bet, Call, Fold
from sabacc.play.command import Stand
from sabacc.rulesets.classic.calling import CallHand
from sabacc.rulesets.classic.deck import classic_deck
from sabacc.rulesets.classic.events import ExtraCardDealt
from sabacc.rulesets.classic.phases import Draw, Trade
from tests.support.tables.plays import NO_FORCED_BETS, all_of, holding, play_out, stay_until


def shown_down(*hands, **options):
    """Each seat has put 10 in the hand pot and 5 in the sabacc pot, which leaves it 485."""
    return play_out(holding(*hands, **options))


def chips(table):
    return table.stacks, table.view().sabacc_pot


def extra_cards(table):
    return [(event.seat, event.total) for event in all_of(table, ExtraCardDealt)]


def test_cls_7_a_total_matters_only_at_the_showdown():
    table = stay_until(holding([1, 2], ["coins:15", 14], then=[1]), "drawing")
    assert table.view(1).hand_name == "bomb_out"

    assert play_out(table.play(Trade("coins:15"))).result.winners == (1,)


def test_cls_16_the_seats_still_in_show_and_the_best_wins():
    table = play_out(holding([15, 8], [10, 9], [10, 8]).play(Fold()))

    assert [(hand.seat, hand.total) for hand in table.result.shown] == [(1, 19), (2, 18)]
    assert chips(table) == ([495, 505, 485], 15)


def test_cls_16_if_all_bomb_out_the_pot_goes_to_the_sabacc_pot():
    table = shown_down([15, 14], [2, -2])

    assert chips(table) == ([475, 475], 50)
    assert (table.result.winners, table.result.rule) == ((), "CLS-16")


def test_cls_17_sudden_demise_goes_on_among_those_still_tied():
    table = shown_down([5, 5], [6, 4], [7, 3], [1, 8], then=[2, 1, 2, 3, 4])

    assert extra_cards(table) == [(1, 12), (2, 11), (0, 12), (1, 15), (0, 16)]
    assert (table.result.winners, table.result.rule) == ((0,), "CLS-17")


def test_cls_17_the_winner_of_sudden_demise_is_not_compared_with_the_untied():
    assert shown_down([10, 10], [11, 9], [10, 9], then=[-17, -15]).result.winners == (0,)


def test_cls_17_one_card_is_dealt_once_and_those_still_tied_share():
    table = shown_down([5, 5], [6, 4], [7, 3], then=[2, 1, 2], tie_break="one_card")

    assert chips(table) == ([500, 500, 485], 15)


def test_cls_17_dice_are_rolled_until_one_is_highest():
    table = shown_down([5, 5], [6, 4], [7, 3], dice=[1, 1, 1, 5, 2, 5, 3, 4], tie_break="dice")

    assert [roll.seat for roll in all_of(table, DiceRolled)[3:]] == [1, 2, 0, 1, 0]
    assert table.result.winners == (0,)


@pytest.mark.parametrize(
    ("choice", "after"), [("split", ([490, 490, 485], 35)), ("sabacc_pot", ([475, 475, 485], 65))]
)
def test_cls_18_when_every_tied_seat_bombs_out_each_is_fined(choice, after):
    table = shown_down([10, 10], [11, 9], [1, 2], then=[14, 15], all_tied_bomb=choice)

    assert (chips(table), table.result.rule) == (after, "CLS-18")


def with_a_side_pot(*hands, **options):
    """Seat 0 is all in for 10, and the others have staked 30."""
    table = holding(*hands, stacks=[10, 100, 100], **NO_FORCED_BETS, **options)
    return play_out(table.play(Bet(30), Call(), Call()))


def winners_by_pot(table):
    return [(won.pot, won.seat) for won in all_of(table, PotWon)]


def test_cls_19_one_extra_card_serves_every_pot_that_the_seat_is_tied_for():
    table = with_a_side_pot([5, 5], [6, 4], [7, 3], then=[1, 2, 3])

    assert extra_cards(table) == [(1, 11), (2, 12), (0, 13)]
    assert winners_by_pot(table) == [(0, 0), (1, 2)]


def test_cls_19_so_does_one_roll():
    table = with_a_side_pot([5, 5], [6, 4], [7, 3], dice=[1, 1, 1, 4, 3, 6], tie_break="dice")

    assert (len(all_of(table, DiceRolled)), winners_by_pot(table)) == (6, [(0, 0), (1, 1)])


def test_cls_19_it_counts_for_no_other_pot():
    table = with_a_side_pot([10, 10], [11, 9], [1, 2], then=[15, 1])

    assert winners_by_pot(table) == [(0, 0), (1, 1)]


def test_cls_19_with_too_few_cards_to_go_round_the_tied_seats_share():
    rest = list(classic_deck().codes)
    tied = ("coins:9", "coins:1"), ("flasks:9", "flasks:1")
    for card in (*tied[0], *tied[1], "idiot"):
        rest.remove(card)
    seats = tuple(PlayedSeat(0, 10, cards) for cards in (*tied, tuple(rest)))

    answer = settlement(PlayedHand(seats, options={"max_hand_size": 76}), NoTerms())
    assert (answer.rule, answer.stacks) == ("CLS-19", (15, 15, 0))


def test_cls_20_an_extra_card_that_bombs_a_hand_out_brings_the_fine():
    table = shown_down([10, 10], [11, 9], then=[15, 1])

    assert all_of(table, FinePaid) == [FinePaid(1, 10, "bomb_out", "CLS-20")]


@pytest.mark.parametrize(("cards", "fined"), [([10, 9], [1]), ([11, 9], []), ([11, 10], [])])
def test_cls_20_the_caller_pays_unless_it_won_or_shared(cards, fined):
    table = holding([10, 10], cards, then=[1, 1], tie_break="one_card")
    stay_until(table, "drawing", 2).play(CallHand())

    assert [fine.seat for fine in all_of(table, FinePaid)] == fined


def test_cls_20_a_side_pot_does_not_save_the_caller():
    table = holding([10, 10], [10, 9], [1, 2], stacks=[10, 99, 99], call_fine=7, **NO_FORCED_BETS)
    stay_until(table.play(Bet(30)), "drawing", 2).play(CallHand())

    assert all_of(table, FinePaid) == [FinePaid(1, 7, "lost_call", "CLS-20")]


def test_cls_21_a_pure_sabacc_takes_the_sabacc_pot():
    assert chips(shown_down([-15, -8], [15, 8])) == ([515, 485], 0)


def test_cls_21_so_does_the_idiots_array():
    table = stay_until(holding([0, 2], [15, 8], then=[3]), "drawing").play(Stand(), Draw())

    assert chips(play_out(table)) == ([515, 485], 0)


def test_cls_21_a_pure_sabacc_that_wins_only_a_side_pot_does_not():
    table = with_a_side_pot([-15, -8], [15, 8], [15, 14], bomb_fine=7)

    assert chips(table) == ([37, 110, 63], 0)


def test_cls_21_an_extra_card_can_make_such_a_hand_or_spoil_it():
    assert chips(shown_down([10, 10], [11, 9], then=[1, 3])) == ([515, 485], 0)
    assert chips(shown_down([15, 8], [14, 9], then=[-8, -2])) == ([505, 485], 10)


def test_cls_21_those_who_share_the_main_pot_share_it():
    table = shown_down([15, 8], [14, 9], [1, 2], then=[0, 0], tie_break="one_card")

    assert chips(table) == ([507, 508, 485], 0)
