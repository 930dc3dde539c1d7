"""HOU-26, HOU-29 and HOU-30: how a game begins, and how it ends."""

import pytest

from sabacc.commands.host import EndGame, VoidHand
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import AddChips, ClaimSeat, Leave, OpenSeat, ReplaceToken, SitIn, SitOut
from sabacc.events.payouts import SabaccPotSentOn, SabaccPotWon
from sabacc.events.turns import TurnTimedOut
from sabacc.play import turn_clock
from sabacc.play.betting import Call, Check, Fold, Raise
from sabacc.play.command import GUEST, HOST, Deal
from sabacc.record.prose import prose
from tests.support.records.exports import audited, exported, places_in
from tests.support.tables.plays import all_of, fold_out, holding, play_out, time_out
from tests.support.tables.table import Table, dealt

KNOCK_OUT = {"game_ends": "one_left"}


def places_by_seat(table):
    return {placing.seat: placing.place for placing in table.view().places}


def all_in(*stacks):
    """Everyone goes all in, and seat 0 has the best hand."""
    hands = [[15, 7], [10, 9], [10, 8], [9, 8]][: len(stacks)]
    table = holding(*hands, stacks=stacks, **KNOCK_OUT)
    while table.state.phase == "betting":
        most = table.view(table.state.turn).betting.max_to
        table.play(Raise(most) if most else Call())
    return play_out(table)


def finish_picking(table):
    while table.state.phase == "picking_tokens":
        table.play(table.legal()[0])
    return table


def test_hou_26_a_game_can_end_when_the_sabacc_pot_is_won():
    def status(cards, **options):
        table = holding(cards, [10, 9], game_ends="sabacc_pot_won", **options)
        return play_out(table).view().status

    assert status([15, 8]) == "ended"
    assert status([15, 7]) == "active"
    assert status([15, 8], sabacc_ante=0) == "active"


def test_hou_26_a_game_can_end_when_all_have_dealt_and_a_void_does_not_count():
    table = dealt(game_ends="all_have_dealt").send(HOST, VoidHand())
    for _ in range(3):
        fold_out(table.play(Deal()))

    assert (table.view().status, table.view().hand, table.view().dealer) == ("ended", 4, 0)


def test_hou_26_only_the_first_hands_seats_that_could_still_play_must_deal():
    table = dealt(game_ends="all_have_dealt").send(HOST, OpenSeat(bot="easy"))
    assert fold_out(fold_out(table).play(Deal())).view().status == "active"
    assert table.send(HOST, ReplaceToken(2)).view().status == "active"

    assert table.send(2, SitOut()).view().status == "ended"


def test_hou_26_places_within_a_hand_go_by_the_stacks_that_began_it():
    table = all_in(500, 100, 300, 100)

    assert places_by_seat(table) == {0: 1, 2: 2, 1: 3, 3: 3}
    assert [placing.place for placing in table.view().places] == [1, 2, 3, 3]
    assert [seat.state for seat in table.view().seats] == ["waiting", "out", "out", "out"]
    assert "Seat 2 finishes in 2nd place (HOU-26)." in prose(table.entries)


def test_hou_26_the_last_player_wins_and_takes_the_sabacc_pot():
    table = all_in(500, 100, 300)

    assert (table.view().status, table.view().winners) == ("ended", (0,))
    assert (table.last(SabaccPotWon), table.stacks) == (SabaccPotWon(0, 15, "HOU-26"), [900, 0, 0])
    assert audited(exported(table)).findings == ()


def test_hou_26_places_go_by_the_order_of_going_out():
    table = all_in(200, 100, 900)
    assert places_by_seat(table) == {1: 3}

    assert places_by_seat(table.send(2, Leave())) == {0: 1, 2: 2, 1: 3}


def test_hou_26_nobody_joins_or_adds_chips_once_the_first_hand_is_dealt():
    table = Table(seats=[{}, {}, {"open": True}], options=KNOCK_OUT)
    table.send(HOST, AddChips(seat=0, chips=5)).send(HOST, OpenSeat(bot="easy")).play(Deal())

    for by, command in (
        (HOST, AddChips(seat=0, chips=5)),
        (HOST, OpenSeat()),
        (GUEST, ClaimSeat(1)),
    ):
        assert table.refusal(command, by).rule == "HOU-26"


def test_hou_26_a_seat_that_sits_out_is_dealt_in_and_played_by_the_server():
    table = dealt(**KNOCK_OUT).send(1, SitOut()).play(Fold())
    assert table.state.turn == 1  # it still plays this hand

    table.play(Fold())
    assert (table.state.turn, table.state.deadline is not None) == (1, True)
    time_out(table)
    assert (table.last(TurnTimedOut), table.state.turn) == (TurnTimedOut(1, "away"), 2)
    assert table.view().seats[1].state == "folded"

    fold_out(table.send(1, SitIn()))
    assert len(all_of(fold_out(table.play(Deal())), TurnTimedOut)) == 1


