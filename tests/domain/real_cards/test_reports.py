"""REA-1 to REA-6: a game that is kept from reports."""

import msgspec
import pytest

from sabacc.commands.host import EndGame, Pause, Resume
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import AddChips, Leave, OpenSeat, SitOut
from sabacc.library.refused import Refused
from sabacc.play.command import HOST, Deal
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.results import results_of
from tests.support.records.exports import SPECTATOR, audited, commands_in, exported, places_in
from tests.support.tables.reports import count, real_table, report, withdrawal
from tests.support.tables.table import Table

WIN, LOSE = [3, -2], [4, -6]


def showdown(table, stake=30, **more):
    """Seat 0 beats seat 1, and seat 2 folds."""
    seats = [{"stake": stake, "cards": WIN}, {"stake": stake, "cards": LOSE}, {"folded": True}]
    return report(table, *seats, **more)


def played(table, hands=1, **more):
    for _ in range(hands):
        table.send(HOST, showdown(table, **more))
    return table


def but_for_its_number(table):
    """All that the next report depends on, and the results."""
    view = msgspec.to_builtins(table.view())
    for name in ("next_hand", "withdrawn"):
        del view["real_cards"][name]
    kept = {name: part for name, part in view.items() if name not in ("seq", "head", "hand")}
    return kept, table.state.table.anted, results_of(commands_in(table))


def checks(table, **scope):
    found = audited(exported(table, **scope)).checks
    return {name for name, result in msgspec.structs.asdict(found).items() if result != "passed"}


def test_rea_1_nothing_is_dealt_and_a_seat_may_report():
    table = real_table()
    assert table.refusal(Deal(), HOST).rule == "REA-1"
    assert table.refusal(OpenSeat(bot="easy"), HOST).rule == "REA-1"

    view = table.send(2, showdown(table, played_at="2026-05-01 21:30+02:00")).view(0)
    assert (view.turn, view.deadline, view.legal_actions) == (None, None, [])
    assert (view.real_cards.standing.seat, view.real_cards.next_hand) == (2, 2)
    assert "Seat 2 reports it, as played on 2026-05-01 at 19:30 UTC." in "".join(
        prose(table.entries)
    )


@pytest.mark.parametrize(
    ("create", "field"),
    [
        ({"turn_seconds": 30}, "turn_seconds"),
        ({"auto_deal": True}, "auto_deal"),
        ({"script": [{}]}, "script"),
        ({"seats": [{}, {"bot": "easy"}]}, "seats.1.bot"),
    ],
)
def test_rea_1_there_are_no_clocks_or_bots(create, field):
    with pytest.raises(Refused) as refused:
        real_table(**create)

    assert refused.value.field == field


def test_rea_1_a_dealt_game_takes_no_report():
    table = Table(seats=[{}] * 3)

    assert table.refusal(showdown(table), HOST).rule == "REA-1"


def test_rea_2_the_rules_take_antes_and_fees_and_the_sabacc_pot_carries_over():
    table = real_table({"fold_fee": {"chips": 3, "to": "sabacc_pot"}})
    seats = {"stake": 30, "cards": WIN}, {"stake": 30, "spent": 2, "cards": LOSE}, {"folded": True}
    table.send(HOST, report(table, *seats))
    assert (table.stacks, table.view().sabacc_pot) == ([1033, 967, 994], 6)

    table.send(HOST, report(table, {"cards": ["+3", "-3"]}, {"cards": LOSE}))
    assert (table.stacks, table.view().sabacc_pot) == ([1042, 964, 994], 0)


def test_rea_2_the_deal_passes_left_unless_the_report_names_a_dealer():
    table = real_table()
    assert [played(table).view().dealer, played(table).view().dealer] == [0, 1]

    view = played(table, dealer=0).view()
    assert (view.dealer, view.real_cards.dealer, view.real_cards.dealt_in) == (0, 1, (2, 0, 1))
    assert view.real_cards.stakes == {"sabacc_ante": 1, "hand_ante": 2}


