"""HOU-24 and HOU-25: who pays the sabacc ante, and who the blinds."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from sabacc.commands.host import VoidHand
from sabacc.commands.seats import ClaimSeat, OpenSeat, SitIn, SitOut
from sabacc.events.bets import BlindPosted, SabaccAntePaid
from sabacc.play.command import GUEST, HOST, Deal
from tests.support.tables.plays import NO_SHIFTS, all_of, fold_out, play_out
from tests.support.tables.table import Table


def seated(seats=3, stack=500, create=(), **options):
    return Table(seats=[{"stack": stack}] * seats, options=options, **dict(create))


def antes_of_a_deal(table):
    """Deals, and gives the seats that paid the sabacc ante."""
    before = len(all_of(table, SabaccAntePaid))
    return sorted(paid.seat for paid in all_of(table.play(Deal()), SabaccAntePaid)[before:])


def positions(table):
    """Deals and folds a hand, and gives its dealer, small blind and big blind."""
    small, big = all_of(fold_out(table.play(Deal())), BlindPosted)[-2:]
    return table.state.table.dealer, small.seat, big.seat


def test_hou_24_the_ante_is_paid_only_when_the_pot_is_empty():
    pure_sabacc = {"cards": ["coins:15", "coins:1", "coins:2", "coins:8"], "dice": NO_SHIFTS}
    table = seated(create={"script": [{}, pure_sabacc]}, sabacc_ante_when="pot_empty")

    assert antes_of_a_deal(table) == [0, 1, 2]
    assert antes_of_a_deal(fold_out(table)) == []
    assert play_out(table).view().sabacc_pot == 0
    assert antes_of_a_deal(table) == [0, 1, 2]


def test_hou_24_a_seat_that_missed_that_hand_pays_once_when_next_dealt_in():
    table = seated(sabacc_ante_when="pot_empty").send(2, SitOut())
    assert antes_of_a_deal(table) == [0, 1]

    fold_out(table).send(2, SitIn()).send(HOST, OpenSeat()).send(GUEST, ClaimSeat(1))
    assert antes_of_a_deal(table) == [2, 3]
    assert antes_of_a_deal(table.send(HOST, VoidHand())) == [2, 3]
    assert antes_of_a_deal(fold_out(table)) == []


def test_hou_24_nobody_antes_to_a_starting_pot():
    assert antes_of_a_deal(seated(create={"sabacc_pot": 9}, sabacc_ante_when="pot_empty")) == []


def test_hou_24_an_ante_that_is_not_due_keeps_nobody_out():
    assert seated(stack=3, sabacc_ante_when="pot_empty").state.turn is None
    assert seated(stack=3, create={"sabacc_pot": 1}, sabacc_ante_when="pot_empty").state.turn == 0


def test_hou_25_at_a_steady_table_nothing_differs():
    tables = seated(4), seated(4, blind_rotation="in_turn")
    usual, in_turn = ([positions(table) for _ in range(5)] for table in tables)

    assert in_turn == usual


def test_hou_25_the_big_blind_moves_on_and_the_others_follow_from_it():
    table = seated(5, blind_rotation="in_turn")
    assert positions(table) == (0, 1, 2)

    assert positions(table.send(2, SitOut())) == (0, 1, 3)


def test_hou_25_a_seat_that_missed_a_hand_waits_for_the_big_blind():
    table = seated(4, blind_rotation="in_turn").send(1, SitOut())
    assert positions(table) == (0, 2, 3)

    table.send(1, SitIn())
    assert (positions(table), 1 in table.result.dealt_in) == ((2, 3, 0), False)
    assert positions(table) == (3, 0, 1)


def test_hou_25_nobody_waits_if_that_would_leave_one_seat():
    table = seated(4, blind_rotation="in_turn").send(2, SitOut()).send(3, SitOut())
    assert positions(table) == (0, 1, 0)

    table.send(2, SitIn()).send(3, SitIn()).send(0, SitOut())
    assert positions(table) == (2, 3, 1)


@pytest.mark.parametrize(("swapped", "expected"), [(False, (1, 2, 1)), (True, (2, 2, 1))])
def test_hou_25_two_seats_follow_bet_1(swapped, expected):
    table = seated(blind_rotation="in_turn", heads_up_dealer_small=swapped)
    positions(table)

    assert positions(table.send(0, SitOut())) == expected
    assert positions(table)[2] == 2


def test_hou_25_the_position_moves_on_after_a_void():
    table = seated(blind_rotation="in_turn").play(Deal()).send(HOST, VoidHand())

    assert positions(table) == (1, 2, 0)


def test_hou_25_has_no_effect_without_blinds():
    table = seated(blind_rotation="in_turn", big_blind=0).send(1, SitOut())
    fold_out(table.play(Deal())).send(1, SitIn())

    assert len(table.play(Deal()).state.live_hand.seats) == 3


def dodge_the_blinds(rotation):
    """Seat 0 sits out of each of twelve hands in which it would post a blind."""
    table, played = seated(5, blind_rotation=rotation), 0
    for _ in range(12):
        trial = Table(seats=[{}, {}])
        trial.state = table.state
        if dodging := 0 in positions(trial)[1:]:
            table.send(0, SitOut())
        positions(table)
        played += 0 in table.result.dealt_in
        if dodging:
            table.send(0, SitIn())
    assert not [blind for blind in all_of(table, BlindPosted) if blind.seat == 0]
    return played


def test_hou_25_a_player_who_dodges_the_blinds_gets_no_more_hands():
    assert dodge_the_blinds("dealer") >= 7
    assert dodge_the_blinds("in_turn") == 3  # those before the big blind first came round


def test_hou_25_however_seats_come_and_go_nobody_pays_twice_running_or_is_passed_over():
    rng, table = random.Random(25), seated(6, 10_000, blind_rotation="in_turn")
    big_blinds, free_hands = [], Counter()
    for _ in range(150):
        seat = rng.randrange(6)
        table.send(seat, SitIn() if table.state.table.seats[seat].sitting_out else SitOut())
        if table.state.turn is not None:
            big_blinds.append(positions(table)[2])
            free_hands.update(table.result.dealt_in)
            free_hands[big_blinds[-1]] = 0

            assert max(free_hands.values()) < 6
    assert len(big_blinds) > 100
    assert all(one != following for one, following in pairwise(big_blinds))
