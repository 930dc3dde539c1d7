"""TBL-10: joining, leaving, sitting out, adding chips and replacing tokens."""

from functools import partial

import pytest

from sabacc.commands.disputes import OpenDispute
from sabacc.commands.host import EndGame
from sabacc.commands.seats import (
    AddChips,
    AddEntropy,
    ClaimSeat,
    Leave,
    OpenSeat,
    RemovePlayer,
    ReplaceToken,
    SitIn,
    SitOut,
)
from sabacc.events.seats import PlayerLeft
from sabacc.model.types import MAX_CHIPS, MAX_TABLE_CHIPS
from sabacc.play.betting import Call, Fold, Raise
from sabacc.play.command import GUEST, HOST, Deal
from sabacc.record.access import Viewer
from sabacc.table_text import table_text
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import cards_of, fold_out, holding, play_out
from tests.support.tables.table import Table, dealt


def with_open_seat(**seat):
    return Table(seats=[{}, {}, {"open": True, **seat}])


def test_an_open_seat_is_dealt_in_from_the_hand_after_it_is_claimed():
    table = with_open_seat().play(Deal())
    assert table.view().seats[2].state == "open"

    seat = table.send(GUEST, ClaimSeat(1, "Qi'ra")).view().seats[2]
    assert (seat.name, seat.kind, seat.state, seat.stack) == ("Qi'ra", "claimed", "waiting", 1000)
    assert 2 in fold_out(table).play(Deal()).state.live_hand.live


def test_a_guest_who_gives_no_name_has_the_one_that_the_host_chose():
    table = with_open_seat(name="Val").send(HOST, OpenSeat(name="Rio")).send(HOST, OpenSeat())
    for invitation in (1, 2, 3):
        table.send(GUEST, ClaimSeat(invitation))

    assert [seat.name for seat in table.view().seats[2:]] == ["Val", "Rio", "Seat 4"]


@pytest.mark.parametrize(
    ("by", "command"), [(GUEST, ClaimSeat(1)), (HOST, RemovePlayer(2)), (HOST, EndGame())]
)
def test_a_join_code_is_dead_once_used_or_withdrawn_or_the_game_is_over(by, command):
    assert with_open_seat().send(by, command).refusal(ClaimSeat(1), GUEST).code == "conflict"


def test_the_host_opens_the_lowest_free_seat_until_the_table_is_full():
    table = Table(seats=[{}] * 8)
    assert "full" in table.refusal(OpenSeat(), HOST).message

    seats = table.send(5, Leave()).send(3, Leave()).send(HOST, OpenSeat("hard")).view().seats
    assert (seats[3].name, seats[3].stack, seats[5].state) == ("Hard bot 3", 1000, "empty")


def test_a_seat_that_sits_out_finishes_its_hand_and_misses_the_next():
    table = dealt().send(0, SitOut())
    assert table.refusal(Call()) is None
    assert table.refusal(SitOut(), 0).code == table.refusal(SitIn(), 1).code == "conflict"

    assert fold_out(table).play(Deal()).view().seats[0].state == "sitting_out"


def test_chips_added_in_a_hand_arrive_when_it_ends():
    table = dealt().send(HOST, AddChips(seat=0, chips=100)).send(HOST, AddChips(seat=0, chips=20))
    assert table.view(0).betting.max_to == 495

    assert fold_out(table).stacks[0] == 615
    assert table.result.net[0] == -5
    assert table.send(HOST, AddChips(seat=0, chips=1)).stacks[0] == 616


def test_chips_on_their_way_to_an_open_seat_reach_whoever_claims_it():
    table = (
        with_open_seat()
        .play(Deal())
        .send(HOST, AddChips(seat=2, chips=50))
        .send(GUEST, ClaimSeat(1))
    )

    assert fold_out(table).stacks[2] == 1050


def test_chips_need_a_seat_that_is_there():
    table = Table(seats=[{}] * 3).send(2, Leave())

    assert table.refusal(AddChips(seat=2, chips=5), HOST).code == "conflict"
    assert table.refusal(AddChips(seat=3, chips=5), HOST).field == "seat"
    assert table.refusal(AddChips(seat=0, chips=5), 0).code == "forbidden"


def test_a_table_never_holds_more_chips_than_json_can_count():
    table = Table(seats=[{}, {}])
    table.state = table.state.with_seat(0, stack=MAX_TABLE_CHIPS - MAX_CHIPS)

    assert table.refusal(AddChips(seat=1, chips=MAX_CHIPS), HOST).code == "conflict"
    assert table.refusal(OpenSeat(stack=MAX_CHIPS), HOST).code == "conflict"


@pytest.mark.parametrize(("by", "command"), [(0, Leave()), (HOST, RemovePlayer(0))])
def test_a_leaver_who_owes_chips_is_folded_and_goes_when_the_hand_ends(by, command):
    table = dealt().send(by, command)
    assert (table.view().seats[0].state, table.state.turn) == ("folded", 1)
    assert table.refusal(SitIn(), 0).code == "forbidden"

    assert table.play(Fold()).last(PlayerLeft) == PlayerLeft(0, 495)
    assert table.view().seats[0].state == "empty"


