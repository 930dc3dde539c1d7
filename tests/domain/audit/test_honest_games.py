"""An honest record verifies, never fails for any viewer, and its report leaks nothing."""

import json
import random

import msgspec
import pytest

from sabacc.audit import audit_entries, read_export
from sabacc.audit.retelling import retell
from sabacc.commands.host import Disclose, EndGame
from sabacc.commands.seats import Leave
from sabacc.model.state import left_of
from sabacc.play.command import HOST, Deal
from sabacc.record.access import Viewer
from sabacc.rulesets import RULESETS
from tests.support.records.exports import (
    HOST_VIEWER,
    SPECTATOR,
    TRUSTED,
    access_to,
    audited,
    entries_of_hand,
    exported,
    viewers_of,
)
from tests.support.records.forgery import changed, mended
from tests.support.records.specimens import games_of
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import fold_out, holding, play_out
from tests.support.tables.random_play import play_hands, random_table
from tests.support.tables.table import Table

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def results(report):
    return msgspec.structs.asdict(report.checks)


@each_ruleset
def test_random_honest_hands_all_verify(ruleset, sized):
    rng, verified = random.Random(0), 0
    while verified < sized(4, 1000):
        table = play_hands(random_table(ruleset, rng), rng, 8)
        if table.state.table.status != "ended":
            table.send(HOST, EndGame())
        hands = range(1, table.state.table.hand + 1)

        for hand in (None, *hands):
            report = audited(exported(table, hand=hand))
            assert report.verdict == "verified", (report.findings, report.reasons)
            assert [told.hand for told in report.hands] == ([hand] if hand else list(hands))
        verified += len(hands)


@each_ruleset
def test_eventful_games_verify(ruleset):
    for table in games_of(ruleset):
        report = audit_entries(table.entries, TRUSTED)

        unchecked = {name for name, result in results(report).items() if result != "passed"}
        assert not report.findings
        settings = table.state.table.settings
        assert unchecked == ({"shuffle"} if settings.scripted or settings.real_cards else set())


def moments(ruleset, games):
    """Eventful games, each at a random moment and after its end."""
    for seed in range(games):
        for end in (False, True):
            yield eventful_game(ruleset, random.Random(seed), steps=30 + seed % 40, end=end)


@each_ruleset
def test_no_viewer_sees_an_honest_record_fail_or_learns_a_hidden_card(ruleset, sized):
    rng, deck = random.Random(0), RULESETS[ruleset].deck
    for table in moments(ruleset, sized(2, 12)):
        scopes = [None, *range(1, table.state.table.hand + 1)]
        looks = [(viewer, hand) for viewer in viewers_of(table) for hand in scopes]
        for viewer, hand in rng.sample(looks, min(len(looks), sized(4, 1000))):
            export = exported(table, viewer, hand)
            report = audited(export)

            assert not report.findings, (viewer, hand)
            assert results(report)["chips"] == "passed"
            access = access_to(table, viewer)
            if access.released(hand) and access.released(None):
                assert report.verdict == "verified", (viewer, hand, report.reasons)
            if hand and not access.released(hand):
                assert results(report)["shuffle"] == results(report)["rules"] == "not_checked"
            told = json.dumps(msgspec.to_builtins(report)) + " ".join(retell(read_export(export)))
            for card in deck.cards.values():
                if f'"{card.code}"'.encode() not in export and card.suit:
                    assert f'{card.code}"' not in told
                    assert card.name not in told


@pytest.mark.parametrize("viewer", [SPECTATOR, Viewer("seat", "p1")], ids=["spectator", "rival"])
def test_a_report_is_the_same_whatever_another_seat_held(viewer):
    def report(hidden):
        table = fold_out(holding([5, 6], hidden, [7, 8]))
        assert 1 not in table.result.winners
        return audited(exported(table, viewer, 1))

    assert report([1, 2]) == report([14, 9])


def test_a_finding_names_no_card_that_its_reader_may_not_see():
    table = Table(seats=[{}, {}, {}]).play(Deal())
    dealt = next(entry for entry in table.entries if entry["type"] == "cards_dealt")
    table.entries = mended(changed(table.entries, dealt["seq"] - 1, ("data", "seat"), 0))

    report = audited(exported(table, SPECTATOR))

    assert report.verdict == "failed"
    assert not any(card in str(report) for card in dealt["secrets"][0]["value"]["cards"])


