"""Who may send what, and in which order a play is checked."""

from sabacc.commands.host import Pause, Resume
from sabacc.commands.seats import AddChips, AddEntropy, SitOut
from sabacc.events.cards import PileShuffled
from sabacc.model.chance import HandChance, Script
from sabacc.play.betting import Call, Check, Fold
from sabacc.play.command import HOST, Deal
from sabacc.rulesets.classic.deck import classic_deck
from sabacc.rulesets.classic.phases import Protect
from tests.support.tables.plays import cards_of, fold_out
from tests.support.tables.table import dealt


def test_a_play_is_stale_once_any_play_has_followed_what_was_seen():
    table = dealt()
    seen = table.state.seq
    assert table.refusal(Call(), seen_seq=seen) is None

    table.play(Protect(cards_of(table, 0)[0]))
    assert table.refusal(Call(), seen_seq=seen).code == "stale"


def test_what_is_no_play_makes_nothing_stale():
    table = dealt()
    seen = table.state.seq
    table.send(1, AddEntropy("x")).send(2, SitOut()).send(HOST, AddChips(seat=1, chips=5))
    table.send(HOST, Pause()).send(HOST, Resume())

    assert table.refusal(Call(), seen_seq=seen) is None


def test_an_event_that_has_not_happened_cannot_have_been_seen():
    table = dealt()

    assert table.refusal(Call(), seen_seq=table.state.seq + 1).code == "stale"


def test_a_deal_sent_twice_deals_one_hand():
    table = fold_out(dealt())
    seen = table.state.seq

    assert fold_out(table.send(HOST, Deal())).refusal(Deal(), HOST, seen).code == "stale"


def test_permission_is_checked_then_staleness_then_the_turn_then_the_rules():
    table = dealt()
    now = table.state.seq

    assert [
        table.refusal(Check(), by, seen).code
        for by, seen in ((HOST, 1), (1, 1), (1, now), (0, now))
    ] == ["forbidden", "stale", "not_your_turn", "illegal_action"]


def test_between_hands_the_next_dealer_or_the_host_deals():
    table = fold_out(dealt())

    assert table.refusal(Deal(), 0).code == "not_your_turn"
    assert table.refusal(Deal(), 1) is table.refusal(Deal(), HOST) is None


def test_a_seat_that_does_not_exist_or_a_former_player_cannot_play():
    assert {dealt().refusal(Fold(), by).code for by in (3, -1, "p9")} == {"forbidden"}


def test_the_commitment_does_not_give_the_deck_away():
    table = dealt()
    committed = table.entries[0]["secrets"][0]

    def deck_from(seed):
        return HandChance(seed, (), Script()).stacked(classic_deck().codes)

    real = table.last(PileShuffled).secrets[0].value.cards
    assert deck_from(committed["value"]["seed"]) == real != deck_from(committed["commit"])
