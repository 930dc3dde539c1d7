"""TBL-9: deadlines, time-outs, automatic deals and pauses."""

import pytest

from sabacc.commands.host import Pause, RestartClock, Resume, TimeOut, VoidHand
from sabacc.commands.seats import Leave, SitIn, SitOut
from sabacc.events.bets import SeatChecked, SeatFolded
from sabacc.events.cards import SeatStood
from sabacc.model import timestamps
from sabacc.play.betting import Call, Check, Fold, Raise
from sabacc.play.command import CLOCK, HOST, Deal, Stand
from sabacc.play.turn_clock import READING_PAUSE_MS
from sabacc.rulesets.classic.phases import Draw, Protect
from tests.support.tables.plays import all_of, cards_of, fold_out, stay_until, time_out
from tests.support.tables.table import Table


def timed(*seats, **create):
    return Table(seats=seats or [{}] * 3, turn_seconds=30, **create).play(Deal())


def ms_left(table):
    """As of the last command."""
    return timestamps.from_text(table.view().deadline) - (table.now - 1)


def test_a_turn_has_a_deadline_only_in_a_game_with_a_clock():
    assert ms_left(timed()) == 30_000
    assert Table(seats=[{}, {}]).play(Deal()).view().deadline is None


def test_the_clock_folds_a_seat_that_owes_chips_and_the_record_says_so():
    table = timed()
    start = table.state.seq

    assert time_out(table).last(SeatFolded).seat == 0
    assert {entry["by"] for entry in table.entries[start:]} == {"clock"}
    assert ms_left(table) == 30_000


def test_the_clock_checks_when_that_is_free():
    assert time_out(timed().play(Call(), Call())).last(SeatChecked).seat == 2


def test_the_clock_stands_even_part_way_through_a_turn():
    table = stay_until(timed(ruleset="hyperspace"), "drawing").play(Draw())

    assert time_out(table).last(SeatStood).seat == 1


def test_the_clock_never_folds_an_all_in_seat():
    table = timed({"stack": 50}, {"stack": 50}).play(Raise(45), Call())
    while table.state.hand:
        time_out(table)

    assert (table.result.outcome, all_of(table, SeatFolded)) == ("showdown", [])


def test_the_clock_deals():
    table = time_out(fold_out(timed()))

    assert (table.view().hand, table.view().dealer, table.entries[-1]["by"]) == (2, 1, "clock")


def test_a_play_that_keeps_the_turn_buys_no_time():
    table = timed()
    deadline = table.state.deadline

    assert table.play(Protect(cards_of(table, 0)[0])).state.deadline == deadline


def test_a_time_out_cannot_come_early():
    table = timed()
    table.now = timestamps.from_text(table.state.deadline) - 1

    assert table.refusal(TimeOut(table.state.turn_seq), CLOCK).rule == "TBL-9"


def test_a_move_at_the_deadline_and_its_time_out_never_both_count():
    moved, late = timed(), timed()
    turn, seen = moved.state.turn_seq, moved.state.seq
    moved.play(Call()).now += 60_000
    time_out(late)

    assert moved.refusal(TimeOut(turn), CLOCK).code == "stale"
    assert late.refusal(Call(), 0, seen).code == "stale"
    assert late.refusal(TimeOut(turn), CLOCK).code == "stale"


def test_only_the_clock_times_a_seat_out():
    table = timed()

    assert table.refusal(TimeOut(table.state.turn_seq), HOST).code == "forbidden"


def test_two_time_outs_in_a_row_sit_a_player_out_until_they_return():
    table = time_out(timed().play(Call(), Call())).play(Stand())
    assert not table.view().seats[2].sitting_out

    assert time_out(table).view().seats[2].sitting_out
    assert fold_out(table).play(Deal()).state.live_hand.live == [0, 1]
    assert 2 in fold_out(table.send(2, SitIn())).play(Deal()).state.live_hand.live


def test_a_play_between_two_time_outs_keeps_a_player_in():
    table = time_out(timed().play(Call(), Call())).play(Stand(), Stand(), Stand(), Check())

    assert not time_out(table).view().seats[2].sitting_out


def test_so_does_a_deal_of_the_players_own():
    for dealer, sits_out in ((1, False), (HOST, True)):
        table = time_out(timed().play(Fold())).send(dealer, Deal())
        assert table.state.turn == 1

        assert time_out(table).view().seats[1].sitting_out == sits_out


def test_auto_deal_deals_after_a_pause_to_read_the_result():
    table = fold_out(Table(seats=[{}, {}], auto_deal=True).play(Deal()))
    assert ms_left(table) == READING_PAUSE_MS

    assert time_out(table).view().hand == 2


def test_a_table_with_no_person_playing_stops_dealing_until_one_returns():
    table = Table(seats=[{"bot": "easy"}, {"bot": "hard"}, {}], auto_deal=True)

    assert table.send(2, SitOut()).view().deadline is None
    assert ms_left(table.send(2, SitIn())) == READING_PAUSE_MS


def test_a_pause_stops_play_and_freezes_the_clock():
    table = timed()
    table.now += 9_999
    table.send(HOST, Pause()).now += 3_600_000

    assert (table.view(0).deadline, table.view(0).legal_actions) == (None, [])
    assert table.refusal(Call()).code == table.refusal(Pause(), HOST).code == "conflict"
    assert table.refusal(TimeOut(table.state.turn_seq), CLOCK).code == "stale"
    assert ms_left(table.send(HOST, Resume())) == 20_000
    assert table.refusal(Resume(), HOST).code == "conflict"


def test_a_turn_that_begins_in_a_pause_gets_its_full_time_afterwards():
    table = timed().send(HOST, Pause()).send(HOST, VoidHand())
    assert table.view().deadline is None

    assert ms_left(table.send(HOST, Resume())) == 30_000


def test_a_leavers_turn_waits_for_the_pause_to_end():
    table = timed().send(HOST, Pause()).send(0, Leave())
    assert table.state.turn == 0

    assert table.send(HOST, Resume()).state.turn == 1


def test_after_an_outage_the_same_turn_gets_its_full_time():
    table = timed()
    turn = table.state.turn_seq
    table.now += 3_600_000

    assert ms_left(table.send(CLOCK, RestartClock(turn))) == 30_000
    assert table.refusal(TimeOut(turn), CLOCK).rule == "TBL-9"
    assert table.play(Call()).refusal(RestartClock(turn), CLOCK).code == "stale"


@pytest.mark.parametrize(("version", "plays_on"), [(2, True), (1, False)])
def test_kessels_bots_play_on_once_the_last_person_is_out(version, plays_on):
    seats, options = [{}, {"bot": "easy"}, {"bot": "easy"}], {"tokens_per_player": 0}
    table = Table(0, version, ruleset="kessel", seats=seats, options=options).play(Deal())
    table.send(0, Leave())
    while table.state.hand:
        table.play(Stand() if Stand() in table.legal() else table.legal()[0])

    assert table.state.table.status == "active"
    assert (table.state.deadline is not None) == plays_on
    if plays_on:
        assert time_out(table).state.table.hand == 2
