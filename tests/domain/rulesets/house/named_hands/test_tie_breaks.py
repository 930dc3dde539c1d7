"""HOU-16 and HOU-18. Seat 0 deals, so a tie-break starts at seat 1."""

import pytest

from sabacc.calculators.settlements import PlayedHand, PlayedSeat, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.events.payouts import FinePaid
from sabacc.model.ranking import NoTerms
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.events import ExtraCardDealt
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import all_of, holding, play_out
from tests.support.tables.spike import NO_DOUBLES, spike


def shown_down(*hands, **options):
    """Each seat has put 10 in the hand pot and 5 in the sabacc pot, which leaves it 485."""
    return verified(holding(*hands, **options))


def spike_shown_down(**options):
    """Seats 0 and 1 tie with One Pair. Each has paid antes of 10 and 5, which leaves it 85."""
    return verified(spike([3, -3], [3, -3], [1, 2], hand_ante=10, sabacc_ante=5, **options))


def verified(table):
    """A scripted deck is all that keeps the game from being wholly verified."""
    checks = audited(exported(play_out(table))).checks
    assert (checks.rules, checks.chips) == ("passed", "passed")
    return table


def chips(table):
    return table.stacks, table.view().sabacc_pot


def told(table):
    return table.view().last_hand.explanation


def test_hou_16_tied_seats_can_split_at_once():
    classic = shown_down([15, 8], [14, 9], [1, 2], tie_break="split")

    assert chips(classic) == ([507, 508, 485], 0)
    assert chips(spike_shown_down(tie_break="split")) == ([107, 108, 85], 0)
    assert told(classic).endswith("share the win, ahead of Seat 2 with a total of 3 (HOU-16).")


def test_hou_16_two_cards_are_dealt_at_most():
    tied = [5, 5], [6, 4]
    shared = shown_down(*tied, then=[1, 1, 2, 2, 3, 4], tie_break="two_cards")

    assert (len(all_of(shared, ExtraCardDealt)), shared.result.winners) == (4, (1, 0))
    assert shown_down(*tied, then=[1, 1, 2, 3], tie_break="two_cards").result.winners == (0,)
    assert shown_down(*tied, then=[2, 1, 2, 9], tie_break="two_cards").result.winners == (1,)


def test_hou_16_a_tied_pot_can_join_the_sabacc_pot():
    classic = shown_down([15, 8], [14, 9], tie_break="sabacc_pot")
    spiked = spike_shown_down(tie_break="sabacc_pot")

    assert (chips(classic), chips(spiked)) == (([485, 485], 30), ([85, 85, 85], 45))
    assert told(spiked) == (
        "Seat 1 and Seat 0 tie with One Pair, ahead of Seat 2 with a Nulrhek of +3. "
        "Nobody wins, and the pot goes to the sabacc pot (HOU-16)."
    )
    assert told(classic).startswith("Seat 1 and Seat 0 tie with a Pure Sabacc (23). Nobody wins")


def test_hou_16_nobody_wins_the_sabacc_pot_that_a_tied_side_pot_has_joined():
    seats = PlayedSeat(0, 10, (15, 8)), PlayedSeat(5, 30, (10, 9)), PlayedSeat(5, 30, (11, 8))
    played = PlayedHand(seats, options={"tie_break": "sabacc_pot"}, sabacc_pot=100)

    answer = settlement(played, NoTerms())

    assert (answer.winners, answer.stacks, answer.sabacc_pot) == ((0,), (30, 5, 5), 140)


def test_hou_16_spike_ties_can_go_to_dice():
    table = spike_shown_down(tie_break="dice", dice=(*NO_DOUBLES, 4, 4, 2, 5))

    assert chips(table) == ([130, 85, 85], 0)
    assert told(table).endswith("A roll of the dice breaks the tie, and Seat 0 wins (HOU-16).")


def test_hou_16_a_spike_settlement_asks_for_its_dice():
    seats = PlayedSeat(5, 1, (3, -3)), PlayedSeat(5, 1, (3, -3))

    answer = settlement(PlayedHand(seats, "black-spire", {"tie_break": "dice"}), NoTerms())

    assert (answer.tie_break.field, answer.rule) == ("tie_dice", "HOU-16")


@pytest.mark.parametrize(
    ("ruleset", "tie_break", "method", "rule"),
    [
        ("standard", "two_cards", "extra_cards", "CLS-17"),
        ("standard", "split", None, "HOU-16"),
        ("centran", "sabacc_pot", "sabacc_pot", "HOU-16"),
        ("black-spire", "blind_draw", "blind_draw", "SPK-29"),
        ("black-spire", "dice", "dice", "HOU-16"),
        ("black-spire", "split", None, "HOU-16"),
    ],
)
def test_hou_16_a_verdict_says_what_a_tie_needs(ruleset, tie_break, method, rule):
    answer = verdict(RULESETS[ruleset], {"tie_break": tie_break}, [[3, 4], [3, 4]], NoTerms())

    assert (answer.tie_break and answer.tie_break.method, answer.rule) == (method, rule)


def next_best(*hands, then):
    return shown_down(*hands, then=then, all_tied_bomb="next_best")


def test_hou_18_the_next_best_hand_wins_when_every_tied_seat_bombs_out():
    table = next_best([10, 10], [11, 9], [1, 2], [15, 13], then=[14, 15])

    assert chips(table) == ([485, 485, 525, 475], 30)
    assert told(table) == (
        "Seat 1 and Seat 0 tie with a total of 20, ahead of Seat 2 with a total of 3 and Seat 3 "
        "with a bomb-out (28). Extra cards make every hand still tied bomb out, so the other "
        "hands are judged: Seat 2 with a total of 3 wins, leaving Seat 1 with a bomb-out (34) and "
        "Seat 0 with a bomb-out (35) (HOU-18)."
    )


def test_hou_18_an_extra_card_brings_no_fine():
    assert not all_of(next_best([10, 10], [11, 9], then=[15, 1]), FinePaid)


def test_hou_18_a_seat_that_lost_on_an_extra_card_is_not_judged_again():
    table = next_best([10, 10], [11, 9], [12, 8], [1, 3], then=[2, 1, 2, 14, 15])

    assert table.result.winners == (3,)


def test_hou_18_the_next_best_hands_break_their_own_tie():
    table = next_best([10, 10], [11, 9], [5, 5], [6, 4], then=[14, 15, 1, 2])

    assert (table.result.winners, table.result.rule) == ((3,), "HOU-18")


def test_hou_18_with_no_hand_left_the_pot_joins_the_sabacc_pot():
    table = next_best([10, 10], [11, 9], [15, 13], then=[14, 15])

    assert (chips(table), table.result.winners) == (([485, 485, 475], 55), ())
