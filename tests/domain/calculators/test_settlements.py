import random

import msgspec
import pytest

from sabacc.calculators.settlements import PlayedHand, TieBreakNeeded, settlement
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from tests.support.tables.played_hands import noted_tie_breaks, played_hand
from tests.support.tables.random_play import play_hands, random_table


def seat(cards=(), stake=50, stack=100, **more):
    return {"cards": cards, "stake": stake, "stack": stack, **more}


def settle(*seats, **more):
    return settlement(msgspec.convert({"seats": seats, **more}, PlayedHand), NoTerms())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_settlement_pays_what_the_game_paid(ruleset, monkeypatch, sized):
    rng, compared = random.Random(ruleset), 0
    taken = noted_tie_breaks(monkeypatch)

    while compared < sized(12, 100):
        for noted in taken.values():
            noted.clear()
        table = play_hands(random_table(ruleset, rng), rng, 1)
        result = table.result
        if result is None or result.outcome != "showdown":
            continue
        compared += 1
        numbers = sorted(result.dealt_in)
        answer = settlement(*played_hand(table.events, taken["card"], taken["die"]))

        assert answer.stacks == tuple(result.stacks[n] for n in numbers)
        assert answer.sabacc_pot == result.sabacc_pot
        assert tuple(numbers[n] for n in answer.winners) == result.winners
        assert answer.rule == result.rule


def test_each_payment_has_its_rule_and_words():
    answer = settle(
        seat([15, 8], stake=20, stack=0, name="Han"),
        seat(["coins:15", "Sabers:14"], name="Lando"),
        seat([10, 9]),
        seat(stake=10, folded=True),
        caller=2,
        sabacc_pot=30,
    )

    assert [(p.seat, p.chips, p.kind, p.rule) for p in answer.payments] == [
        (0, 70, "pot_won", "CLS-4"),
        (2, 60, "pot_won", "CLS-7"),
        (1, 10, "fine_paid", "CLS-20"),
        (2, 10, "fine_paid", "CLS-20"),
        (0, 50, "sabacc_pot_won", "CLS-21"),
    ]
    assert answer.payments[2].text == "Lando is fined 10 for bombing out (CLS-20)."
    assert (answer.payments[2].source, answer.payments[2].target) == ("stack", "sabacc_pot")
    assert (answer.settled, answer.stacks, answer.sabacc_pot) == (True, (120, 90, 150, 100), 0)


def test_a_pot_that_nobody_wins_is_a_payment_with_no_seat():
    answer = settle(seat([15, 14]), seat([15, 14]), options={"bomb_fine": 0})

    assert [(p.seat, p.chips, p.kind) for p in answer.payments] == [(None, 100, "pot_forfeited")]


def test_the_last_seat_in_needs_no_cards():
    answer = settle(seat(), seat(folded=True), sabacc_pot=30)

    assert (answer.rule, answer.stacks, answer.sabacc_pot) == ("POT-1", (200, 100), 30)


def test_an_unmatched_bet_goes_back_before_a_fine_is_taken_of_the_pot():
    answer = settle(seat([15, 14], 150, 0), seat([3, 4], 50, 0), ruleset="mobile")

    assert [(p.seat, p.chips, p.kind, p.rule) for p in answer.payments] == [
        (0, 100, "bet_returned", "BET-8"),
        (1, 100, "pot_won", "CLS-7"),
        (0, 10, "fine_paid", "CLS-20"),
    ]
    assert answer.stacks == (90, 100)


def test_with_no_betting_an_unmatched_ante_is_a_side_pot_as_in_a_game():
    answer = settle(seat([1, 2], 5), seat([3, -3], 2, 0), ruleset="corellian-spike")

    assert [(p.seat, p.chips, p.rule) for p in answer.payments] == [
        (1, 4, "SPK-21"),
        (0, 3, "POT-2"),
    ]


def test_dead_chips_belong_to_the_main_pot():
    answer = settle(seat([10, 12], 20, 0), seat([10, 11]), seat([10, 9]), dead_chips=7)

    assert answer.stacks == (67, 160, 100)