def test_a_second_copy_of_a_report_conflicts():
    table = real_table()
    copy = showdown(table)

    assert table.send(0, copy).refusal(copy, 1).code == "conflict"


@pytest.mark.parametrize(
    ("first", "second", "more", "field", "cause"),
    [
        ({"stake": 1000}, {}, {}, "seats.0.stake", "had 999"),
        ({"spent": 998}, {}, {}, "seats.0.spent", "had 999"),
        ({}, {"stake": 1}, {}, "seats.1.stake", "hand ante of 2"),
        ({"stake": 9}, {}, {}, "seats.1.stake", "must have matched 9"),
        ({"cards": [0, 0]}, {"cards": [0, 1]}, {}, "seats", "only 2"),
        ({}, {"cards": WIN}, {}, "seats.0.tie_cards", "break a tie"),
        ({}, {"cards": []}, {}, "seats.1.cards", "not 0"),
        ({"folded": True}, {"folded": True}, {}, "seats", "Every seat has folded"),
        ({}, {"seat": 2}, {}, "seats.1.seat", "listed twice"),
        ({}, {"seat": 5}, {}, "seats.1.seat", "seats 0 to 2"),
        ({"stake": 3, "embezzled": 1}, {}, {}, "seats.0.embezzled", "no Embezzlement"),
        ({}, {}, {"dealer": 1}, "dealer", "not among"),
        ({}, {}, {"target": 5}, "target", "has no target"),
        ({}, {}, {"played_at": "last night"}, "played_at", "such as"),
        ({}, {}, {"played_at": "2999-01-01"}, "played_at", "future"),
    ],
)
def test_rea_3_a_report_that_cannot_have_happened_is_refused(first, second, more, field, cause):
    table = real_table()
    seats = {"seat": 2, "cards": WIN} | first, {"seat": 0, "cards": LOSE} | second
    refusal = table.refusal(report(table, *seats, **more), HOST)

    assert (refusal.code, refusal.field) == ("invalid", field)
    assert cause in refusal.message


def test_rea_4_a_count_must_add_up():
    table = real_table()
    short = table.refusal(count(table, 1200, 760, 1000), HOST)
    assert short.message == "The stacks are 40 short of the 3,000 in play (REA-4)."
    assert "1 over" in table.refusal(count(table, 1200, 761, 1000, sabacc_pot=40), HOST).message

    result = table.send(1, count(table, 1200, 760, 1000, sabacc_pot=40)).result
    assert (result.outcome, result.winners, result.net) == ("counted", (), (200, -240, 0))
    assert checks(table) == {"shuffle"}


def test_rea_4_those_left_without_chips_go_out_together_and_stay_out():
    table = real_table(seats=[{}] * 4, ends={"players": 1})
    assert places_in(table.send(HOST, count(table, 3000, 0, 0, 1000))) == [1, 3, 3, 2]

    assert table.refusal(count(table, 2000, 1000, 0, 1000), HOST).field == "stacks.1"


def test_rea_4_chips_leave_a_kessel_game_whose_host_ends_it():
    table = Table(ruleset="kessel", seats=[{}] * 3, cards="real")
    assert table.refusal(count(table, 7, 6, 6), HOST).field == "stacks"
    table.send(HOST, count(table, 5, 0, 2))
    before = but_for_its_number(table)

    assert table.send(HOST, count(table, 0, 0, 1)).view().real_cards.end_due
    assert but_for_its_number(table.send(HOST, withdrawal(table))) == before
    assert table.send(HOST, count(table, 4, 0, 0)).send(HOST, EndGame()).view().winners == (0,)
    assert (places_in(table), checks(table)) == ([1, 3, 2], {"shuffle"})