def test_hou_26_a_seat_too_short_for_the_next_hands_options_is_out_for_good():
    table = fold_out(dealt(stacks=(50, 500, 500), **KNOCK_OUT))
    table.send(HOST, ChangeOptions({"sabacc_ante": 45})).send(
        HOST, ChangeOptions({"sabacc_ante": 1})
    )

    assert places_by_seat(table) == {0: 3}
    assert sorted(table.play(Deal()).state.live_hand.seats) == [1, 2]


def test_hou_26_a_level_can_put_everyone_out_at_once():
    levels = [{"from_hand": 2, "options": {"sabacc_ante": 900}}]
    seats = [{"stack": stack} for stack in (100, 300, 300)]
    options = {**KNOCK_OUT, "big_blind": 0, "sabacc_ante": 5}
    table = fold_out(Table(seats=seats, options=options, levels=levels).play(Deal()))

    assert table.result.stacks == (95, 295, 295)
    assert (places_by_seat(table), table.view().winners) == ({1: 1, 2: 1, 0: 3}, (1, 2))
    assert [won.chips for won in all_of(table, SabaccPotWon)] == [8, 7]


def test_hou_26_the_best_placed_gets_the_pot_even_after_leaving():
    table = dealt(stacks=(500, 100, 100), **KNOCK_OUT).send(1, Leave()).send(2, Leave())
    table.send(0, Leave())

    assert (table.view().winners, table.last(SabaccPotSentOn)) == ((0,), SabaccPotSentOn(0, 15))


def test_hou_26_if_the_host_ends_a_knock_out_those_still_in_rank_by_stack():
    table = all_in(200, 100, 900).send(HOST, EndGame())

    assert (places_by_seat(table), table.view().winners) == ({2: 1, 0: 2, 1: 3}, (2,))


def test_hou_26_every_player_of_any_game_has_a_place():
    by_net = fold_out(dealt(stacks=(500,) * 4))
    assert (by_net.result.net, places_in(by_net)) == ((-5, -10, 0, -5), [2, 4, 1, 2])
    assert places_in(all_in(200, 100, 900)) == [2, 3, 1]

    left_early = Table(seats=[{}, {}, {}], options=KNOCK_OUT).send(0, Leave()).play(Deal())
    assert places_in(left_early) == [3, 1, 1]


@pytest.mark.parametrize("options", [{}, KNOCK_OUT])
def test_hou_26_places_leave_out_the_hand_in_play(options):
    table = fold_out(dealt(stacks=(500, 500), **options))
    leader = table.result.winners[0]
    between_hands = places_in(table)

    table.play(Deal())
    if table.state.turn != leader:
        table.play(Call())
    table.play(Raise(table.view(leader).betting.max_to))

    assert (table.stacks[leader], between_hands[leader]) == (0, 1)
    assert places_in(table) == between_hands


@pytest.mark.parametrize(("version", "winner"), [(None, 1), (1, 0)])
def test_hou_26_those_who_go_out_together_rank_by_the_chips_they_have_left(version, winner):
    table = Table(
        rules_version=version,
        seats=[{"stack": 55}, {"stack": 45}],
        options={**KNOCK_OUT, "sabacc_ante": 0, "big_blind": 0, "hand_ante": 20},
        levels=[{"from_hand": 2, "options": {"sabacc_ante": 70}}],
    )

    table.play(Deal(), Check(), Fold())

    assert (table.result.stacks, table.view().winners) == ((35, 65), (winner,))
    assert audited(exported(table)).findings == ()


def test_hou_26_bots_play_a_knock_out_on_by_themselves_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(turn_clock, "UNATTENDED_HANDS", 2)
    table = Table(seats=[{}, {"bot": "easy"}, {"bot": "easy"}], options=KNOCK_OUT)
    fold_out(table.play(Deal()).send(0, Leave()))
    while table.state.deadline:
        fold_out(time_out(table))

    assert (table.view().hand, table.view().status) == (3, "active")


def test_hou_26_no_clock_deals_to_a_table_where_everyone_sits_out():
    table = fold_out(dealt(stacks=(500, 500), seconds=30, **KNOCK_OUT))

    assert table.send(0, SitOut()).send(1, SitOut()).state.deadline is None


def test_hou_29_a_game_may_start_with_a_pot_and_any_dealer():
    table = Table(seats=[{}, {}, {}], sabacc_pot=100, dealer=2).play(Deal())

    assert (table.view().dealer, table.view().sabacc_pot) == (2, 115)
    assert fold_out(table).state.turn == 0


