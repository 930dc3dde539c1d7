"""TRN-1 to TRN-12."""

import pytest

from sabacc.commands.host import EndGame, Pause, Resume
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import AddChips, Leave, OpenSeat, SitOut
from sabacc.library.refused import Refused
from sabacc.model.table import GoingOut
from sabacc.play.command import CLOCK, GUEST, HOST, OPERATOR, Deal
from sabacc.tournament import record
from sabacc.tournament.commands import CloseTable
from sabacc.tournament.state import SeatResult, TableResult
from sabacc.tournament.steps import creation, due_at
from tests.support.tables.plays import fold_out
from tests.support.tables.reports import count
from tests.support.tournament import TOURNAMENT, LocalTournament

ONE_HAND = {"ends": {"hands": 1}}
FINAL = {"ends": {"players": 1}}
PAIRS = [1, 2], [3, 4]
TRIOS = [1, 2, 3], [4, 5, 6]


def close(tournament, *tables, hands=1, minutes=0):
    """Closes the round with these seats: each a stack, or how it went out."""
    for drawn, seats in zip(tournament.state.tables, tables, strict=True):
        results = tuple(
            SeatResult(seat.stack, seat) if isinstance(seat, GoingOut) else SeatResult(seat)
            for seat in seats
        )
        result = TableResult(1, "", hands, int(minutes * 60_000), results)
        tournament.send(CloseTable(drawn.game, result), CLOCK)
    return tournament


def out_in(hand, began_with=1000):
    return GoingOut(hand, 0, began_with)


def seating(tournament):
    return [table.entrants for table in tournament.state.tables]


def refused(field=4, **create):
    with pytest.raises(Refused) as raised:
        LocalTournament(field, **create)
    return raised.value.field, str(raised.value)


@pytest.mark.parametrize(
    ("field", "size", "sizes"),
    [(2, 6, [2]), (7, 6, [4, 3]), (41, 6, [6] * 6 + [5]), (4, 3, [2, 2]), (7, 2, [3, 2, 2])],
)
def test_trn_1_tables_are_few_and_even_and_nobody_sits_alone(field, size, sizes):
    tables = seating(LocalTournament(field, table_size=size).send("start_round"))

    assert [len(table) for table in tables] == sizes
    assert sorted(number for table in tables for number in table) == list(range(1, field + 1))


def test_trn_1_a_round_needs_two_entrants():
    assert refused(1)[0] == "entrants"
    assert "the field is 1" in LocalTournament(1, open=True).refusal("start_round").message


def test_trn_2_a_draw_follows_the_committed_seed_and_the_entropy():
    plain, again, stirred, reseeded = (LocalTournament(12) for _ in range(4))
    again.random.random()  # a later seed plays no part
    stirred.send({"type": "entropy", "value": "mine"}, 3)
    assert stirred.refusal({"type": "entropy", "value": "more"}, 3).code == "conflict"
    reseeded.send("reseed", OPERATOR)
    for tournament in (plain, again, stirred, reseeded):
        tournament.send("start_round")

    assert plain.state.tables[0].game == again.state.tables[0].game
    assert seating(plain) == seating(again) != seating(stirred)
    assert seating(reseeded) != seating(plain)
    assert reseeded.state.tables[0].game != plain.state.tables[0].game
    assert plain.entries[13]["data"]["seed"] == plain.entries[0]["secrets"][0]["value"]["seed"]


def test_trn_2_the_host_may_name_the_tables_and_the_record_says_so():
    tournament = LocalTournament(4).start([4, 1], [2, 3])

    assert seating(tournament) == [(4, 1), (2, 3)]
    assert "The host names the tables" in list(record.tell(tournament.entries))[5].text


@pytest.mark.parametrize(
    ("tables", "field", "words"),
    [
        ([[1, 2], [3]], "tables.1", "this one has 1"),
        ([[1, 2], [3, 1]], "tables.1.1", "Entrant 1 already has a seat"),
        ([[1, 2], [3, 9]], "tables.1.1", "Entrant 9 is not in this round"),
        ([[1, 2, 4]], "tables", "Entrant 3 has no seat"),
    ],
)
def test_trn_2_named_tables_seat_everyone_once(tables, field, words):
    refusal = LocalTournament(4).refusal({"type": "start_round", "tables": tables})

    assert refusal.field == field
    assert words in refusal.message


