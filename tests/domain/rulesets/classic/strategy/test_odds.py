import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.cards import without
from sabacc.model.options import Flag
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.rules import Classic
from sabacc.rulesets.classic.strategy.odds import ClassicOddsTerms
from tests.support.tables.random_play import random_options

CLASSIC = [name for name, rules in RULESETS.items() if isinstance(rules, Classic)]


def ask(hand, field=(), seen=(), ruleset="standard", pooled=None, **options):
    request = OddsRequest(ruleset=ruleset, options=options, hand=tuple(hand), seen=tuple(seen))
    return odds(request, ClassicOddsTerms(tuple(field), pooled))


def by_name(results):
    return {result.name: result.fraction for result in results}


def itemised(results):
    shares = {}
    for result in results:
        assert result.probability == float(Fraction(result.fraction))
        parts = {(result.name, part.total): Fraction(part.fraction) for part in result.totals}
        assert not parts or sum(parts.values()) == Fraction(result.fraction)
        shares |= parts or {(result.name, None): Fraction(result.fraction)}
    return shares


def every_deal(rules, options, play, hand, field, pile, pooled):
    """Deals each card in turn, and judges each hand as a showdown would."""
    calm, shifted = Counter(), Counter()

    def count(tally, cards, share):
        rank = rules.rank((*cards, *field), options)
        tally[rank.name, None if rank.bombed else rank.total] += share

    kept = without(hand, play["card"]) if "card" in play else hand
    takes = [()] if play["type"] in ("stand", "discard") else [(card,) for card in pile]
    for taken in takes:
        cards, left = kept + taken, without(pile, *taken) if taken else pile
        count(calm, cards, Fraction(1, len(takes)))
        one = options["shift_cards"] == "one" and cards
        remains = [without(cards, card) for card in cards] if one else [()]
        for rest in remains:
            lost = len(cards) - len(rest)
            given = tuple((Counter(cards) - Counter(rest)).elements())
            sources = [left]
            if options["shift_source"] == "pool":
                sources = [given + theirs for theirs in combinations(left, pooled)]
            news = [new for source in sources for new in combinations(source, lost)]
            for new, ways in Counter(news).items():
                count(shifted, rest + new, Fraction(ways, len(takes) * len(remains) * len(news)))
    return calm, shifted


def agree(ruleset, chosen, hand, field, pile, pooled=None):
    rules = RULESETS[ruleset]
    options = rules.pin(chosen)
    seen = (Counter(rules.deck.codes) - Counter(hand + field + pile)).elements()
    reply = ask(hand, field, seen, ruleset, pooled, **chosen)
    plays = ("draw", "trade") if options["plays"] is None else options["plays"]
    can_discard = "discard" in plays and len(hand + field) > 2
    can_draw = "draw" in plays and len(hand + field) < options["max_hand_size"]
    assert reply.unseen == len(pile)
    assert [choice.play for choice in reply.choices] == [
        {"type": "stand"},
        *[{"type": "draw"}] * can_draw,
        *({"type": "trade", "card": card} for card in dict.fromkeys(hand) if "trade" in plays),
        *({"type": "discard", "card": card} for card in dict.fromkeys(hand) if can_discard),
    ]
    shift = Fraction(1, {"even": 2, "one_or_two": 3}.get(options["shift_trigger"], 6))
    has_shifts = "shift" in options["opening"] + options["round"] + options["after_call"]
    assert Fraction(reply.shift.fraction) == shift if has_shifts else reply.shift is None
    for choice in reply.choices:
        calm, shifted = every_deal(rules, options, choice.play, hand, field, pile, pooled)
        assert itemised(choice.results) == calm
        if not has_shifts:
            assert choice.if_shifted is choice.after_shift is None
            continue
        assert itemised(choice.if_shifted) == shifted
        either = {key: calm[key] * (1 - shift) + shifted[key] * shift for key in calm | shifted}
        assert itemised(choice.after_shift) == either


@pytest.mark.parametrize("ruleset", CLASSIC)
def test_the_odds_agree_with_dealing_every_card(ruleset, sized):
    rules, rng = RULESETS[ruleset], random.Random(ruleset)
    telling = [code for code in rules.deck.codes if rules.deck[code].value in (0, 2, 3, -2, 15)]
    for _ in range(sized(10, 50)):
        chosen = random_options(rules, rng) | {"field_size": None}
        chosen |= {"max_hand_size": rng.choice([3, 8]), "shift_cards": rng.choice(["one", "all"])}
        chosen |= {o.name: rng.random() < 0.7 for o in rules.options if isinstance(o, Flag)}
        size = min(rng.choice([2, 2, 2, 3, 3, 5, 8]), chosen["max_hand_size"])
        cards = tuple(rng.sample(rng.choice([telling, rules.deck.codes]), size + 6))
        cards += tuple(rng.sample(list((Counter(rules.deck.codes) - Counter(cards)).elements()), 4))
        exposed = rng.choice([size, rng.randint(0, size)])
        agree(
            ruleset, chosen, cards[:exposed], cards[exposed:size], cards[size:], rng.randint(0, 2)
        )


