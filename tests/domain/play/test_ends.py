"""END-1 to END-3: a table's `ends`, and levels by the clock."""

import random

import pytest

from sabacc.commands.host import EndGame, Pause, Resume, VoidHand
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import Leave
from sabacc.library.refused import Refused
from sabacc.play.command import HOST, Deal
from sabacc.rulesets import RULESETS
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import fold_out
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import Table

MINUTE = 60_000
LEVELS = [
    {"from_minute": 10, "options": {"big_blind": 40}},
    {"from_minute": 20, "options": {"hand_ante": 5}},
]


def wait(table, minutes):
    table.now += minutes * MINUTE
    return table


def hand(table, minutes=0):
    return fold_out(wait(table.play(Deal()), minutes))


def verified(table):
    return audited(exported(table)).verdict == "verified"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_end_1_a_game_ends_after_its_hands(ruleset):
    options = {"starting_chips": 20} if ruleset == "kessel" else {}
    table = Table(ruleset=ruleset, seats=[{}, {}, {}], options=options, ends={"hands": 1})
    play_hands(table, random.Random(1), 5)

    assert (table.view().status, table.view().hand) == ("ended", 1)
    assert len(table.view().places) == (3 if ruleset == "kessel" else 0)
    assert verified(table)


def test_end_1_a_void_is_no_hand():
    table = hand(Table(seats=[{}, {}], ends={"hands": 2})).play(Deal()).send(HOST, VoidHand())
    assert (table.view().status, table.view().hands_left) == ("active", 1)

    assert hand(table).view().status == "ended"
    assert verified(table)


def test_end_1_time_runs_from_the_first_deal_and_stands_in_a_pause():
    table = hand(wait(Table(seats=[{}, {}], ends={"minutes": 10}), 60), 6)
    hand(wait(table.send(HOST, Pause()), 60).send(HOST, Resume()), 3)
    assert table.view().timer.played_ms // MINUTE == 9

    wait(table, 5).play(Deal()).send(HOST, VoidHand())
    assert table.view().status == "active"
    assert hand(table).view().status == "ended"
    assert verified(table)


def test_end_1_whichever_comes_first_ends_the_game():
    table = Table(seats=[{}, {}], options={"game_ends": "all_have_dealt"}, ends={"hands": 9})

    assert hand(hand(table)).view().status == "ended"


@pytest.mark.parametrize("ruleset", ["standard", "kessel"])
def test_end_1_a_game_ends_when_it_is_down_to_its_players(ruleset):
    options = {"starting_chips": 20} if ruleset == "kessel" else {}
    table = Table(ruleset=ruleset, seats=[{}] * 3, options=options, ends={"players": 2})
    play_hands(table, random.Random(3), 1)
    assert table.view().status == "active"

    view = table.send(2, Leave()).view()
    assert (view.status, view.places[-1].seat, len(view.places)) == ("ended", 2, 3)
    assert view.winners
    assert verified(table)


def test_end_1_a_game_that_ends_by_players_stays_a_knock_out():
    table = Table(seats=[{}] * 3, ends={"players": 2})

    assert table.refusal(ChangeOptions({"game_ends": "host"}), HOST).field == "options.game_ends"


@pytest.mark.parametrize(("version", "shares"), [(1, [0, 0, 101]), (None, [33, 34, 34])])
def test_end_2_those_still_in_rank_by_stack_and_share_the_sabacc_pot(version, shares):
    options = {"game_ends": "one_left", "sabacc_ante": 0}
    seats = [{"stack": stack} for stack in (200, 400, 600)]
    table = hand(Table(0, version, seats=seats, options=options, sabacc_pot=101))
    before = table.stacks

    assert [placing.seat for placing in table.send(HOST, EndGame()).view().places] == [2, 1, 0]
    assert [after - stack for after, stack in zip(table.stacks, before, strict=True)] == shares


def test_end_3_a_level_applies_from_the_first_deal_after_its_minute():
    table = hand(Table(seats=[{}, {}], levels=LEVELS), 9)
    assert hand(table).view().options["big_blind"] != 40

    options = hand(wait(table, 11)).view().options
    assert (options["big_blind"], options["hand_ante"], table.view().next_level) == (40, 5, None)
    assert verified(table)


def test_end_3_a_level_and_the_hosts_change_apply_in_the_order_that_they_came():
    table = hand(Table(seats=[{}, {}], levels=LEVELS), 10)
    table.send(HOST, ChangeOptions({"big_blind": 30, "hand_ante": 1}))
    options = hand(wait(table, 10)).view().options

    assert (options["big_blind"], options["hand_ante"]) == (30, 5)


def test_end_3_a_level_that_comes_due_between_hands_puts_a_short_stack_out_first():
    levels = [{"from_minute": 5, "options": {"sabacc_ante": 300}}]
    table = Table(seats=[{}, {}, {"stack": 200}], levels=levels, ends={"players": 1})
    view = wait(hand(table), 5).play(Deal()).view()

    assert (view.hand, [placing.seat for placing in view.places]) == (1, [2])
    assert hand(table).result.dealt_in == (0, 1)
    assert verified(table)


@pytest.mark.parametrize(
    ("create", "field"),
    [
        ({"ends": {}}, "ends"),
        ({"ends": {"hands": 1, "minutes": 1}}, "ends"),
        ({"levels": [{"options": {}}]}, "levels.0.from_hand"),
        ({"levels": [LEVELS[0], {"from_hand": 30, "options": {}}]}, "levels.1.from_hand"),
        ({"levels": LEVELS[::-1]}, "levels.1.from_minute"),
    ],
)
def test_an_end_or_a_schedule_that_cannot_work_is_refused(create, field):
    with pytest.raises(Refused) as refused:
        Table(seats=[{}, {}], **create)

    assert refused.value.field == field