def test_trn_3_a_table_cites_its_draw_and_is_closed_from_the_start():
    tournament = LocalTournament(3).start()
    (table,), drawn = tournament.tables, tournament.entries[-1]

    cited = table.entries[0]["data"]["table"]["settings"]["tournament"]
    assert cited == {"id": TOURNAMENT, "seq": drawn["seq"], "hash": drawn["hash"]}
    assert table.view().tournament == TOURNAMENT
    assert table.state.options["all_in"] == "antes_too"
    for command in (OpenSeat(), AddChips(seat=0, chips=1), ChangeOptions({"min_bet": 20})):
        assert table.refusal(command, HOST).rule == "TRN-3"
    assert len(table.send(1, SitOut()).play(Deal()).state.hand.seats) == 3


@pytest.mark.parametrize("ruleset", ["standard", "kessel"])
def test_trn_3_a_tournament_at_which_everyone_is_absent_ends(ruleset):
    stakes = {"options": {"starting_chips": 2}} if ruleset == "kessel" else {"stack": 20}
    tournament = LocalTournament(3, ruleset=ruleset, **stakes)
    tournament.absent = {1, 2, 3}

    assert 1 in tournament.play_out().places.values()


def test_trn_3_a_table_at_which_nobody_can_go_out_ends(monkeypatch):
    monkeypatch.setattr("sabacc.play.turn_clock.UNATTENDED_HANDS", 3)
    tournament = LocalTournament(2, levels=[])
    tournament.absent = {1, 2}

    assert tournament.play_out().tables[0].state.table.hand == 3


@pytest.mark.parametrize(
    ("advance", "going_on"),
    [
        ("all", [1, 2, 3, 4, 5]),
        ({"per_table": 1}, [1, 4, 5]),
        ({"overall": 3}, [1, 4, 5]),
        ({"overall": 2}, [1, 4, 5]),
        ({"overall": 4}, [1, 2, 4, 5]),
    ],
)
def test_trn_4_the_largest_stacks_advance_with_all_who_are_level(advance, going_on):
    tournament = LocalTournament(6, rounds=[ONE_HAND | {"advance": advance}, FINAL]).start(*TRIOS)

    assert close(tournament, [2000, 600, 400], [1500, 1500, out_in(1)]).still_in == going_on


def test_trn_4_a_round_closes_with_its_last_table_and_each_closes_once():
    tournament = LocalTournament(4, rounds=[ONE_HAND, FINAL]).start(*PAIRS).play_tables()
    first, second = tournament.steps()

    tournament.take(first)
    assert tournament.state.status == "playing"
    assert tournament.refusal(first.command, CLOCK).code == "stale"
    assert tournament.steps() == [second]
    tournament.take(second)
    assert tournament.state.status == "break"


@pytest.mark.parametrize(
    ("chips", "stacks", "in_play"), [("carry", [1300, 1100], 2400), ("reset", [1000, 1000], 2000)]
)
def test_trn_5_stacks_carry_or_reset_and_every_chip_is_counted(chips, stacks, in_play):
    rounds = [ONE_HAND | {"advance": {"per_table": 1}}, FINAL | {"chips": chips}]
    tournament = close(LocalTournament(4, rounds=rounds).start(*PAIRS), [1300, 700], [900, 1100])

    assert tournament.start([1, 4]).tables[0].stacks == stacks
    account = tournament.view.chips
    assert (account.entered, account.cut, account.in_play) == (4000, 1600, in_play)
    assert account.handed_in - account.handed_out == 2400 - in_play


def test_trn_5_kessel_resets_and_plays_down_to_one():
    terms = LocalTournament(5, ruleset="kessel").state.terms

    assert (terms.stack, terms.table_size) == (6, 4)
    assert {(each.chips, each.ends.players) for each in terms.rounds} == {("reset", 1)}


@pytest.mark.parametrize(
    ("create", "field", "words"),
    [
        ({"ruleset": "corellian-spike"}, "options", "moves no chips (TRN-5)"),
        ({"ruleset": "kessel", "rounds": [ONE_HAND]}, "rounds.0.ends", "down to 1"),
        ({"ruleset": "kessel", "rounds": [FINAL | {"chips": "carry"}]}, "rounds.0.chips", "reset"),
        ({"ruleset": "kessel", "table_size": 5}, "table_size", "2 to 4 seats"),
        ({"rounds": [FINAL, {"ends": {}}]}, "rounds.1.ends", "Give one of"),
        ({"rounds": [FINAL | {"advance": {}}]}, "rounds.0.advance", "per_table and overall"),
        ({"rounds": [{"ends": {"players": 6}, "repeat": True}, FINAL]}, "rounds.0.ends", "TRN-6"),
        ({"rounds": [ONE_HAND | {"repeat": True}]}, "rounds", "Every round repeats"),
        ({"rounds": [FINAL], "late_entry_until": 2}, "late_entry_until", "last round is round 1"),
        ({"options": {"game_ends": "all_have_dealt"}}, "options.game_ends", "TRN-3"),
        ({"options": {"all_in": "never"}, "stack": 14}, "stack", "needs a stack of 15"),
        ({"points": [5, 10]}, "points.1", "Place 2 would get more"),
        ({"cards": "real", "turn_seconds": 5}, "turn_seconds", "no clocks"),
        ({"cards": "real", "entrants": [{}, {"bot": "easy"}]}, "entrants.1.bot", "no bots"),
    ],
)
def test_terms_that_cannot_work_are_refused_by_name(create, field, words):
    named, message = refused(**create)

    assert named == field
    assert words in message


