"""REA-5: a corrected report is played as the withdrawn one was, and places stay right."""

import pytest

from sabacc.commands.host import EndGame, Pause, Resume
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import Leave, OpenSeat, SitOut
from sabacc.play.command import HOST
from tests.support.records.exports import SPECTATOR, audited, exported
from tests.support.tables.reports import count, real_table, report, withdrawal
from tests.support.tables.table import Table

FOLDED = {"folded": True}
KNOCK_OUT = {"game_ends": "one_left"}


def table_of(players=3, options=(), **create):
    return real_table(options, seats=[{"stack": 100}] * players, **create)


def all_fold(table):
    return table.send(HOST, report(table, {}, FOLDED, FOLDED))


def withdraw(table):
    return table.send(HOST, withdrawal(table))


def places(table):
    assert audited(exported(table, SPECTATOR)).findings == ()
    return {each.player: each.place for each in table.state.table.places}


@pytest.mark.parametrize("pause_first", [True, False])
def test_a_pause_brings_no_level_into_a_correction(pause_first):
    table = all_fold(table_of(levels=[{"from_minute": 10, "options": {"hand_ante": 30}}]))
    table.now += 11 * 60_000
    right = all_fold(table).stacks

    if pause_first:
        withdraw(table.send(HOST, Pause()))
    else:
        withdraw(table).send(HOST, Pause())
    table.send(HOST, Resume())

    assert all_fold(table).stacks == right == [106, 94, 94]
    assert all_fold(table).stacks == [165, 63, 63]


@pytest.mark.parametrize("reports", [1, 2, 3])
def test_no_report_is_withdrawn_from_before_a_level_that_the_host_has_built_on(reports):
    table = table_of(levels=[{"from_hand": 2, "options": {"hand_ante": 10}}])
    for _ in range(reports):
        all_fold(table)
    table.send(HOST, ChangeOptions({"tie_break": "dice"}))
    for _ in range(reports - 1):
        withdraw(table)

    refusal = table.refusal(withdrawal(table), HOST)

    assert "changed after the level from hand 2" in refusal.message
    assert all_fold(table).stacks == [122, 86, 86]


def test_withdrawing_the_only_report_opens_the_game_again():
    kessel, spike = Table(ruleset="kessel", cards="real", seats=[{}] * 2), all_fold(table_of())
    kessel.send(HOST, count(kessel, 6, 5))

    withdraw(kessel).send(HOST, OpenSeat(given=True, name="Late"))
    kessel.send(HOST, ChangeOptions({"starting_chips": 8}))
    withdraw(spike).send(HOST, ChangeOptions(KNOCK_OUT))

    assert kessel.stacks == [8, 8, 8]
    assert all_fold(spike).state.table.is_knock_out


def test_a_smaller_starting_stock_takes_no_more_than_a_ruling_has_left():
    table = Table(ruleset="kessel", cards="real", seats=[{}] * 2)
    withdraw(table.send(HOST, count(table, 6, 5)))
    table.send(0, {"type": "open_dispute", "hand": 1, "reason": "A miscount."})
    ruling = {"type": "rule_on_dispute", "dispute": 1, "outcome": "adjusted"}
    table.send(HOST, ruling | {"transfers": [{"from": 1, "to": 0, "chips": 5}]})

    assert table.send(HOST, ChangeOptions({"starting_chips": 4})).stacks == [9, 0]


def test_a_newcomer_takes_no_place_from_a_first_hand_that_was_withdrawn():
    table = table_of(options=KNOCK_OUT).send(2, SitOut())
    table.send(HOST, report(table, {}, FOLDED)).send(2, Leave())
    withdraw(table).send(HOST, OpenSeat(given=True, name="New", stack=100))

    table.send(HOST, count(table, 20, 30, 250)).send(HOST, EndGame())

    assert places(table) == {"p4": 1, "p2": 2, "p1": 3}


def test_a_player_who_leaves_once_the_end_is_due_keeps_their_place():
    table = table_of(options=KNOCK_OUT, ends={"hands": 1})
    table.send(HOST, count(table, 200, 50, 20, sabacc_pot=30))

    table.send(0, Leave()).send(HOST, EndGame())

    assert places(table) == {"p1": 1, "p2": 2, "p3": 3}
    assert table.stacks == [210, 60, 30]


def test_such_a_player_is_out_if_the_last_report_is_withdrawn():
    table = all_fold(table_of(options=KNOCK_OUT, ends={"hands": 2}))

    withdraw(all_fold(table).send(0, Leave()))

    assert places(table) == {"p1": 3}
    assert table.state.table.seats[0].player is None
