import hashlib
from collections import Counter
from itertools import combinations_with_replacement, pairwise

import pytest

from sabacc.calculators.verdicts import verdict
from sabacc.model.ranking import NoTerms, deciding_rule
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from tests.support.tables.plays import play_out
from tests.support.tables.spike import rank_values, spike, written

A, B = 0, 1

EXAMPLES = [
    ("0 0", "2 2 2 -3 -3", "corellian-spike", A, "SPK-10"),
    ("10 -10 0", "2 -2 0", "corellian-spike", B, "SPK-24"),
    ("10 -10 0", "2 -2 0", "black-spire", A, "SPK-13"),
    ("4 4 -4 -2 -2", "6 6 -6 -6", "corellian-spike", B, "SPK-16"),
    ("2 2 2 -3 -3", "1 1 -1 -1", "corellian-spike", A, "SPK-15"),
    ("1 2 3 4 -10", "-1 -2 -3 -4 10", "corellian-spike", B, "SPK-28"),
    ("7 -8 -9 10", "4 4 4 -3 -9", "corellian-spike", A, "SPK-18"),
    ("3 3 -6 0", "9 -9 4 -4", "corellian-spike", B, "SPK-20"),
    ("5 -5", "1 8 -2 -7", "corellian-spike", A, "SPK-21"),
    ("4 6 -10", "4 5 -9", "corellian-spike", A, "SPK-27"),
    ("4 -5", "6 -4", "corellian-spike", A, "SPK-24"),
    ("2 -3 0", "3 -2", "corellian-spike", B, "SPK-25"),
    ("6 -5", "4 2 -5", "corellian-spike", B, "SPK-26"),
]

# Best first.
ROWS = [
    ("SPK-10", "pure_sabacc", "0 0"),
    ("SPK-11", "full_sabacc", "10 10 -10 -10 0"),
    ("SPK-12", "fleet", "9 9 -9 -9 0"),
    ("SPK-13", "prime_sabacc", "10 -10 0"),
    ("SPK-14", "yee_haa", "8 -8 0"),
    ("SPK-15", "rhylet", "-4 -4 -4 6 6"),
    ("SPK-16", "squadron", "7 7 -7 -7"),
    ("SPK-17", "gee_whiz", "1 2 3 4 -10"),
    ("SPK-18", "straight_khyron", "-5 6 7 -8"),
    ("SPK-19", "banthas_wild", "3 3 3 -9 0"),
    ("SPK-20", "rule_of_two", "5 5 -2 -2 -6"),
    ("SPK-21", "one_pair", "1 -1 0 0"),
    ("SPK-22", "sabacc", "2 -3 -4 5 0"),
    ("SPK-23", "nulrhek", "1 0"),
]


def judged(*hands, ruleset="corellian-spike", **options):
    return verdict(RULESETS[ruleset], options, [written(hand) for hand in hands], NoTerms())


