"""CEN-5: an Ace has one value at a time, in a named hand as in the total."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import sabacc
from sabacc.calculators.odds import odds_in
from sabacc.play.command import Deal
from sabacc.rulesets import RULESETS
from sabacc.views import view
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import NO_SHIFTS, play_out, stay_until
from tests.support.tables.table import Table

CENTRAN = RULESETS["centran"]
HIGH_ACE = {"name": "x", "values": [[15, 12]], "extras": True, "counts_as": 20}
OPTIONS = {"flexible_ace": True, "ranking": [HIGH_ACE, "pure_sabacc"]}
FEW_CARDS = [
    "coins:15",
    "flasks:15",
    "staves:15",
    "coins:12",
    "coins:10",
    "coins:7",
    "coins:2",
    "queen",
    "star",
]


def test_an_ace_that_counts_1_does_not_make_a_hand_that_needs_15():
    verdict = sabacc.verdict([[15, 12, 10], [12, 9]], ruleset="centran", options=OPTIONS)

    assert (verdict.hands[0]["name"], verdict.winners) == ("pure_sabacc", [0])


@pytest.mark.parametrize(("version", "winner"), [(1, 0), (2, 1)])
def test_an_older_game_ranks_as_it_did(version, winner):
    script = [{"cards": ["15", "12", "12", "9", "10"], "dice": NO_SHIFTS}]
    table = Table(0, version, ruleset="centran", seats=[{}, {}], options=OPTIONS, script=script)
    play_out(stay_until(table.play(Deal()), "drawing").play({"type": "draw"}))

    assert table.result.winners == (winner,)
    assert audited(exported(table)).checks.rules == "passed"


def after_a_draw(version, cards, **options):
    script = [{"cards": cards, "dice": NO_SHIFTS}]
    options |= OPTIONS
    table = Table(0, version, ruleset="centran", seats=[{}, {}], options=options, script=script)
    return stay_until(table.play(Deal()), "drawing").play({"type": "draw"})


@pytest.mark.parametrize(("version", "shown", "name"), [(1, 1, "x"), (2, None, "pure_sabacc")])
def test_a_games_odds_name_a_hand_as_its_own_version_does(version, shown, name):
    table = after_a_draw(version, ["15", "12", "12", "9", "10"])
    seen = view(table.id, table.state, 1)

    [on_standing] = odds_in(seen).choices[0].results

    assert (seen.rules_version, seen.hand_name, on_standing.name) == (shown, name, name)


def test_an_older_games_tie_is_told_as_it_was_played():
    table = play_out(after_a_draw(1, ["15", "15", "12", "12", "10"], tie_break="dice"))

    told = view(table.id, table.state, None).last_hand.explanation

    assert told.startswith("Seat 1 and Seat 0 tie with X (20). A roll")


def random_ranking(rng):
    def entry(number):
        values = [rng.sample([15, 1, 12, 10, 7, 2], rng.randint(2, 3)) for _ in range(2)]
        extras = rng.random() < 0.6
        hand = {"name": f"h{number}", "values": values[: 2 - extras], "extras": extras}
        return hand | ({"counts_as": rng.randint(5, 22)} if rng.random() < 0.7 else {})

    ranking = [entry(number) for number in range(4)]
    ranking.insert(rng.randint(0, 4), "pure_sabacc")
    return ranking


def best_key(ranking, written, cards):
    """Tries each way to count the Aces, and reads the written ranking afresh for each."""
    values = [CENTRAN.deck[card].value for card in cards]
    others, aces, keys = [value for value in values if value != 15], values.count(15), []
    for low in range(aces + 1):
        hand = Counter(others + [1] * low + [15] * (aces - low))
        fitting = (
            index
            for index, entry in enumerate(written)
            if entry != "pure_sabacc"
            for needed in map(Counter, entry["values"])
            if (needed <= hand if entry["extras"] else needed == hand)
        )
        keys.append(ranking._rank_total(sum(hand.elements()), next(fitting, 1000)).key)
    return max(keys)


@pytest.mark.parametrize("seed", range(15))
def test_a_hand_ranks_as_the_best_way_to_count_its_aces(seed):
    written = random_ranking(random.Random(seed))
    ranking = CENTRAN.ranking_for(CENTRAN.pin({"flexible_ace": True, "ranking": written}))

    for cards in (hand for size in (2, 3, 4, 5) for hand in combinations(FEW_CARDS, size)):
        assert ranking.rank(cards).key == best_key(ranking, written, cards), cards


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_of_a_draw_agree_with_ranking_each_card(seed):
    options = {"flexible_ace": True, "ranking": random_ranking(random.Random(seed))}
    pinned, hand = CENTRAN.pin(options), ("coins:15", "coins:12")
    drawn = [CENTRAN.rank((*hand, card), pinned) for card in CENTRAN.deck.codes if card not in hand]

    odds = sabacc.odds(list(hand), ruleset="centran", options=options)

    [draw] = [choice for choice in odds.choices if choice.play["type"] == "draw"]
    ways = {result.name: Fraction(result.fraction) * len(drawn) for result in draw.results}
    assert ways == Counter(rank.name for rank in drawn)