@pytest.mark.parametrize(("cards", "taken"), [([10, 12], 505), ([15, 14], 475)])
def test_a_leaver_still_wins_or_pays(cards, taken):
    table = holding(cards, [1, 2]).play(Call()).send(0, Leave())

    assert play_out(table).last(PlayerLeft) == PlayerLeft(0, taken)


def test_when_everyone_leaves_the_hand_plays_itself_out():
    table = dealt().play(Raise(20), Call(), Call())
    for seat in range(3):
        table.send(seat, Leave())

    assert (table.result.outcome, table.state.turn, table.stacks) == ("showdown", None, [0, 0, 0])


def test_a_seats_new_player_and_its_former_one_see_none_of_each_others_cards():
    table = fold_out(dealt()).send(0, Leave()).send(HOST, OpenSeat()).send(GUEST, ClaimSeat(1))
    table.play(Deal())

    for player, hands in (("p1", {1}), ("p4", {2})):
        entries = table.seen_by(Viewer("seat", player))
        assert {s["hand"] for e in entries for s in e["secrets"] if "value" in s} == hands


def test_the_last_result_is_not_credited_to_a_seats_new_player():
    table = fold_out(dealt()).send(2, Leave()).send(HOST, OpenSeat("easy", "Newcomer"))

    assert table.view().last_hand.explanation.startswith("Seat 2's former player wins")


def test_replacing_a_given_token_leaves_the_seat_in_play():
    table = dealt().send(HOST, ReplaceToken(0)).send(HOST, ReplaceToken(0))

    assert table.send(HOST, ReplaceToken()).state.table.token_versions == {"p1": 2, "spectator": 1}
    assert table.refusal(Call(), 0) is None


def test_a_claimed_seats_new_code_never_opens_its_live_cards():
    table = with_open_seat().send(GUEST, ClaimSeat(1)).play(Deal()).send(HOST, ReplaceToken(2))
    assert table.refusal(ClaimSeat(2), GUEST).code == "conflict"

    seat = fold_out(table).send(GUEST, ClaimSeat(2)).view().seats[2]
    assert (seat.player, seat.stack) == ("p3", 1000)


def test_a_player_whose_token_is_replaced_after_the_end_can_still_dispute():
    table = fold_out(with_open_seat().send(GUEST, ClaimSeat(1)).play(Deal()))
    table.send(HOST, EndGame()).send(HOST, ReplaceToken(2)).send(GUEST, ClaimSeat(2))

    assert table.refusal(OpenDispute(1, "Why?"), 2) is None


def test_a_bot_or_an_open_seat_has_no_token_to_replace():
    table = Table(seats=[{"bot": "easy"}, {"open": True}])

    assert {table.refusal(ReplaceToken(seat), HOST).code for seat in (0, 1)} == {"conflict"}


def test_entropy_changes_the_next_deal_and_no_other():
    plain, stirred = Table(seats=[{}, {}]), Table(seats=[{}, {}])
    stirred.send(0, AddEntropy("first")).send(0, AddEntropy("second"))

    assert plain.state.next_seed == stirred.state.next_seed
    assert cards_of(plain.play(Deal()), 0) != cards_of(stirred.play(Deal()), 0)
    assert [entropy.value for entropy in stirred.state.live_hand.chance.entropy] == ["second"]
    assert fold_out(stirred).play(Deal()).state.live_hand.chance.entropy == ()


def test_the_host_may_name_a_player_in_place_of_a_seat():
    table = Table(seats=[{}, {}, {}]).send(HOST, AddChips(player="p2", chips=5))
    table.send(HOST, ReplaceToken(player="p2")).send(HOST, RemovePlayer(2, "p3"))

    assert (table.stacks, table.state.table.token_versions) == ([1000, 1005, 0], {"p2": 1})
    assert audited(exported(table)).findings == ()


@pytest.mark.parametrize("command", [partial(AddChips, chips=5), RemovePlayer, ReplaceToken])
def test_an_action_for_a_player_never_falls_on_the_seats_next_one(command):
    table = Table(seats=[{}, {}, {}]).send(HOST, RemovePlayer(2)).send(HOST, OpenSeat(given=True))

    assert table.refusal(command(player="p3"), HOST).code == "stale"
    assert table.refusal(command(seat=2, player="p3"), HOST).code == "stale"
    assert table.refusal(command(seat=1, player="p4"), HOST).field == "seat"
    assert table.refusal(command(player="p5"), HOST).field == "player"
    assert table.refusal(command(seat=2, player="p4"), HOST) is None


def test_an_action_for_nobody_is_refused():
    assert dealt().refusal(AddChips(chips=5), HOST).message == "Give a seat or a player."


def test_chips_that_wait_for_the_hand_to_end_show_in_every_view():
    table = dealt().send(HOST, AddChips(seat=1, chips=1200))

    assert [seat.incoming for seat in table.view().seats] == [0, 1200, 0]
    assert "1,200 more after this hand" in table_text(table.view())
    assert fold_out(table).view().seats[1].incoming == 0
