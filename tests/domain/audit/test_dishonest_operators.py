"""Forgeries that hang together, made with the real engine and the real key."""

import copy
import random

import pytest

from sabacc.audit import audit_entries
from sabacc.commands.host import EndGame, Reseed, VoidHand
from sabacc.commands.seats import AddEntropy
from sabacc.events.payouts import PotWon
from sabacc.model.chance import HandChance
from sabacc.model.types import HIDDEN, replace
from sabacc.play.command import HOST, OPERATOR, Deal
from sabacc.record.entries import closed, receipt_for
from sabacc.rulesets import RULESETS
from tests.support.records.exports import SPECTATOR, TRUSTED, audited, entries_of_hand, exported
from tests.support.records.forgery import changed, mended
from tests.support.tables.plays import NO_FORCED_BETS, fold_out, play_out
from tests.support.tables.random_play import play_hands, random_play
from tests.support.tables.table import Table

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def new_table(ruleset="standard", **create):
    return Table(ruleset=ruleset, seats=[{}, {}, {}], **create)


def ready_to_deal(ruleset, hands=0):
    rng = random.Random(1)
    options = {"starting_chips": 20} if ruleset == "kessel" else {}
    table = play_hands(new_table(ruleset, options=options), rng, hands)
    while table.legal() != [Deal()]:
        table.play(random_play(table, rng))
    return table


def first(table, kind, hand=1):
    return next(e for e in table.entries if (e["type"], e["hand"]) == (kind, hand))


def first_finding(entries, hand=None):
    entries = entries if hand is None else entries_of_hand(entries, hand)
    finding = audit_entries(entries, TRUSTED, hand=hand).findings[0]
    return finding.seq, finding.check


@each_ruleset
@pytest.mark.parametrize("scope", [None, 2])
def test_a_hand_dealt_from_a_seed_that_was_not_promised_fails(ruleset, scope):
    table = ready_to_deal(ruleset, hands=1)
    table.state = replace(table.state, next_seed="ab" * 32)
    play_hands(table, random.Random(0), 1)

    started = first(table, "hand_started", 2)
    assert first_finding(table.entries, scope) == (started["seq"], "shuffle")


@each_ruleset
def test_a_stacked_deck_fails(ruleset, monkeypatch):
    table = ready_to_deal(ruleset)
    with monkeypatch.context() as patch:
        patch.setattr(HandChance, "shuffled", lambda self, cards: tuple(cards))
        play_hands(table, random.Random(0), 1)

    assert first_finding(table.entries, 1) == (first(table, "pile_shuffled")["seq"], "shuffle")


def test_loaded_dice_fail_with_what_was_expected_and_what_was_recorded(monkeypatch):
    fair = first(play_out(new_table().play(Deal())), "dice_rolled")["data"]["dice"][0]
    loaded = fair % 6 + 1
    with monkeypatch.context() as patch:
        patch.setattr(HandChance, "roll", lambda self, dice: (loaded,) * dice)
        table = play_out(new_table().play(Deal()))

    [finding] = audited(exported(table)).findings

    seq = first(table, "dice_rolled")["seq"]
    assert (finding.seq, finding.check) == (seq, "shuffle")
    assert finding.message == (
        f'Event {seq} (dice_rolled): "dice[0]" should be {fair}, but the record has {loaded}.'
    )


def test_a_deal_that_ignores_a_seats_entropy_fails():
    table = new_table().send(1, AddEntropy("my own dice"))
    table.state = table.state.with_table(entropy=())
    fold_out(table.play(Deal()))

    assert first_finding(table.entries, 1) == (first(table, "hand_started")["seq"], "shuffle")


@pytest.mark.parametrize("scope", [None, 1, 2])
def test_a_seed_that_is_used_twice_fails(scope):
    table = new_table()
    table.random = random.Random(0)  # the same fresh bytes as at creation
    fold_out(fold_out(table.play(Deal())).play(Deal()))

    assert "not fresh" in audited(exported(table, hand=scope)).findings[0].message


@pytest.mark.parametrize("scope", [None, 2])
def test_chips_slipped_to_a_seat_between_hands_fail_both_the_rules_and_the_ledger(scope):
    table = fold_out(new_table().play(Deal()))
    table.state = table.state.with_seat(0, stack=table.stacks[0] + 1)
    fold_out(table.play(Deal()))

    report = audited(exported(table, hand=scope))

    seq = first(table, "hand_started", 2)["seq"]
    assert {(f.seq, f.check) for f in report.findings} == {(seq, "rules"), (seq, "chips")}


def test_the_ledger_catches_a_fault_that_the_engine_itself_makes(monkeypatch):
    honest = PotWon.apply

    def generous(self, state):
        state = honest(self, state)
        return state.with_seat(self.seat, stack=state.stack(self.seat) + 1)

    monkeypatch.setattr(PotWon, "apply", generous)
    checks = audited(exported(fold_out(new_table().play(Deal())))).checks

    assert (checks.rules, checks.chips) == ("passed", "failed")


