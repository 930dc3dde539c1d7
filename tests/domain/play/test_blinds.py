"""BET-9: sitting out does not save a blind. Seat 0 deals first, and the blinds are 5 and 10."""

import pytest

from sabacc.commands.host import VoidHand
from sabacc.commands.seats import SitIn, SitOut
from sabacc.events.bets import BlindMissed, BlindPosted, MissedBlindPaid
from sabacc.play.command import HOST, Deal
from sabacc.table_text import table_text
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import all_of, fold_out
from tests.support.tables.table import Table


def seated(stacks=(500,) * 4, rules_version=None, **options):
    seats = [{"stack": stack} for stack in stacks]
    return Table(rules_version=rules_version, seats=seats, options={"sabacc_ante": 0, **options})


def back_after(table, seat, hands):
    """The seat sits out so many hands, and is dealt into the next."""
    table.send(seat, SitOut())
    for _ in range(hands):
        fold_out(table.play(Deal()))
    return table.send(seat, SitIn()).play(Deal())


@pytest.mark.parametrize(("seat", "owes"), [(1, True), (2, True), (3, False)])
def test_a_player_owes_only_if_the_blinds_pass_their_seat(seat, owes):
    table = seated().send(seat, SitOut()).play(Deal())

    assert all_of(table, BlindMissed) == [BlindMissed(seat)] * owes


def test_the_view_shows_the_debt_until_the_player_is_dealt_in():
    table = fold_out(seated().send(2, SitOut()).play(Deal())).send(2, SitIn())

    assert [seat.owes_blind for seat in table.view().seats] == [False, False, True, False]
    assert "Seat 2: 500 chips, owes a big blind" in table_text(table.view())
    assert not any(seat.owes_blind for seat in table.play(Deal()).view().seats)


def test_one_big_blind_is_paid_to_the_main_pot_and_is_no_stake():
    table = back_after(seated(), 2, hands=5)
    seen = table.view()

    assert all_of(table, BlindMissed) == [BlindMissed(2)]
    assert all_of(table, MissedBlindPaid) == [MissedBlindPaid(2, 10)]
    assert seen.hand_pot == 25
    assert sum(seat.stake for seat in seen.seats) == 15

    fold_out(fold_out(table).play(Deal()))
    assert len(all_of(table, MissedBlindPaid)) == 1
    assert audited(exported(table)).verdict == "verified"
    assert audited(exported(table, hand=6)).verdict == "verified"


def test_a_player_who_returns_as_the_big_blind_pays_only_that():
    table = back_after(seated(), 2, hands=3)

    assert table.last(BlindPosted).seat == 2
    assert all_of(table, BlindMissed) == [BlindMissed(2)]
    assert not all_of(fold_out(table).play(Deal()), MissedBlindPaid)


def test_the_payment_never_takes_the_last_chip_and_a_void_returns_it():
    table = back_after(seated((500, 7, 500, 500)), 1, hands=1)

    assert table.last(MissedBlindPaid) == MissedBlindPaid(1, 6)
    assert table.send(HOST, VoidHand()).stacks[1] == 7


@pytest.mark.parametrize("dealer_small", [False, True])
def test_the_third_player_cannot_dodge_by_leaving_two(dealer_small):
    table = back_after(seated((500,) * 3, heads_up_dealer_small=dealer_small), 2, hands=1)

    assert all_of(table, MissedBlindPaid) == [MissedBlindPaid(2, 10)]


@pytest.mark.parametrize(
    "terms", [{"rules_version": 1}, {"blind_rotation": "in_turn"}, {"big_blind": 0}]
)
def test_nothing_is_owed_in_an_older_game_or_unless_blinds_follow_the_dealer(terms):
    table = back_after(seated(**terms), 2, hands=1)

    assert not all_of(table, BlindMissed) + all_of(table, MissedBlindPaid)
