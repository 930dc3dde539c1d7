"""Under random rankings, verdicts agree with a naive ranking, and odds with dealing every card."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.calculators.verdicts import verdict
from sabacc.model.ranking import NoTerms
from sabacc.rulesets import RULESETS
from tests.support.option_values.ranking import random_ranking, random_tie_order
from tests.support.tables.naive_ranking import naive_rank

FAMILIES = ["black-spire", "standard", "centran"]


def few_cards(rules, rng):
    """The cards of a few sizes, so that lists of values, sets and ties all come up."""
    sizes = {0, 2, 15, *rng.sample(range(1, 8), 3), rng.randint(8, 14)}
    return [code for code in rules.deck.codes if abs(rules.deck[code].value) in sizes]


def random_rules(rules, rng, cards):
    chosen = {}
    if rules.id != "black-spire":
        chosen["sign_tie"] = rng.choice(["negative", "positive", "level", "signed"])
        chosen["zero_bombs"] = rng.random() < 0.5
    chosen["ranking"] = random_ranking(rules, rng, chosen, cards)
    if rules.id == "centran":
        chosen["flexible_ace"] = not any("15" in str(hand) for hand in chosen["ranking"])
    return chosen | {"tie_order": random_tie_order(rules, rng, chosen)}


def random_hand(rules, rng, cards):
    """In Spike, most hands total 0."""
    for _ in range(rng.choice([1, 40, 40]) if rules.id == "black-spire" else 1):
        hand = rng.sample(cards, rng.randint(2, 5))
        if not rules.deck.total(hand):
            break
    return hand


@pytest.mark.parametrize("ruleset", FAMILIES)
def test_verdicts_agree_with_a_naive_ranking(ruleset, sized):
    rules, rng, names = RULESETS[ruleset], random.Random(ruleset), set()
    for _ in range(sized(40, 1500)):
        cards = few_cards(rules, rng)
        chosen = random_rules(rules, rng, cards)
        options = rules.pin(chosen)
        hands = [random_hand(rules, rng, cards) for _ in range(25)]
        naive = [naive_rank(rules, options, hand) for hand in hands]
        ranks = [rules.rank(tuple(hand), options) for hand in hands]

        assert [rank.name for rank in ranks] == [name for name, _ in naive], chosen
        for a, b in combinations(range(len(hands)), 2):
            ours, theirs = (ranks[a].key, ranks[b].key), (naive[a][1], naive[b][1])
            assert (ours[0] > ours[1], ours[0] < ours[1]) == (
                theirs[0] > theirs[1],
                theirs[0] < theirs[1],
            ), (chosen, hands[a], hands[b])
        dealt = rng.sample(cards, 12)
        table = [dealt[:2], dealt[2:5], dealt[5:8], dealt[8:]]
        keys = [naive_rank(rules, options, hand)[1] for hand in table]
        best = [n for n, key in enumerate(keys) if key and key == max(keys)]
        assert verdict(rules, chosen, table, NoTerms()).winners == best
        names |= {rank.name for rank in ranks}
    assert len(names) > 9


@pytest.mark.parametrize("ruleset", FAMILIES)
def test_the_odds_of_a_new_hand_agree_with_dealing_every_card(ruleset, sized):
    rules, rng = RULESETS[ruleset], random.Random(ruleset)
    for _ in range(sized(40, 1000)):
        cards = rng.sample(few := few_cards(rules, rng), min(len(few), 15))
        size = rng.randint(2, 5)
        hand, unseen = cards[:size], cards[size:]
        chosen, kept, terms = random_rules(rules, rng, unseen), (), rules.odds.terms()
        if ruleset != "black-spire":
            chosen |= {"shift_cards": "all", "flexible_ace": True}
            chosen = {name: chosen[name] for name in chosen if name in rules.pin({})}
            kept = tuple(hand[: rng.randint(0, 2)])
            terms = rules.odds.terms(kept)
        seen = tuple((Counter(rules.deck.codes) - Counter(cards)).elements())
        request = OddsRequest(ruleset=ruleset, options=chosen, hand=hand[len(kept) :], seen=seen)
        options = rules.pin(chosen)
        deals = [rules.rank(kept + new, options) for new in combinations(unseen, size - len(kept))]
        dealt = Counter((rank.name, None if rank.bombed else rank.total) for rank in deals)

        counted = {
            (result.name, getattr(part, "total", None)): Fraction(part.fraction) * len(deals)
            for result in odds(request, terms).choices[0].if_shifted
            for part in result.totals or [result]
        }

        assert counted == dealt, chosen


@pytest.mark.parametrize("ruleset", FAMILIES)
def test_a_listed_hands_example_has_its_name_and_a_hidden_one_is_never_dealt(ruleset, sized):
    rules, rng, hidden = RULESETS[ruleset], random.Random(ruleset), 0
    for _ in range(sized(25, 500)):
        cards = few_cards(rules, rng)
        chosen = random_rules(rules, rng, cards)
        options = rules.pin(chosen)
        listed = rules.listed_hands(options)
        dealt = {rules.rank(tuple(random_hand(rules, rng, cards)), options).name for _ in range(50)}

        assert dealt <= {hand.name for hand in listed if not hand.hidden}, chosen
        for hand in listed:
            assert hand.hidden == (hand.example is None)
            if hand.example:
                [judged] = verdict(rules, chosen, [hand.example], NoTerms()).hands
                assert judged["name"] == hand.name
            hidden += hand.hidden
    assert hidden