@pytest.mark.parametrize("shift_cards", ["one", "all"])
def test_the_odds_agree_when_aces_are_flexible(shift_cards):
    pile = ("sabres:15", "staves:15", "universe", "sun", "idiot", "coins:7", "coins:2")
    chosen = {"flexible_ace": True, "shift_cards": shift_cards}
    agree("centran", chosen, ("coins:15", "flasks:6", "queen"), ("flasks:15",), pile)


@pytest.mark.parametrize("shift_cards", ["one", "all"])
def test_the_odds_agree_over_the_whole_deck(shift_cards):
    pile = without(without(RULESETS["standard"].deck.codes, "idiot"), "queen")
    chosen = {"shift_cards": shift_cards, "fairy_empress": True, "star_value": -10}
    agree("standard", chosen | {"max_hand_size": 2}, ("idiot",), ("queen",), pile)
    agree("standard", chosen | {"max_hand_size": 2}, ("queen",), ("idiot",), pile)


@pytest.mark.parametrize("shift_cards", ["one", "all"])
@pytest.mark.parametrize("pooled", [0, 1, 4])
def test_the_odds_agree_when_a_shift_deals_from_a_pool(shift_cards, pooled):
    pile = ("coins:3", "flasks:3", "coins:2", "star", "idiot", "coins:15")
    chosen = {"shift_source": "pool", "shift_cards": shift_cards}
    chosen |= {"plays": {"draw": 0, "trade": 0, "discard": 0}}
    agree("standard", chosen, ("idiot", "sabres:2", "staves:2"), (), pile, pooled)


def test_a_pool_has_no_odds_if_its_size_is_unknown_or_the_hand_gives_it_too_many_cards():
    def has_odds(cards, pooled):
        reply = ask(range(1, cards + 1), pooled=pooled, shift_source="pool", shift_cards="all")
        return reply.choices[0].if_shifted is not None

    assert [has_odds(2, None), has_odds(7, 20), has_odds(8, 20)] == [False, True, False]


def test_bare_values_and_cards_seen():
    _, draw, *trades = ask([0, 2], seen=["Coins:3", 3]).choices

    assert by_name(draw.results)["idiots_array"] == "1/36"
    assert [trade.play["card"] for trade in trades] == ["idiot", "coins:2"]


def test_a_protected_hand_is_safe_from_the_shift():
    stand, _ = ask([], field=[15, 8]).choices

    assert by_name(stand.after_shift) == {"pure_sabacc": "1/1"}


def test_nothing_is_said_of_cards_that_only_a_reshuffle_could_bring():
    first, second, last, *seen = RULESETS["standard"].deck.codes

    stand, draw, *_ = ask([first, second], seen=seen).choices
    [only] = ask([first, second], seen=[*seen, last]).choices

    assert stand.if_shifted
    assert (by_name(draw.results), draw.if_shifted) == ({"total": "1/1"}, None)
    assert (only.play, only.after_shift) == ({"type": "stand"}, None)


@pytest.mark.parametrize(
    ("asked", "field", "message"),
    [
        ({"hand": [5]}, "hand", "2 to 8 cards, not 1"),
        ({"hand": range(1, 9), "field": [9]}, "hand", "2 to 8 cards, not 9"),
        ({"hand": ["circle:3", 4]}, "hand", "Unknown card 'circle:3'"),
        ({"hand": [3, 16]}, "hand", "no card of the value 16"),
        ({"hand": ["coins:3", 4], "field": ["coins:3"]}, "field", "only 1 of 'coins:3'"),
        ({"hand": [0, 0], "seen": [0]}, "seen", "only 2 of the value 0"),
        ({"hand": [], "field": [1, 2], "ruleset": "celebration"}, "field", "at most 1, not 2"),
        ({"hand": [1, 2], "ruleset": "standart"}, "ruleset", "Did you mean 'standard'"),
        ({"hand": [1, 2], "star_value": 3}, "options.star_value", "one of -17, -10"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(asked, field, message):
    with pytest.raises(Invalid, match=message) as refused:
        ask(**asked)

    assert refused.value.field == field