@pytest.mark.parametrize(
    "create",
    [
        {"levels": [{"from_hand": 2, "options": {"hand_ante": 5}}], "ends": {"hands": 3}},
        {"options": {"game_ends": "all_have_dealt", "sabacc_ante_when": "pot_empty"}},
        {"ends": {"players": 2}, "seats": [{}, {"stack": 93}, {}]},
    ],
)
def test_rea_5_withdrawals_undo_the_reports_one_by_one(create):
    table, earlier = real_table(**create), []
    for _ in range(3):
        earlier.append(but_for_its_number(table))
        played(table)
    assert (table.view().status, table.view().real_cards.end_due) == ("active", True)
    assert table.refusal(showdown(table), HOST).rule == "REA-5"

    while earlier:
        table.send(HOST, withdrawal(table))
        assert but_for_its_number(table) == earlier.pop()
    assert not played(table, 2).view().real_cards.end_due
    assert played(table).send(HOST, EndGame()).view().status == "ended"
    assert replay(table.entries).table == table.state.table
    assert checks(table) == checks(table, hand=3) == checks(table, hand=4) == {"shuffle"}
    assert audited(exported(table)).withdrawn_hands == (3, 2, 1)


def test_rea_5_what_the_host_did_since_a_report_outlasts_its_withdrawal():
    table = played(real_table().send(HOST, ChangeOptions({"hand_ante": 4})))
    table.send(HOST, AddChips(seat=1, chips=50)).send(HOST, withdrawal(table))

    assert (table.stacks, table.view().real_cards.stakes["hand_ante"]) == ([1000, 1050, 1000], 4)


def test_rea_5_only_the_host_withdraws_and_only_the_latest_report():
    table = played(real_table(), 2)
    assert table.refusal(withdrawal(table), 0).code == "forbidden"
    assert table.refusal({"type": "withdraw_report", "hand": 1}, HOST).code == "conflict"
    assert "has left" in table.send(2, Leave()).refusal(withdrawal(table), HOST).message
    assert "ended" in table.send(HOST, EndGame()).refusal(withdrawal(table), HOST).message


def test_rea_5_the_ten_latest_reports_can_be_withdrawn():
    table = played(real_table(), 11)
    for _ in range(10):
        table.send(HOST, withdrawal(table))

    assert "only its 10 latest" in table.refusal(withdrawal(table), HOST).message


def test_rea_5_leavers_share_the_sabacc_pot_of_the_hand_that_stands():
    table = played(real_table())
    table.send(HOST, report(table, {}, {"folded": True})).send(HOST, withdrawal(table))
    for seat in range(3):
        table.send(seat, Leave())
    rows = results_of(commands_in(table.send(HOST, EndGame()))).players

    assert [row.net for row in rows] == [32, -2, -30]


def test_a_night_that_is_typed_up_later_is_timed_by_played_at():
    levels = [{"from_minute": 20, "options": {"hand_ante": 5}}]
    table = real_table(levels=levels, ends={"minutes": 60})
    played(played(table, played_at="2026-05-01T20:00Z"), played_at="2026-05-01T20:25Z")
    assert table.view().real_cards.stakes["hand_ante"] == 5
    assert table.send(HOST, withdrawal(table)).view().real_cards.stakes["hand_ante"] == 2

    assert played(table, played_at="2026-05-01T21:00Z").view().real_cards.end_due


@pytest.mark.parametrize("mistyped", ["2026-04-01T20:05Z", "2026-05-02T20:05Z"])
def test_withdrawing_a_report_takes_back_its_mistyped_time(mistyped):
    table = played(real_table(ends={"minutes": 60}), played_at="2026-05-01T20:00Z")
    played(table, played_at=mistyped).send(HOST, withdrawal(table))

    assert played(table, played_at="2026-05-01T20:05Z").view().timer.played_ms == 5 * 60_000


def test_a_pause_while_a_night_is_typed_up_does_not_move_its_timer():
    table = played(real_table(ends={"minutes": 60}), played_at="2026-05-01T20:00Z")
    table.send(HOST, Pause()).send(HOST, Resume())

    assert played(table, played_at="2026-05-01T20:05Z").view().timer.played_ms == 5 * 60_000