def test_trn_6_a_round_repeats_while_there_is_more_than_one_table():
    tournament = LocalTournament(4, table_size=3).start(*PAIRS)
    close(tournament, [1000, 1000], [1000, 1000]).start(*PAIRS)
    assert tournament.tables[0].view().ends.hands == 10

    close(tournament, [2000, out_in(4)], [1000, 1000]).start()
    assert [table.view().ends.players for table in tournament.tables] == [1]
    assert LocalTournament(3).start().tables[0].view().ends.players == 1


def test_trn_6_round_100_is_the_last():
    tournament = LocalTournament(4, table_size=2)
    while tournament.state.status != "ended":
        close(tournament.send("start_round"), [1000, 1000], [1000, 1000], hands=10)

    assert tournament.state.round == 100


def test_trn_7_levels_run_on_by_the_hands_of_the_longest_table():
    levels = [{"from_hand": n, "options": {"big_blind": 10 * n}} for n in (4, 6, 9)]
    tournament = LocalTournament(4, table_size=2, levels=levels).start(*PAIRS)
    for drawn, hands in zip(tournament.state.tables, (2, 5), strict=True):
        result = TableResult(1, "", hands, 0, (SeatResult(1000),) * 2)
        tournament.send(CloseTable(drawn.game, result), CLOCK)
    table = tournament.start().tables[0].state.table

    assert (table.settings.options["big_blind"], table.settings.options["small_blind"]) == (60, 30)
    assert [(level.from_hand, level.options) for level in table.levels] == [(4, {"big_blind": 90})]


def test_trn_7_levels_run_on_by_the_minutes_and_no_part_of_one_is_lost():
    levels = [{"from_minute": n, "options": {"big_blind": 10 * n}} for n in (3, 8)]
    tournament = LocalTournament(4, table_size=2, levels=levels)
    for _ in range(2):
        close(tournament.start(), [1000, 1000], [1000, 1000], minutes=1.5)
    table = tournament.start().tables[0].state.table

    assert table.settings.options["big_blind"] == 30
    assert [level.from_minute for level in table.levels] == [5]


def test_trn_7_with_no_levels_the_stakes_double_every_ten_hands():
    tournament = LocalTournament(4, table_size=2, options={"max_bet": 50})
    table = close(tournament.start(), [1000, 1000], [1000, 1000], hands=25).start().tables[0]
    stakes = "sabacc_ante", "small_blind", "big_blind", "min_bet", "max_bet"

    assert [table.state.options[name] for name in stakes] == [20, 20, 40, 40, 200]
    levels = table.state.table.levels
    assert [(level.from_hand, level.options["big_blind"]) for level in levels[:2]] == [
        (6, 80),
        (16, 160),
    ]


def test_trn_7_a_game_that_costs_nothing_to_check_down_gains_an_ante():
    table = (
        LocalTournament(2, ruleset="corellian-spike", options={"betting": True}).start().tables[0]
    )

    assert table.state.table.levels[0].options["hand_ante"] == 2


def test_a_table_and_each_event_are_no_larger_in_a_larger_field():
    small, large = (LocalTournament(field).send("start_round") for field in (96, 996))

    def sizes(tournament):
        command = creation(tournament.state, tournament.state.tables[0])
        return len(repr(command)), max(len(repr(entry)) for entry in tournament.entries)

    assert sizes(large) == pytest.approx(sizes(small), rel=0.02)