def test_an_honest_report_says_who_won_by_which_rule_and_where_the_chips_went():
    table = play_out(holding([10, 9], [11, 10], stacks=[100, 200]))

    [hand] = audited(exported(table, hand=1)).hands

    assert (hand.outcome, hand.winners, hand.rule) == ("showdown", (1,), table.result.rule)
    assert all(part in hand.explanation for part in ("Seat 1", "21", "Seat 0", "19", hand.rule))
    accounts = [(seat.paid, seat.received, seat.net, seat.stack) for seat in hand.seats]
    assert accounts == [(15, 0, -15, 85), (15, 20, 5, 205)]


def test_a_scripted_shuffle_is_not_checked():
    report = audited(exported(play_out(holding([10, 9], [11, 10]))))

    assert (report.verdict, report.scripted) == ("partly_verified", True)
    assert [reason.check for reason in report.reasons] == ["shuffle"]


def test_a_hand_in_play_is_only_partly_verified_even_for_the_host():
    report = audited(exported(Table(seats=[{}, {}]).play(Deal()), HOST_VIEWER, 1))

    assert report.verdict == "partly_verified"
    assert "Hand 1 is still in play." in [reason.message for reason in report.reasons]


def test_a_disclosed_hand_verifies_while_its_neighbours_stay_closed():
    table = play_hands(Table(seats=[{}, {}, {}], reveal="referee"), random.Random(0), 3)
    table.send(HOST, Disclose(2))

    verdicts = [audited(exported(table, SPECTATOR, hand)).verdict for hand in (1, 2, 3)]

    assert verdicts == ["partly_verified", "verified", "partly_verified"]


def kessel_round_with_a_token():
    table = Table(ruleset="kessel", seats=[{}, {}], options={"tokens_per_player": 1})
    table.play(*[{"type": "pick_token", "token": "exhaustion"}] * 2, Deal())
    return play_out(table.play({"type": "play_token", "token": "exhaustion", "target": 0}))


def test_while_kessel_tokens_are_secret_only_their_holding_goes_unchecked():
    table = kessel_round_with_a_token()

    report = audited(exported(table, hand=1))

    assert (results(report)["shuffle"], results(report)["rules"]) == ("passed", "not_checked")
    assert 'That seat 1 held "exhaustion"' in report.reasons[0].message
    assert audited(exported(table.send(HOST, EndGame()), hand=1)).verdict == "verified"


def test_a_card_that_a_secret_token_deals_is_still_checked():
    table = kessel_round_with_a_token()
    index = max(n for n, entry in enumerate(table.entries) if entry["type"] == "cards_dealt")
    [card] = table.entries[index]["secrets"][0]["value"]["cards"]
    other = "blood:1" if card != "blood:1" else "blood:2"
    table.entries = mended(changed(table.entries, index, ("secrets", 0, "value", "cards"), [other]))

    finding = audited(exported(table, hand=1)).findings[0]

    assert (finding.seq, finding.check) == (index + 1, "shuffle")


def test_a_hands_record_runs_from_its_seeds_commitment_to_its_end():
    table = Table(seats=[{}, {}])
    for _ in range(4):
        fold_out(table.play(Deal()))

    entries = list(entries_of_hand(table.entries, 3))

    assert (entries[0]["type"], entries[0]["hand"]) == ("hand_started", 2)
    assert entries[0]["secrets"][1]["hand"] == 3
    assert [entry["hand"] for entry in entries if entry["type"] == "hand_ended"] == [2, 3]
    assert "signature" in entries[-1]


def test_the_longest_append_that_a_game_can_have_verifies():
    options = {"max_rounds": 100, "big_blind": 0, "shift_cards": "all", "shift_trigger": "even"}
    table = Table(ruleset="mobile", seats=[{}] * 8, options=options).play(Deal())
    for seat in left_of(table.state.turn, range(8)):
        before = table.state.seq
        table.send(seat, Leave())

    assert table.state.seq - before > 6000
    assert audited(exported(table)).verdict == "verified"


def test_a_long_game_lists_its_last_hundred_hands_and_counts_them_all():
    table = Table(seats=[{"stack": 10**6}] * 2)
    for _ in range(103):
        fold_out(table.play(Deal()))

    report = audited(exported(table))

    assert (report.verdict, report.counts.hands) == ("verified", 103)
    assert [hand.hand for hand in report.hands] == list(range(4, 104))