def test_a_tie_says_whose_cards_it_needs_until_it_is_broken():
    def with_cards(first, second):
        return settle(seat([10, 8], tie_cards=first), seat([9, 9], tie_cards=second), seat([1, 2]))

    waiting = with_cards([], [])
    assert (waiting.settled, waiting.payments, waiting.stacks) == (False, (), (100, 100, 100))
    assert waiting.tie_break == TieBreakNeeded((1, 0), "tie_cards")
    assert waiting.explanation == "Seat 1 and Seat 0 each need a card to break a tie (CLS-17)."
    assert with_cards([1], []).tie_break.seats == (1,)
    assert with_cards([1], [1]).tie_break.seats == (1, 0)
    assert with_cards([1, 3], [1, 2]).stacks == (250, 100, 100)


def test_a_tie_that_dice_break_asks_for_dice():
    def with_dice(first, second):
        tied = seat([10, 8], tie_dice=first), seat([9, 9], tie_dice=second)
        return settle(*tied, ruleset="celebration")

    assert with_dice([3], [3]).tie_break == TieBreakNeeded((1, 0), "tie_dice")
    assert with_dice([3, 1], [3, 6]).winners == (1,)


def test_a_bare_value_leaves_the_card_that_a_tie_break_names():
    answer = settle(seat([1, 9], tie_cards=["coins:1"]), seat([5, 5], tie_cards=[2]))

    assert answer.winners == (1,)


GOOD = seat([10, 9])


@pytest.mark.parametrize(
    ("seats", "more", "field", "cause"),
    [
        ([seat([1, 2], 80), seat([3, 4], 50)], {}, "seats.1.stake", "must have matched 80"),
        ([GOOD, GOOD, seat([3, 4], 20)], {}, "seats.2.stake", "must have matched 50"),
        ([GOOD, GOOD, seat(stake=60, folded=True)], {}, "seats.2.stake", "cannot have folded"),
        ([seat(folded=True)] * 2, {}, "seats", "Every seat has folded"),
        ([GOOD, seat(["sylop", 3])], {}, "seats", "Unknown card 'sylop'"),
        ([GOOD, seat(["sylop"], folded=True)], {}, "seats.1.cards", "Unknown card 'sylop'"),
        ([seat(["coins:1", 2])] * 2, {}, "seats", "only 1 of 'coins:1'"),
        ([GOOD, seat(["star", "star"], tie_cards=["star"])], {}, "seats", "only 2 of 'star'"),
        ([GOOD, seat([3])], {}, "seats.1.cards", "2 to 8 cards, not 1"),
        ([GOOD, seat()], {}, "seats.1.cards", "not 0"),
        ([GOOD, seat(list(range(1, 10)))], {}, "seats.1.cards", r"\(max_hand_size\), not 9"),
        ([GOOD, GOOD], {"dealer": 2}, "dealer", "seats 0 to 1"),
        ([GOOD, GOOD], {"caller": 2}, "caller", "seats 0 to 1"),
        ([GOOD, seat(folded=True)], {"caller": 1}, "caller", "cannot have folded"),
        ([GOOD, GOOD], {"caller": 1, "ruleset": "celebration"}, "caller", "Nobody calls"),
        ([GOOD, GOOD], {"options": {"big_blnd": 1}}, "options.big_blnd", "big_blind"),
    ],
)
def test_a_hand_that_cannot_have_been_played_is_refused(seats, more, field, cause):
    with pytest.raises(Invalid, match=cause) as refused:
        settle(*seats, **more)

    assert refused.value.field == field


def test_hou_22_a_seat_that_skipped_the_ante_does_not_get_the_sabacc_pot():
    def pot_left(skipped):
        seats = seat([15, 8], skipped_ante=skipped), seat([10, 9])
        return settle(*seats, sabacc_pot=30, options={"all_in": "antes_too"}).sabacc_pot

    assert (pot_left(False), pot_left(True)) == (0, 30)


@pytest.mark.parametrize(
    ("short", "all_in", "field"),
    [({"skipped_ante": True}, "always", "skipped_ante"), ({"stake": 20}, "never", "stake")],
)
def test_hou_22_a_short_stack_that_the_table_does_not_allow_is_refused(short, all_in, field):
    with pytest.raises(Invalid, match=f"seats.0.{field}: .*HOU-22"):
        settle(seat([15, 8], stack=0, **short), seat([10, 9]), options={"all_in": all_in})