def test_trn_8_places_go_by_round_then_stack_then_by_the_hand_of_going_out():
    rounds = [{"ends": {"hands": 9}, "advance": {"overall": 2}}, FINAL]
    tournament = LocalTournament(8, rounds=rounds, points=[100, 64, 36, 21, 12, 5])
    tournament.start([1, 2, 3, 4], [5, 6, 7, 8])
    first = [3900, 100, out_in(7, 50), out_in(2)]
    close(tournament, first, [4000, out_in(7, 50), out_in(7, 60), out_in(8, 1)]).start([1, 5])
    assert tournament.places == {1: None, 5: None, 2: 3, 8: 4, 7: 5, 3: 6, 6: 6, 4: 8}

    close(tournament, [7900, out_in(1)])
    rows = [(row.entrant, row.place, row.points) for row in tournament.view.standings]
    assert rows == [
        (1, 1, 100),
        (5, 2, 64),
        (2, 3, 36),
        (8, 4, 21),
        (7, 5, 12),
        (3, 6, 5),
        (6, 6, 5),
        (4, 8, 0),
    ]


def test_trn_8_the_host_ends_it_after_the_hands_in_play():
    tournament = LocalTournament(4, table_size=2).start(*PAIRS)
    playing = tournament.tables[0].play(Deal())
    assert tournament.send("end").catch_up().state.status == "playing"

    fold_out(playing)
    assert tournament.catch_up().state.status == "ended"
    assert sorted(tournament.places.values()) == [1, 2, 2, 4]
    assert tournament.refusal("start_round").message == "The tournament has ended."


def test_trn_8_the_last_entrant_left_wins_whatever_the_others_took_away():
    tournament = close(LocalTournament(2, rounds=[ONE_HAND, FINAL]).start([1, 2]), [1900, 100])

    assert tournament.send("withdraw", 1).places == {2: 1, 1: 2}


def test_trn_8_with_real_cards_a_withdrawn_report_lifts_nobody_a_place():
    tournament = LocalTournament(4, cards="real", rounds=[FINAL]).start(*PAIRS)
    corrected, plain = tournament.tables
    corrected.send(0, {"type": "report_stacks", "hand": 1, "stacks": [2000, 0]})
    corrected.send(HOST, {"type": "withdraw_report", "hand": 1})
    corrected.send(0, {"type": "report_stacks", "hand": 2, "stacks": [0, 2000]})
    plain.send(1, {"type": "report_stacks", "hand": 1, "stacks": [2000, 0]})
    assert tournament.catch_up().state.status == "playing"

    assert tournament.send("end_round").catch_up().places == {2: 1, 3: 1, 1: 3, 4: 3}
    assert tournament.state.hands == 1


def rule(table, payer, payee, chips):
    """Disputes the last hand, and awards these chips."""
    table.send(payee, {"type": "open_dispute", "hand": table.result.hand, "reason": "A misdeal."})
    ruling = {"type": "rule_on_dispute", "dispute": table.state.table.disputes}
    transfers = [{"from": payer, "to": payee, "chips": chips}]
    return table.send(HOST, ruling | {"outcome": "adjusted", "transfers": transfers})


def test_trn_8_whoever_goes_out_between_hands_has_outlasted_those_before():
    tournament = LocalTournament(4, cards="real", rounds=[FINAL]).start([1, 2, 3, 4])
    [table] = tournament.tables
    table.send(HOST, count(table, 2200, 1400, 300, 100)).send(HOST, count(table, 3600, 0, 300, 100))
    rule(rule(table, 2, 0, 300), 3, 0, 100)

    assert tournament.send("end").catch_up().places == {1: 1, 4: 2, 3: 3, 2: 4}


def test_trn_9_entries_close_as_the_first_round_starts():
    assert LocalTournament(2).refusal("enter", GUEST).code == "forbidden"
    tournament = LocalTournament(1, open=True).send({"type": "enter", "name": "Guest"}, GUEST)

    assert tournament.start().refusal("enter").rule == "TRN-9"


def test_trn_9_a_late_entrant_starts_in_the_next_round():
    tournament = LocalTournament(2, rounds=[ONE_HAND, FINAL], late_entry_until=2).start([1, 2])
    close(tournament.send("enter"), [2000, out_in(1)]).start([1, 3])

    assert tournament.tables[0].stacks == [2000, 1000]
    assert tournament.refusal("enter").rule == "TRN-9"


def test_trn_9_an_account_that_is_out_enters_again_and_its_best_place_counts():
    entrants = [{"ciphertext": "one"}, {"ciphertext": "two"}]
    tournament = LocalTournament(
        entrants=entrants, rounds=[ONE_HAND, FINAL], late_entry_until=2, points=[9, 5, 2]
    )
    again = {"type": "enter", "ciphertext": "two again", "again": 2}
    assert "is entrant 2, who is still in" in tournament.refusal(again).message

    tournament.start([1, 2]).send("withdraw", 2).send(again)
    assert "has already entered again" in tournament.refusal(again).message
    close(tournament.catch_up().start([1, 3]), [out_in(3), 2000])
    rows = [(row.entrant, row.place, row.points) for row in tournament.view.standings]
    assert rows == [(3, 1, 9), (1, 2, 5), (2, 3, 0)]