def test_rea_6_an_audit_says_that_people_dealt():
    found = audited(exported(played(real_table(reveal="referee"), 2), SPECTATOR))

    assert (found.verdict, found.real_cards) == ("partly_verified", True)
    assert [(reason.check, reason.message[:12]) for reason in found.reasons] == [
        ("shuffle", "People dealt")
    ]


@pytest.mark.parametrize(
    ("options", "playable"), [({}, (995, 35, 0)), ({"all_in": "antes_too"}, (995, 35, 4))]
)
def test_the_view_says_what_an_all_in_comes_to(options, playable):
    seats = [{}, {"stack": 40}, {"stack": 4}]
    table = real_table({"sabacc_ante": 5, **options}, seats=seats)
    assert table.view().real_cards.playable == playable

    def all_in(stake):
        return report(table, {"stake": stake, "cards": WIN}, {"stake": stake, "cards": LOSE})

    with pytest.raises(Refused, match="Seat 1 had 35 to play with"):
        table.send(HOST, all_in(36))
    assert table.send(HOST, all_in(35)).stacks[1] == 0


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("dealer_small", [False, True])
def test_the_view_gives_the_blinds_that_a_dealt_hand_posts(players, dealer_small):
    create = {"seats": [{}] * players, "options": {"heads_up_dealer_small": dealer_small}}
    dealt = Table(**create).send(HOST, Deal()).view()

    assert Table(**create, cards="real").view().real_cards.blinds == tuple(
        seat.bet for seat in dealt.seats
    )


@pytest.mark.parametrize("stake", [None, 4, 10])
def test_rea_2_a_seat_can_spend_the_part_of_its_ante_that_nobody_matched(stake):
    table = real_table({"hand_ante": 10, "sabacc_ante": 0}, seats=[{"stack": 4}, {"stack": 10}])

    table.send(HOST, report(table, {"cards": WIN}, {"cards": LOSE, "stake": stake, "spent": 3}))

    assert table.stacks == [11, 3]


def test_rea_2_a_kessel_player_can_take_back_what_it_embezzled():
    table = Table(ruleset="kessel", cards="real", seats=[{}] * 2)
    thief, victim = {"cards": [2, 2], "embezzled": 1}, {"cards": [1, 3], "embezzled": -1}

    table.send(HOST, report(table, thief | {"stake": 0}, victim | {"stake": 0}))

    assert table.stacks == [7, 3]


def test_a_knock_out_takes_the_seats_that_its_view_deals_in():
    options = {"game_ends": "one_left", "blind_rotation": "in_turn"}
    table = Table(cards="real", seats=[{}] * 4, options=options).send(3, SitOut())
    table.send(HOST, report(table, {"folded": True}, {}, {"folded": True}, dealer=2))
    dealt_in = table.view().real_cards.dealt_in

    table.send(HOST, report(table, *[{"seat": n, "folded": n != 1} for n in dealt_in]))

    assert sorted(table.result.dealt_in) == [0, 1, 2]


def test_a_kessel_player_who_never_played_comes_last():
    table = Table(ruleset="kessel", cards="real", seats=[{}] * 3).send(2, SitOut())

    table.send(HOST, count(table, 6, 0, 6)).send(HOST, EndGame())

    assert [row.player for row in results_of(commands_in(table)).players] == ["p1", "p2", "p3"]


@pytest.mark.parametrize(("hands", "winners"), [(1, (0,)), (2, ())])
def test_kes_12_a_game_that_is_ended_before_it_is_due_has_no_winner(hands, winners):
    table = Table(ruleset="kessel", cards="real", seats=[{}] * 2, ends={"hands": hands})

    table.send(HOST, count(table, 6, 4)).send(HOST, EndGame())

    assert table.state.table.winners == winners
