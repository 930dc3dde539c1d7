import pytest

from sabacc.commands.disputes import MAX_OPEN_DISPUTES, OpenDispute, RuleOnDispute
from sabacc.commands.host import Disclose, EndGame, Reseed, VoidHand
from sabacc.commands.seats import AddEntropy, Leave, OpenSeat
from sabacc.events.disputes import DisputeOpened, TransferSettled
from sabacc.model.table import Transfer
from sabacc.play.command import HOST, OPERATOR, Deal
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from tests.support.tables.plays import all_of, fold_out
from tests.support.tables.table import Table, dealt


def disputed():
    """Stacks are 495, 490 and 500."""
    return fold_out(dealt()).send(1, OpenDispute(1, "I never folded."))


def adjust(table, chips=30):
    return table.send(HOST, RuleOnDispute(1, "adjusted", "Agreed.", (Transfer(2, 1, chips),)))


def paid_and_owed(table):
    return [(settled.paid, settled.owed) for settled in all_of(table, TransferSettled)]


def test_only_a_finished_hand_can_be_disputed_or_disclosed():
    table = dealt()

    for command in (lambda hand: OpenDispute(hand, "Why?"), Disclose):
        assert table.refusal(command(1), HOST).code == "conflict"
        assert table.refusal(command(2), HOST).field == "hand"


def test_a_seat_the_host_and_a_former_player_may_dispute_even_after_the_end():
    table = disputed().send(0, Leave()).send(HOST, EndGame())
    for by in (2, HOST, "p1"):
        table.send(by, OpenDispute(1, "Why?"))

    opened = [(event.dispute, event.party) for event in all_of(table, DisputeOpened)]
    assert opened == [(1, "p2"), (2, "p3"), (3, "host"), (4, "p1")]


def test_one_party_cannot_pile_up_disputes():
    table = disputed()
    for _ in range(MAX_OPEN_DISPUTES - 1):
        table.send(1, OpenDispute(1, "Again."))

    assert table.refusal(OpenDispute(1, "Again."), 1).code == "conflict"
    assert table.refusal(OpenDispute(1, "Mine."), 0) is None


def test_only_the_host_rules_and_only_once():
    table, dismissal = disputed(), RuleOnDispute(1, "dismissed")
    assert table.refusal(dismissal, 1).code == "forbidden"
    assert table.refusal(RuleOnDispute(2, "dismissed"), HOST).code == "not_found"

    assert table.send(HOST, dismissal).stacks == [495, 490, 500]
    assert table.refusal(dismissal, HOST).code == "conflict"


@pytest.mark.parametrize(
    ("outcome", "transfers", "field"),
    [
        ("adjusted", (), "transfers"),
        ("dismissed", (Transfer(0, 1, 5),), "transfers"),
        ("adjusted", (Transfer(1, 1, 5),), "transfers.0"),
        ("adjusted", (Transfer(0, 1, 5), Transfer(0, 3, 5)), "transfers.1"),
    ],
)
def test_a_rulings_transfers_must_make_sense(outcome, transfers, field):
    assert disputed().refusal(RuleOnDispute(1, outcome, None, transfers), HOST).field == field


def test_between_hands_chips_move_at_once():
    assert adjust(disputed()).stacks == [495, 520, 470]


def test_in_a_hand_they_move_when_it_ends_even_by_a_void():
    table = adjust(disputed().play(Deal()))
    assert paid_and_owed(table) == []

    assert table.send(HOST, VoidHand()).stacks == [495, 520, 470]


def test_what_a_player_cannot_pay_is_owed():
    table = adjust(disputed(), 600)

    assert (paid_and_owed(table), table.stacks) == ([(500, 100)], [495, 990, 0])


def test_leaving_dodges_no_ruling_that_was_already_made():
    table = adjust(disputed().play(Deal())).send(2, Leave())

    assert paid_and_owed(fold_out(table)) == [(30, 0)]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_seats_new_player_neither_pays_nor_collects_for_the_former(seat):
    table = adjust(disputed().send(seat, Leave()).send(HOST, OpenSeat("easy")))

    assert (paid_and_owed(table), table.stacks[seat]) == ([(0, 30)], 1000)


def test_after_the_end_it_is_all_owed():
    table = adjust(disputed().send(HOST, EndGame()))

    assert paid_and_owed(table) == [(0, 30)]
    assert "By dispute 1, Seat 2 owes Seat 1 30." in prose(table.entries)


def hands_open_to(table, role):
    entries = table.seen_by(Viewer(role))
    return {s["hand"] for entry in entries for s in entry["secrets"] if "value" in s}


@pytest.mark.parametrize(
    ("reveal", "during", "after"),
    [("after_hand", {1}, {1, 2, 3}), ("after_game", set(), {1, 2, 3}), ("referee", set(), set())],
)
def test_reveal_says_when_a_spectator_gets_a_hands_secrets(reveal, during, after):
    table = fold_out(Table(seats=[{}, {}], reveal=reveal).play(Deal())).play(Deal())
    assert (hands_open_to(table, "spectator"), hands_open_to(table, "host")) == (during, {1})

    assert hands_open_to(fold_out(table).send(HOST, EndGame()), "spectator") == after


def test_disclosing_opens_that_hand_alone():
    table = fold_out(fold_out(dealt()).play(Deal())).send(HOST, Disclose(2))

    assert hands_open_to(table, "spectator") == {2}


def test_a_reseed_voids_the_live_hand_and_drops_the_next_seed_with_its_entropy():
    table = dealt().send(0, AddEntropy("noise"))
    seed = table.state.next_seed
    assert table.refusal(Reseed(), HOST).code == "forbidden"

    assert table.send(OPERATOR, Reseed()).result.outcome == "void"
    chance = table.play(Deal()).state.live_hand.chance
    assert chance.seed != seed
    assert chance.entropy == ()
