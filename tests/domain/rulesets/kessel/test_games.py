import pytest

from sabacc import Refused
from sabacc.play.command import GUEST, HOST, Deal
from sabacc.rulesets.kessel.plays import PickToken, PlayToken
from sabacc.rulesets.kessel.tokens import TOKENS
from tests.support.records.exports import places_in
from tests.support.tables.kessel import (
    STAND,
    cards,
    dealt,
    draw_in_vain,
    script,
    seated,
    stand_out,
    time_out,
)
from tests.support.tables.table import Table

LEAVE = {"type": "leave"}


def tokens_of(table, seat):
    return table.view(seat).seats[seat].details["tokens"]


def test_kes_2_a_stock_is_starting_chips_whatever_stack_is_asked_for():
    table = Table(ruleset="kessel", seats=[{"stack": 500}, {}])
    table.send(HOST, {"type": "open_seat", "bot": "easy", "stack": 500})

    assert table.stacks == [6, 6, 6]
    assert table.state.options == {
        "starting_chips": 6,
        "tokens_per_player": 3,
        "token_choice": "pick",
    }


@pytest.mark.parametrize(
    ("create", "cause"),
    [
        ({"seats": 5}, "2 to 4 seats"),
        ({"chips": 0}, "from 1 to 20"),
        ({"chips": 21}, "from 1 to 20"),
        ({"tokens": 4}, "from 0 to 3"),
        ({"choice": "draft"}, "pick, random"),
    ],
)
def test_a_game_outside_the_ranges_is_refused(create, cause):
    with pytest.raises(Refused, match=cause):
        seated(**create)


def test_kes_2_seats_pick_different_tokens_in_seat_order_before_the_deal():
    table = seated(tokens=2)
    assert (table.view().phase, table.legal()) == ("picking_tokens", list(map(PickToken, TOKENS)))

    table.play(PickToken("refund"))
    assert table.refusal(PickToken("refund")).rule == "KES-2"
    assert table.refusal(STAND).rule == "KES-2"
    assert table.refusal(PickToken("embargo"), by=1).code == "not_your_turn"
    assert table.refusal(Deal(), by=HOST).code == "illegal_action"

    table.play(PickToken("embargo"), PickToken("markdown"), PickToken("refund"))
    assert [tokens_of(table, 0), tokens_of(table, 1)] == [
        ["refund", "embargo"],
        ["markdown", "refund"],
    ]
    assert (table.state.turn, table.legal()) == (0, [Deal()])


def test_kes_2_random_tokens_are_different_and_all_can_come():
    tables = [seated(4, tokens=3, choice="random", seed=seed) for seed in range(12)]
    sets = [tokens_of(table, seat) for table in tables for seat in range(4)]

    assert {len(set(tokens)) for tokens in sets} == {3}
    assert {token for tokens in sets for token in tokens} == set(TOKENS)
    assert tables[0].legal() == [Deal()]


def test_kes_30_a_time_out_picks_the_rest_of_a_seats_tokens():
    table = time_out(seated(tokens=3, turn_seconds=5).play(PickToken("refund")))

    assert (tokens_of(table, 0)[0], len(set(tokens_of(table, 0)))) == ("refund", 3)
    assert table.state.turn == 1


@pytest.mark.parametrize("choice", ["pick", "random"])
def test_a_player_who_joins_before_the_deal_gets_tokens(choice):
    table = seated([{"open": True}, {}, {}], tokens=2, choice=choice)
    table.send(GUEST, {"type": "claim_seat", "invitation": 1})

    pickers = []
    while table.state.phase == "picking_tokens":
        pickers.append(table.state.turn)
        table.play(table.legal()[0])

    assert pickers == ([1, 1, 0, 0, 2, 2] if choice == "pick" else [])
    assert [len(tokens_of(table, seat)) for seat in range(3)] == [2, 2, 2]


def test_a_player_who_leaves_while_picking_passes_the_turn_and_ends_nothing():
    table = seated(tokens=2).play(PickToken("refund")).send(0, LEAVE)

    assert (table.state.turn, table.view().status, tokens_of(table, 0)) == (1, "active", [])


def test_chips_can_never_be_added():
    add = {"type": "add_chips", "seat": 0, "chips": 6}
    table = seated()

    assert table.refusal(add, by=HOST).rule == "KES-2"
    assert table.play(Deal()).refusal(add, by=HOST).rule == "KES-2"


