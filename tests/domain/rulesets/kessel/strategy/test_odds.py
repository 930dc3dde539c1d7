import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.refusal import Invalid
from sabacc.rulesets.kessel.deck import DECK
from sabacc.rulesets.kessel.rules import KESSEL
from sabacc.rulesets.kessel.settlement import KesselTerms
from sabacc.rulesets.kessel.strategy.odds import KesselOddsTerms


def ask(hand, seen=(), **terms):
    answer = odds(OddsRequest(ruleset="kessel", hand=hand, seen=seen), KesselOddsTerms(**terms))
    return {choice.play.get("pile", "stand"): choice for choice in answer.choices}


def by_name(choice):
    return {result.name: result.fraction for result in choice.results}


def brute_force(tokens):
    """Tries every roll and both picks, and judges each ending with a verdict."""
    faces = ("sylop", *"123456")
    ranks = {
        h: KESSEL.settlement.rank_hands([h], {}, KesselTerms(tokens))[0]
        for h in product(faces, repeat=2)
    }
    keys = sorted({rank.key for rank in ranks.values()})

    @cache
    def merit(hand):
        ends = endings(hand).items()
        sabacc = sum(share for end, share in ends if ranks[end].name != "no_sabacc")
        return sabacc, sum(share * keys.index(ranks[end].key) for end, share in ends)

    @cache
    def endings(hand):
        if "imposter" not in hand:
            return {hand: Fraction(1)}
        at, found = hand.index("imposter"), Counter()
        for roll in product("6" * 6 if "major-fraud" in tokens else "123456", repeat=2):
            picked = max(((*hand[:at], die, *hand[at + 1 :]) for die in sorted(roll)), key=merit)
            found.update({end: share / 36 for end, share in endings(picked).items()})
        return found

    def chances(hand, cards):
        hand, totals, differences = tuple(c.split(":")[1] for c in hand), Counter(), Counter()
        for card in cards:
            suit, face = card.split(":")
            changed = (face, hand[1]) if suit == "sand" else (hand[0], face)
            for end, share in endings(max(hand, changed, key=merit)).items():
                totals[ranks[end].name, ranks[end].total] += share / len(cards)
                differences[ranks[end].details["difference"]] += share / len(cards)
        return totals, differences

    return chances


@pytest.mark.parametrize(
    "tokens", [(), ("markdown",), ("major-fraud",), ("cook-the-books", "prime-sabacc:3")]
)
def test_the_odds_of_every_hand_agree_with_brute_force(tokens):
    rng, chances = random.Random(1), brute_force(tokens)
    decks = [[card for card in DECK.codes if card.startswith(suit)] for suit in ("sand", "blood")]
    for hand in product(*map(dict.fromkeys, decks)):
        left = [rng.sample(deck, len(deck)) for deck in decks]
        for deck, card in zip(left, hand, strict=True):
            deck.remove(card)
        (sand_top, *sand), (blood_top, *blood) = left
        offers = {
            "stand": hand[:1],
            "sand_draw": sand[9:],
            "blood_draw": blood[14:],
            "sand_discard": [sand_top],
            "blood_discard": [blood_top],
        }
        seen = (*sand[:9], *blood[:14])

        choices = ask(hand, seen, tokens=tokens, sand_discard=sand_top, blood_discard=blood_top)

        assert list(choices) == list(offers)
        for name, choice in choices.items():
            totals = {
                (result.name, total.total): Fraction(total.fraction)
                for result in choice.results
                for total in result.totals
            }
            itemised = choice.details["differences"]
            differences = {d["difference"]: Fraction(d["fraction"]) for d in itemised}
            assert (totals, differences) == chances(hand, offers[name]), (hand, name)


def test_chances_that_can_be_counted_by_hand():
    assert by_name(ask(["imposter", 4])["stand"])["sabacc"] == "11/36"
    assert by_name(ask([3, "sylop"])["sand_draw"]) == {"sabacc": "20/21", "pure_sabacc": "1/21"}
    # Three 4s and the sylop, and three imposters at 11/36 each, in 21 cards.
    assert Fraction(by_name(ask([1, 4])["sand_draw"])["sabacc"]) == (4 + Fraction(33, 36)) / 21


def test_a_deck_that_has_all_been_seen_offers_no_draw():
    seen = [card for card in DECK.codes if card.startswith("sand") and card != "sand:sylop"]

    assert list(ask(["sylop", 1], seen)) == ["stand", "blood_draw"]


@pytest.mark.parametrize(
    ("hand", "more", "field"),
    [
        ([1], {}, "hand"),
        (["blood:1", 1], {}, "hand"),
        ([1, 1], {"seen": [4]}, "seen"),
        ([1, 1], {"seen": ["coins:4"]}, "seen"),
        ([1, 1], {"seen": ["sand:1"] * 3}, "seen"),
        (["sylop", 1], {"sand_discard": "sylop"}, "sand_discard"),
        ([1, 1], {"blood_discard": "sand:2"}, "blood_discard"),
        ([1, 1], {"tokens": ("wizardry",)}, "tokens"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(hand, more, field):
    with pytest.raises(Invalid) as refused:
        ask(hand, **more)

    assert refused.value.field == field