def test_the_ledger_needs_no_secret():
    table = play_out(new_table().play(Deal()))
    won = first(table, "pot_won")
    more = won["data"]["chips"] + 1
    table.entries = mended(changed(table.entries, won["seq"] - 1, ("data", "chips"), more))

    assert audited(exported(table, SPECTATOR)).checks.chips == "failed"


@each_ruleset
def test_another_legal_history_verifies_until_a_player_shows_a_receipt(ruleset):
    table = ready_to_deal(ruleset).play(Deal())
    other = copy.deepcopy(table)
    receipt = receipt_for(table.play(table.legal()[0]).entries[-1])
    other.play(other.legal()[-1])
    play_hands(other, random.Random(0), 1)
    if other.state.table.status != "ended":
        other.send(HOST, EndGame())

    assert audited(exported(other)).verdict == "verified"
    for hand in (None, 1):
        [finding] = audited(exported(other, hand=hand), receipts=[receipt]).findings
        assert (finding.seq, finding.check) == (receipt.seq, "signatures")
        assert "history differs" in finding.message


def test_a_history_cut_back_to_before_a_lost_hand_is_exposed_by_a_receipt():
    table = fold_out(new_table().play(Deal()))
    shorter = exported(table)
    receipt = receipt_for(fold_out(table.play(Deal())).entries[-1])

    assert audited(shorter).verdict == "verified"
    assert "cut back" in audited(shorter, receipts=[receipt]).findings[0].message


def stacked_second_hand(monkeypatch):
    table = fold_out(new_table().play(Deal()))
    with monkeypatch.context() as patch:
        patch.setattr(HandChance, "shuffled", lambda self, cards: tuple(cards))
        fold_out(table.play(Deal()))
    return table.entries, first(table, "hand_started", 2)["seq"] - 1


def test_a_stacked_deal_cannot_hide_in_the_last_append_of_the_hand_before(monkeypatch):
    entries, deal = stacked_second_hand(monkeypatch)
    del entries[deal]["command"]
    entries[deal]["at"] = entries[deal - 1]["at"]

    assert first_finding(mended(entries), 2) == (deal + 1, "rules")


def test_a_stacked_deal_cannot_pass_as_part_of_the_hand_before(monkeypatch):
    entries, deal = stacked_second_hand(monkeypatch)
    for entry in entries[deal:]:
        entry["hand"] = 1
        if "signature" in entry:
            break

    assert first_finding(mended(entries), 2) == (deal + 1, "rules")


def test_a_seed_cannot_be_promised_again_by_starting_the_hand_before_twice():
    table = fold_out(new_table(options=NO_FORCED_BETS).play(Deal()))
    between = table.state
    table.play(Deal())
    table.state = between  # and so hand 2 is dealt again, with another promise for hand 3
    fold_out(fold_out(table.play(Deal())).play(Deal()))

    again = [e for e in mended(table.entries) if e["type"] == "hand_started"][2]
    assert first_finding(mended(table.entries), 3) == (again["seq"], "rules")


def test_a_card_written_as_unknown_is_no_excuse():
    table = ready_to_deal("corellian-spike").play(Deal())
    table.play(next(play for play in table.legal() if play.kind() == "swap"))
    index = max(n for n, entry in enumerate(table.entries) if "command" in entry)
    forged = changed(table.entries, index, ("secrets", -1, "value", "card"), HIDDEN)

    assert first_finding(mended(forged)) == (index + 1, "rules")


def test_an_operator_who_keeps_a_seed_back_fails_the_manifest_and_is_not_called_passed():
    table = fold_out(new_table(reveal="after_hand").play(Deal()))
    started = first(table, "hand_started")
    started["secrets"][0] = closed(started["secrets"][0])

    report = audited(exported(table, SPECTATOR))

    assert (report.checks.signatures, report.checks.shuffle) == ("failed", "not_checked")
    assert report.findings[0].seq == started["seq"]


def test_the_report_lists_each_way_to_choose_among_decks():
    table = new_table().play(Deal()).send(HOST, VoidHand()).send(OPERATOR, Reseed())
    replaced = table.state.seq
    table.send(2, AddEntropy("a")).send(0, AddEntropy("b")).send(2, AddEntropy("c"))
    fold_out(table.play(Deal()))

    report = audited(exported(table))

    assert report.verdict == "verified"
    assert report.voided_hands == (1,)
    assert [(seed.seq, seed.hand) for seed in report.replaced_seeds] == [(replaced, 2)]
    assert [(stirred.hand, stirred.seats) for stirred in report.entropy] == [(2, (0, 2))]
