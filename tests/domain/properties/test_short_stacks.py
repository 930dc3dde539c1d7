"""Tables so poor that antes, blinds and costs put seats all in, against pots cut chip by chip."""

import random
from collections import Counter

import pytest

from sabacc.events.base import evolve
from sabacc.events.cards import CardsShown
from sabacc.events.game import HandEnded
from sabacc.events.payouts import PotForfeited, PotWon
from sabacc.model.state import BLANK
from sabacc.rulesets import RULESETS
from tests.support.tables.random_play import play_hands, random_options
from tests.support.tables.table import Table

WITH_POTS = [name for name, rules in RULESETS.items() if rules.side_pots]


def poor_table(ruleset, rng):
    rules = RULESETS[ruleset]
    seats = [{"stack": rng.randint(0, 16)} for _ in range(rng.randint(2, 8))]
    return Table(rng.random(), ruleset=ruleset, options=random_options(rules, rng), seats=seats)


def showdowns(table):
    """Each hand as its cards were shown, with the payments from its pots."""
    state, hand, payments = BLANK, None, []
    for event in table.events:
        if isinstance(event, CardsShown):
            hand = state.hand
        elif isinstance(event, PotWon | PotForfeited) and hand:
            payments.append(event)
        elif isinstance(event, HandEnded) and hand:
            yield hand, payments
            hand, payments = None, []
        state = evolve(state, event)


def pots_chip_by_chip(hand):
    """Each seat's nth chip is played for by the seats still in that staked an nth chip too."""
    stakes = {seat: place.stake for seat, place in hand.seats.items()}
    pots = Counter({frozenset(hand.live): hand.pot - sum(stakes.values())})
    for nth in sorted(nth for stake in stakes.values() for nth in range(1, stake + 1)):
        pots[frozenset(seat for seat in hand.live if stakes[seat] >= nth)] += 1
    return pots


@pytest.mark.parametrize("ruleset", WITH_POTS)
def test_every_chip_goes_to_a_seat_that_covered_it(ruleset, sized):
    rng, side_pots = random.Random(ruleset), 0
    for _ in range(sized(15, 600)):
        table = poor_table(ruleset, rng)
        chips = sum(table.stacks)
        play_hands(table, rng, 2)

        assert min(table.stacks) >= 0
        assert sum(table.stacks) + table.state.table.sabacc_pot == chips
        for hand, payments in showdowns(table):
            pots = pots_chip_by_chip(hand)
            side_pots += len(pots) - 1
            for number, (seats, size) in enumerate(pots.items()):
                paid = [payment for payment in payments if payment.pot == number]

                assert sum(payment.chips for payment in paid) == size
                assert {p.seat for p in paid if isinstance(p, PotWon)} <= seats
    assert side_pots
