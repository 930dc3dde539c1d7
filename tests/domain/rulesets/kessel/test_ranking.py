from itertools import combinations, product

import pytest

from sabacc.calculators.verdicts import verdict
from sabacc.model.ranking import best_of
from sabacc.model.refusal import Invalid
from sabacc.rulesets.kessel.plays import PickDie, PlayToken
from sabacc.rulesets.kessel.progress import InForce
from sabacc.rulesets.kessel.ranking import Pair, rank_pair
from sabacc.rulesets.kessel.rules import KESSEL
from sabacc.rulesets.kessel.settlement import KesselTerms
from tests.support.tables.kessel import STAND, dealt

S, IMP = "sylop", "imposter"

# A and B, a token, the die that is picked, the winners, the rule and the loser's tax.
EXAMPLES = [
    ("S/S", "1/1", "", None, [0], "KES-7", 1),
    ("S/4", "2/2", "", None, [1], "KES-8", 1),
    ("6/6", "1/2", "", None, [0], "KES-8", 1),
    ("5/6", "1/4", "", None, [0], "KES-9", 3),
    ("4/6", "3/1", "", None, [1], "KES-9", 2),
    ("S/I", "3/3", "", 3, [0, 1], "KES-10", 0),
    ("S/4", "2/5", "markdown", None, [1], "KES-26", 4),
    ("I/1", "2/4", "major-fraud", None, [1], "KES-27", 5),
    ("6/6", "1/1", "cook-the-books", None, [0], "KES-28", 1),
    ("6/6", "S/S", "cook-the-books", None, [1], "KES-7", 1),
    ("5/5", "1/1", "prime-sabacc", 5, [0], "KES-29", 1),
]


def judged(*hands, tokens=()):
    return verdict(KESSEL, {}, hands, KesselTerms(tuple(tokens)))


@pytest.mark.parametrize(("a", "b", "token", "die", "winners", "rule", "tax"), EXAMPLES)
def test_an_example_as_a_verdict(a, b, token, die, winners, rule, tax):
    faces = {"S": S, "I": die or IMP}
    hands = [[faces.get(face) or int(face) for face in hand.split("/")] for hand in (a, b)]

    answer = judged(*hands, tokens=[f"{token}:{die}" if die else token] if token else [])

    assert (answer.winners, answer.rule) == (winners, rule)


@pytest.mark.parametrize(("a", "b", "token", "die", "winners", "rule", "tax"), EXAMPLES)
def test_an_example_as_a_round(a, b, token, die, winners, rule, tax):
    table = dealt(a, b, tokens=token, dice=[die, 2] if die else [])
    if token:
        table.play(PlayToken(token))
    while table.state.hand:
        table.play(STAND if STAND in table.legal() else PickDie(die))

    assert (sorted(table.result.winners), table.result.rule) == (winners, rule)
    assert table.stacks == [6 if seat in winners else 6 - tax for seat in (0, 1)]


def place_in_a_list(pair, markdown, cooked, prime):
    """A second ranking: every class of hand is written out, best first."""
    values = [0 if face == S else face for face in pair]
    if not markdown:
        values = [value or max(values) for value in values]
    pairs = [(n, n) for n in (range(6, 0, -1) if cooked else range(1, 7))]
    others = [(low, low + gap) for gap in range(1, 7) for low in range(7 - gap)]
    return [(0, 0), (prime, prime), *pairs, *others].index(tuple(sorted(values)))


@pytest.mark.parametrize(
    ("markdown", "cooked", "prime"), list(product((False, True), (False, True), (None, 1, 4)))
)
def test_any_two_hands_rank_as_a_second_ranking_has_them(markdown, cooked, prime):
    in_force = InForce(("markdown",) * markdown + ("cook-the-books",) * cooked, prime)
    pairs = [Pair(*faces) for faces in product((*range(1, 7), S), repeat=2)]
    ranked = [(rank_pair(p, in_force), place_in_a_list(p, markdown, cooked, prime)) for p in pairs]

    for (first, ours), (second, theirs) in combinations(ranked, 2):
        expected = [0, 1] if ours == theirs else [int(theirs < ours)]
        assert best_of({0: first, 1: second}) == expected


def test_a_verdict_names_each_hand_and_says_why():
    answer = judged([" Sand:4", "6"], [3, "BLOOD:1"], ["Sylop", 5], tokens=["Markdown", "refund"])

    assert answer.hands[1] == {
        "total": 4,
        "name": "no_sabacc",
        "bombed": False,
        "difference": 2,
        "values": [3, 1],
    }
    assert answer.explanation == (
        "Hand 1 with a difference of 2 (1 and 3) beats hand 0 with a difference of 2 (4 and 6) "
        "and hand 2 with a difference of 5 (0 and 5), "
        "because Markdown makes a single sylop count as 0 (KES-26)."
    )


@pytest.mark.parametrize(
    ("hands", "tokens", "rule"),
    [
        ([[S, 4], [1, 1]], ["markdown"], "KES-8"),
        ([[S, S], [1, 1]], ["markdown"], "KES-7"),
        ([[IMP, 3], [1, 1]], ["major-fraud"], "KES-8"),
        ([[IMP, 6], [1, 2]], ["major-fraud"], "KES-27"),
        ([[6, 6], [1, 2]], ["cook-the-books"], "KES-8"),
        ([[2, 2], [3, 3]], ["Prime Sabacc 5"], "KES-8"),
        ([[2, 2], [6, 6]], ["prime-sabacc:2", "cook-the-books"], "KES-29"),
        ([[S, S], [2, 2]], ["prime-sabacc:2"], "KES-7"),
        ([[2, 2]], [], "KES-8"),
        ([[2, 3]], [], "KES-9"),
    ],
)
def test_a_token_is_cited_only_where_it_decides(hands, tokens, rule):
    assert judged(*hands, tokens=tokens).rule == rule


def test_a_fourth_card_of_a_value_is_an_imposter():
    assert judged(*[[2, 2]] * 5, ["sand:2", 2]).winners == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("hands", "tokens", "cause"),
    [
        ([[1, 2, 3]], [], "2 cards"),
        ([[7, 1]], [], "from 1 to 6, not 7"),
        ([[0, 1]], [], "Write a sylop as 'sylop'"),
        ([["blood:1", "sand:1"]], [], "cannot be its sand card"),
        ([["coins:7", 1]], [], "Unknown card 'coins:7'"),
        ([[S, 1], [S, 2]], [], "only 1 of sand:sylop"),
        ([["sand:1", n] for n in range(1, 5)], [], r"only 3 of sand:1\."),
        ([[1, n % 6 + 1] for n in range(7)], [], "no imposter is left"),
        ([[1, n] for n in range(1, 5)], ["major-fraud"], "only 3 of sand:1"),
        ([[IMP, 1]], [], "the value that it took"),
        ([[1, 1]], ["markdwn"], "Did you mean 'markdown'"),
        ([[1, 1]], ["prime-sabacc"], "prime-sabacc:5"),
        ([[1, 1]], ["prime-sabacc:7"], "from 1 to 6"),
    ],
)
def test_what_cannot_have_been_dealt_is_refused(hands, tokens, cause):
    with pytest.raises(Invalid, match=cause):
        judged(*hands, tokens=tokens)