@pytest.mark.parametrize(("a", "b", "ruleset", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_verdict(a, b, ruleset, winner, rule):
    answer = judged(a, b, ruleset=ruleset)

    assert (answer.winners, answer.rule) == ([winner], rule)


@pytest.mark.parametrize(("a", "b", "ruleset", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_hand(a, b, ruleset, winner, rule):
    hands = written(a), written(b)
    gains = [(seat, hands[seat][n]) for n in (2, 3, 4) for seat in (1, 0) if n < len(hands[seat])]
    then = [-7 if -7 not in hands[B] else 7, *(card for _, card in gains)]
    table = spike(hands[A][:2], hands[B][:2], then=then, ruleset=ruleset)
    while table.state.hand:
        seat = table.state.turn
        short = len(table.view(seat).seats[seat].cards) < len(hands[seat])
        play = "check" if table.state.phase == "betting" else "gain" if short else "stand"
        table.play({"type": play})

    assert (table.result.winners, table.result.rule) == ((winner,), rule)


def test_the_example_that_only_a_blind_draw_decides():
    tied = judged("7 -6", "7 -6")
    table = play_out(spike([7, -6], [7, -6], then=[9, 2, -2]))

    assert (tied.winners, tied.rule) == ([A, B], "SPK-29")
    assert (table.result.winners, table.result.rule) == ((B,), "SPK-29")


def test_the_names_in_the_examples():
    hands = judged("4 4 -4 -2 -2", "3 3 -6 0").hands

    assert [hand["name"] for hand in hands] == ["banthas_wild", "one_pair"]


@pytest.mark.parametrize(("rule", "name", "hand"), ROWS)
def test_a_hand_has_the_name_of_its_row(rule, name, hand):
    answer = judged(hand, prime_sabacc=True)

    assert answer.hands == [{"total": sum(written(hand)), "name": name, "bombed": False}]
    assert answer.rule == rule


@pytest.mark.parametrize(("better", "worse"), list(pairwise(ROWS)))
def test_a_row_beats_the_next(better, worse):
    ranks = [rank_values(written(hand), prime_sabacc=True) for *_, hand in (better, worse)]

    assert ranks[0].key > ranks[1].key
    assert ranks[0].rules[0] == better[0]


def test_spk_20_the_lower_pair_decides_before_the_higher():
    assert judged("1 -1 9 -9", "2 -2 3 -3").winners == [A]
    assert judged("1 -1 9 -9", "1 -1 8 -8").winners == [B]


def test_spk_28_a_hand_with_no_positive_card_counts_0():
    assert judged("-1 -4", "0 -5").winners == [A, B]


def test_spk_1_suits_never_matter():
    assert judged("circle:3 circle:-3", "square:3 triangle:-3").winners == [A, B]


def test_a_verdict_says_why():
    assert judged("2 -2 sylop", "Circles:+4 -5").explanation == (
        "Hand 0 with a Yee-Haa beats hand 1 with a Nulrhek of -1 (SPK-14)."
    )


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("3", "2 to 5 cards, not 1"),
        ("1 2 3 4 5 6", "2 to 5 cards, not 6"),
        ("coins:3 4", "Unknown card 'coins:3'"),
        ("circle:0 4", "Unknown card 'circle:0'"),
        ("11 4", "no card of the value 11"),
        ("0 0 0", "only 2 of the value 0"),
        ("4 4 4 4", "only 3 of the value 4"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(hand, cause):
    with pytest.raises(Invalid, match=cause):
        judged(hand)


def patterns(prime_sabacc):
    """The rows that allow no spare card, written out card for card: (name, key, cards)."""
    sizes = range(1, 11)
    yield "pure_sabacc", 0, [0, 0]
    yield "full_sabacc", 0, [10, 10, -10, -10, 0]
    yield from (("fleet", n, [n, n, -n, -n, 0]) for n in sizes)
    yield from [("prime_sabacc", 0, [10, -10, 0])] * prime_sabacc
    yield from (("yee_haa", n, [n, -n, 0]) for n in sizes)
    yield from (("rhylet", a, [a, a, a, -b, -b]) for a in sizes for b in sizes)
    yield from (("squadron", n, [n, n, -n, -n]) for n in sizes)
    yield "gee_whiz", 0, [1, 2, 3, 4, -10]
    yield from (("straight_khyron", n, [n, -n - 1, -n - 2, n + 3]) for n in range(1, 8))


def naive_ranking(prime_sabacc):
    """Gives a hand's name, and a key by which the lowest is best."""
    names, exact = [name for _, name, _ in ROWS], {}
    for name, key, cards in patterns(prime_sabacc):
        for sign in (1, -1):
            exact.setdefault(tuple(sorted(sign * card for card in cards)), (name, [key]))

    def row(hand):
        if sum(hand):
            return "nulrhek", [abs(sum(hand))]
        if hand in exact:
            return exact[hand]
        held = {size: hand.count(size) + hand.count(-size) for size in range(1, 11)}
        if triples := [size for size in held if held[size] >= 3]:
            return "banthas_wild", triples
        pairs = [size for size in held if held[size] == 2]
        return ["sabacc", "one_pair", "rule_of_two"][len(pairs)], pairs

    def rank(hand):
        name, key = row(hand)
        plus = [card for card in hand if card > 0]
        ties = sum(hand) < 0, -len(hand), -sum(plus), -max([0, *plus])
        return name, (names.index(name), key, *ties)

    return rank


@pytest.fixture(scope="module")
def every_hand():
    hands = (h for n in range(2, 6) for h in combinations_with_replacement(range(-10, 11), n))
    return [h for h in hands if h.count(0) <= 2 and max(Counter(h).values()) <= 3]


# The digests below hold every hand to this same order in a quick run.
@pytest.mark.thorough
@pytest.mark.parametrize("prime_sabacc", [False, True])
def test_every_hand_ranks_as_a_second_ranking_has_it(every_hand, prime_sabacc):
    naive, ranked = naive_ranking(prime_sabacc), []
    for hand in every_hand:
        (name, key), rank = naive(hand), rank_values(hand[::-1], prime_sabacc)
        assert rank.name == name, hand
        ranked.append((key, rank.key, hand))

    for (key, ours, hand), (next_key, next_ours, next_hand) in pairwise(sorted(ranked)):
        assert ours == next_ours if key == next_key else ours > next_ours, (hand, next_hand)
    assert len({key[0] for key, _, _ in ranked}) == len(ROWS) - (not prime_sabacc)


@pytest.mark.parametrize(
    ("prime_sabacc", "digest"),
    [
        (False, "517fad353405a58ca3b1183d3421efe8a845855f9b8390b47845f72ebfd7c2dd"),
        (True, "b20df9738856b5e8d339f485eb351bb91da6eca43b1b1f0c6b0b92074b02da1b"),
    ],
)
def test_every_hand_has_the_name_place_and_rule_of_release_1(every_hand, prime_sabacc, digest):
    """The digests are of these same lines, as release 1.0.0 gave them."""
    ranked = [(rank_values(hand, prime_sabacc), hand) for hand in every_hand]
    ranked.sort(key=lambda pair: (pair[0].key, pair[1]))

    lines = [
        f"{hand} {rank.name} {rank.total} {deciding_rule({0: rank})} {below.key == rank.key} "
        + deciding_rule({0: below, 1: rank})
        for (below, _), (rank, hand) in pairwise([ranked[0], *ranked])
    ]

    assert len(lines) == 65_065
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest() == digest