def test_trn_9_a_tournament_takes_a_thousand_entries():
    assert "at most 1,000" in LocalTournament(1000).refusal("enter").message


def test_trn_10_an_entrant_who_withdraws_leaves_after_the_hand_with_its_chips():
    tournament = LocalTournament(3, rounds=[ONE_HAND, FINAL]).start([1, 2, 3])
    table = tournament.tables[0].play(Deal())
    assert tournament.refusal({"type": "withdraw", "entrant": 3}, 2).code == "forbidden"
    tournament.send("withdraw", 3).catch_up()
    assert table.state.table.seats[2].leaving

    chips = tournament.play_round().view.chips
    assert chips.withdrew == table.result.stacks[2] > 0
    assert chips.in_play == 3000 - chips.withdrew


@pytest.mark.parametrize("ruleset", ["standard", "kessel"])
def test_trn_10_a_player_who_leaves_before_the_first_deal_is_out(ruleset):
    tournament = LocalTournament(2, ruleset=ruleset).start([1, 2])
    tournament.tables[0].send(0, Leave())

    assert tournament.catch_up().places == {2: 1, 1: 2}
    assert tournament.state.entrant(1).out == "withdrew"
    assert tournament.view.chips.withdrew == tournament.state.terms.stack


def test_trn_11_a_round_starts_after_the_break_whose_time_a_pause_holds():
    tournament = LocalTournament(2, rounds=[ONE_HAND, FINAL])
    assert tournament.refusal("start_round", CLOCK).code == "stale"
    close(tournament.start(), [1000, 1000])
    assert due_at(tournament.state) == tournament.now + 30_000

    tournament.now += 29_999
    assert tournament.refusal("start_round", CLOCK).code == "stale"
    tournament.send("pause").now += 60_000
    assert tournament.steps() == []
    assert due_at(tournament.send("resume").state) == tournament.now + 1
    assert tournament.wait_for_round().state.round == 2


@pytest.mark.parametrize("create", [{"break_seconds": None}, {"cards": "real"}])
def test_trn_11_or_it_waits_for_the_host(create):
    tournament = LocalTournament(2, rounds=[ONE_HAND, FINAL], **create).start()
    tournament.send("end_round").catch_up()

    assert (tournament.state.status, due_at(tournament.state)) == ("break", None)


def test_trn_11_a_pause_lets_the_hand_finish_and_then_holds_the_deals_and_the_time():
    tournament = LocalTournament(3, rounds=[{"ends": {"minutes": 5}}]).start()
    table = tournament.tables[0].play(Deal())
    tournament.send("pause").catch_up()
    assert table.state.table.status == "active"

    state = fold_out(table).state
    assert (state.table.status, state.deadline) == ("paused", None)
    assert table.refusal(Resume(), HOST).rule == "TRN-11"
    tournament.now += 3_600_000
    tournament.send("resume").catch_up()
    assert table.state.deadline is not None
    assert table.state.table.played_ms == state.table.played_ms


def test_trn_11_resuming_leaves_a_hand_that_a_referee_paused():
    tournament = LocalTournament(2).start()
    table = tournament.tables[0].play(Deal()).send(HOST, Pause())
    tournament.send("pause").catch_up().send("resume").catch_up()

    assert table.state.table.status == "paused"


@pytest.mark.parametrize(("late", "moved"), [(False, 100), (True, 0)])
def test_trn_12_a_ruling_moves_chips_only_while_its_table_plays(late, moved):
    tournament = LocalTournament(2, options={"sabacc_ante": 0}).start([1, 2])
    table = fold_out(tournament.tables[0].play(Deal()))
    before = table.stacks
    if late:
        rule(table.send(HOST, EndGame()), 1, 0, 100)
    else:
        rule(table, 1, 0, 100).send(HOST, EndGame())

    stacks = [entrant.stack for entrant in tournament.catch_up().state.entrants]
    assert stacks == [before[0] + moved, before[1] - moved]


def test_trn_12_a_ruling_pays_nothing_to_a_player_who_went_out_with_chips():
    tournament = LocalTournament(3, cards="real", options={"all_in": "never"}).start([1, 2, 3])
    [table] = tournament.tables
    table.send(HOST, count(table, 1500, 1499, 1))
    assert table.state.table.is_placed(2)

    assert rule(table, 0, 2, 1400).stacks == [1500, 1499, 1]