def test_nobody_joins_or_sits_out_once_the_game_starts():
    table = seated([{}, {}, {"open": True}]).play(Deal())

    assert table.refusal({"type": "claim_seat", "invitation": 1}, by=GUEST).rule == "KES-2"
    assert table.refusal({"type": "open_seat"}, by=HOST).rule == "KES-2"
    assert table.refusal({"type": "sit_out"}, by=0).rule == "KES-2"


def test_whoever_sits_out_of_the_first_round_is_not_in_the_game():
    table = seated(3, chips=2, script=[script("1/1", "2/2"), script("1/1", "2/2", dealer=1)])
    table.send(2, {"type": "sit_out"})

    stand_out(table.play(Deal()))
    assert table.refusal({"type": "sit_in"}, by=2).rule == "KES-2"
    stand_out(table.play(Deal()))

    assert (table.view().winners, table.view().seats[2].state) == ((0,), "out")


def test_kes_12_a_player_with_no_stock_is_out_after_settling_and_only_then():
    table = draw_in_vain(dealt("2/2", "1/1", "3/3", "1/1", chips=1), 4)
    assert (table.stacks, table.state.turn) == ([0, 0, 0, 0], 1)

    stand_out(table)
    assert [seat.state for seat in table.view().seats] == ["out", "waiting", "out", "waiting"]
    assert list(table.play(Deal()).state.live_hand.seats) == [3, 1]


def test_kes_12_the_last_player_in_wins_the_game():
    seen = stand_out(dealt("1/6", "1/1", chips=5)).view(1)

    assert (seen.status, seen.winners, seen.turn, seen.legal_actions) == ("ended", (1,), None, [])


def test_kes_12_the_game_can_go_to_a_player_who_lost_the_last_round():
    table = dealt("1/1", "2/2", tokens="target-tariff", chips=2)

    stand_out(table.play(PlayToken("target-tariff", 0)))

    assert (table.result.winners, table.view().winners) == ((0,), (1,))


def test_kes_12_with_nobody_left_the_winners_of_the_round_share_the_game():
    table = dealt("1/1", "2/2", "1/1", tokens="general-tariff", chips=1)

    stand_out(table.play(PlayToken("general-tariff")))

    assert (table.stacks, table.view().winners) == ([0, 0, 0], (0, 2))


@pytest.mark.parametrize(("version", "recorded"), [(None, [(1, 1), (2, 2), (0, 3)]), (1, [])])
def test_hou_26_places_go_by_the_order_of_going_out(version, recorded):
    second = {"cards": [*cards("1/6"), *cards("1/1")]}
    table = dealt("1/6", "1/1", "2/2", chips=5, later=[second], rules_version=version)
    assert places_in(stand_out(table)) == [3, 1, 2]

    stand_out(table.play(Deal()))

    assert (table.stacks, places_in(table)) == ([0, 5, 0], [3, 1, 2])
    assert [(placing.seat, placing.place) for placing in table.view().places] == recorded


@pytest.mark.parametrize("version", [None, 1])
def test_hou_26_those_who_share_the_game_share_first_place(version):
    table = dealt("1/1", "2/2", "1/1", tokens="general-tariff", chips=1, rules_version=version)

    assert places_in(stand_out(table.play(PlayToken("general-tariff")))) == [1, 3, 1]


def test_a_leaver_stands_to_the_end_of_the_round_and_forfeits_their_stock():
    table = dealt("2/2", "1/1", "3/3").send(1, LEAVE)
    assert table.state.turn == 2

    stand_out(table)
    assert (table.result.winners, table.stacks) == ((1,), [5, 0, 5])
    assert table.view().status == "active"

    assert table.send(2, LEAVE).view().winners == (0,)
    assert places_in(table) == [1, 3, 2]


@pytest.mark.parametrize(("chips", "winners"), [(6, ()), (1, (0,))])
def test_a_game_that_the_host_ends_has_a_winner_only_if_it_was_decided(chips, winners):
    table = stand_out(dealt("1/1", "2/2", chips=chips).send(HOST, {"type": "end_game"}))

    assert (table.view().status, table.view().winners) == ("ended", winners)


def test_the_host_can_end_the_game_while_tokens_are_picked():
    seen = seated(tokens=1).send(HOST, {"type": "end_game"}).view()

    assert (seen.phase, seen.winners) == ("ended", ())