def test_hou_29_a_dealer_who_is_not_dealt_in_passes_the_deal_left():
    assert Table(seats=[{}, {}, {"stack": 0}, {}], dealer=2).state.turn == 3
    assert Table(seats=[{}, {}, {"open": True}], dealer=2).state.turn == 0


@pytest.mark.parametrize(
    ("seats", "stacks", "left"),
    [([{}, {"open": True}, {}], [1051, 1000, 1050], 0), ([{"open": True}] * 2, [1000] * 2, 101)],
)
def test_hou_29_the_seated_players_share_the_pot_of_a_game_with_no_hand(seats, stacks, left):
    table = Table(seats=seats, sabacc_pot=101, options=KNOCK_OUT).send(HOST, EndGame())

    assert (table.stacks, table.view().sabacc_pot, table.view().winners) == (stacks, left, ())
    assert audited(exported(table)).verdict == "verified"


@pytest.mark.parametrize("clock", [{"turn_seconds": 30}, {"auto_deal": True}, {"dealer": 1}])
def test_hou_30_no_clock_or_bot_starts_the_game_while_a_seat_is_open(clock):
    seats = [{}, {"bot": "easy"}, {"open": True}]
    assert Table(seats=seats, **clock).state.deadline

    table = Table(seats=seats, wait_for_invited=True, **clock)
    assert table.state.deadline is None
    assert time_out(table.send(GUEST, ClaimSeat(1))).view().hand == 1


@pytest.mark.parametrize(
    "closed",
    [
        {"ruleset": "kessel"},
        {"options": KNOCK_OUT},
        {"levels": [{"from_hand": 1, "options": KNOCK_OUT}]},
    ],
)
def test_hou_30_a_game_that_nobody_can_join_later_waits_by_default(closed):
    create = {"seats": [{}, {}, {"open": True}], "turn_seconds": 30, **closed}
    waiting = Table(**create)
    assert (waiting.view().wait_for_invited, waiting.state.deadline) == (True, None)
    assert waiting.send(GUEST, ClaimSeat(1)).state.deadline

    starting = Table(wait_for_invited=False, **create)
    assert starting.state.deadline
    for table in (waiting, starting):
        assert audited(exported(table)).findings == ()


@pytest.mark.parametrize(("version", "waits"), [(1, False), (2, True)])
def test_hou_30_a_game_that_is_changed_into_a_knock_out_waits(version, waits):
    table = Table(rules_version=version, seats=[{}, {}, {"open": True}], turn_seconds=30)
    assert table.send(HOST, ChangeOptions({"hand_ante": 3})).state.deadline

    table.send(HOST, ChangeOptions(KNOCK_OUT))

    assert (table.view().wait_for_invited, table.state.deadline is None) == (waits, waits)
    fold_out(time_out(table.send(GUEST, ClaimSeat(1))))
    assert audited(exported(table)).findings == ()


def test_hou_30_a_knock_out_that_was_told_not_to_wait_stays_so():
    seats = [{}, {}, {"open": True}]
    table = Table(seats=seats, options=KNOCK_OUT, wait_for_invited=False, turn_seconds=30)

    assert table.send(HOST, ChangeOptions({**KNOCK_OUT, "hand_ante": 3})).state.deadline


@pytest.mark.parametrize("by", [HOST, 0])
def test_hou_30_the_host_or_a_person_may_deal_and_then_the_clock_runs(by):
    table = Table(seats=[{}, {}, {"open": True}], wait_for_invited=True, turn_seconds=30)

    assert table.send(by, Deal()).state.deadline
    assert fold_out(table).state.deadline


def kessel_with_an_open_seat():
    seats = [{"bot": "easy"}, {}, {"open": True}]
    return Table(ruleset="kessel", seats=seats, wait_for_invited=True, turn_seconds=30)


def test_hou_30_kessels_picks_have_no_clock_and_bots_put_theirs_off():
    table = kessel_with_an_open_seat()
    assert (table.state.turn, table.state.deadline) == (1, None)

    finish_picking(table)
    assert (table.state.deadline, table.state.table.seats[0].kept) == (None, 0)
    table.send(GUEST, ClaimSeat(1))
    assert (table.state.phase, table.state.turn) == ("picking_tokens", 0)


def test_hou_30_a_kessel_bot_that_has_not_picked_is_dealt_its_tokens():
    table = finish_picking(kessel_with_an_open_seat()).send(HOST, Deal())
    assert [seat.kept for seat in table.state.table.seats] == [3, 3, 0]

    table.send(HOST, VoidHand()).send(HOST, Deal()).send(HOST, VoidHand())
    assert audited(exported(table.send(HOST, EndGame()))).verdict == "verified"
