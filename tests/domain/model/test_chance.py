"""Seeded chi-squared tests of the shuffle, the dice and the picks."""

from collections import Counter
from hashlib import sha256
from itertools import permutations, product

import pytest

from sabacc.events.cards import PileShuffled
from sabacc.model.chance import Entropy, HandChance, Script, Stream, stream
from sabacc.model.types import replace
from sabacc.play.command import Deal
from sabacc.rulesets import RULESETS
from tests.support.tables.table import Table

DECK = RULESETS["standard"].deck.codes
MOST_DEVIATIONS = 3.9  # a fair source goes past it, either way, one time in ten thousand


def lucks(count):
    """Their seeds differ in few bits, which is the hardest case for the streams."""
    return (HandChance(f"{number:064x}", (), Script()) for number in range(count))


def deviations(counts, cells, freedom=None, scale=1):
    """Chi-squared against equal cells, as a normal deviate (Wilson and Hilferty's cube root)."""
    expected, freedom = counts.total() / len(cells), freedom or len(cells) - 1
    assert expected >= 5
    assert set(counts) <= set(cells)
    chi_squared = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    variance = 2 / (9 * freedom)
    return abs((chi_squared / freedom) ** (1 / 3) - 1 + variance) / variance**0.5


def card_by_position(size, shuffles):
    counts = Counter()
    for chance in lucks(shuffles):
        counts.update(enumerate(chance.shuffled(range(size))))
    cells = list(product(range(size), repeat=2))
    # Each shuffle fills every row and column once, which raises chi-squared by size / (size - 1).
    return deviations(counts, cells, (size - 1) ** 2, (size - 1) / size)


@pytest.mark.parametrize("size", [22, 62, 76, 78])
def test_each_card_is_as_likely_in_each_position(size, sized):
    assert card_by_position(size, sized(3000, 100_000)) < MOST_DEVIATIONS


def test_that_test_would_catch_a_shuffle_without_rejection_sampling(monkeypatch):
    fair = Stream.below
    monkeypatch.setattr(Stream, "below", lambda self, bound: fair(self, 256) % bound)

    assert card_by_position(76, 6000) > MOST_DEVIATIONS


def test_each_order_of_four_cards_is_as_likely(sized):
    counts = Counter(chance.shuffled("abcd") for chance in lucks(sized(5000, 200_000)))

    assert deviations(counts, list(permutations("abcd"))) < MOST_DEVIATIONS


def test_each_pair_of_dice_is_as_likely(sized):
    counts = Counter(chance.roll(2) for chance in lucks(sized(5000, 200_000)))

    assert deviations(counts, list(product(range(1, 7), repeat=2))) < MOST_DEVIATIONS


def test_each_face_is_as_likely_in_one_long_hand(sized):
    [chance] = lucks(1)

    assert deviations(Counter(chance.roll(sized(6000, 600_000))), range(1, 7)) < MOST_DEVIATIONS


def test_a_pick_is_fair_and_tells_nothing_of_a_die_or_a_card(sized):
    counts = Counter(
        (chance.pick(3), chance.roll(1)[0], chance.shuffled("abc")[2])
        for chance in lucks(sized(3000, 100_000))
    )

    assert deviations(counts, list(product(range(3), range(1, 7), "abc"))) < MOST_DEVIATIONS


def test_each_shuffle_and_each_seats_entropy_give_another_deck():
    [chance] = lucks(1)
    one, two = Entropy(0, "a"), Entropy(1, "b")
    stirred = [(), (one,), (two,), (Entropy(1, "a"),), (one, two), (two, one)]
    all_lucks = [replace(chance, entropy=e, shuffles=n) for e in stirred for n in range(3)]

    assert len({each.shuffled(DECK) for each in all_lucks}) == len(all_lucks)


def test_the_published_commitment_does_not_give_the_deck_away():
    table = Table(seats=[{}, {}]).play(Deal())
    secret = table.entries[0]["secrets"][0]
    real = table.last(PileShuffled).secrets[0].value.cards

    assert stream(secret["value"]["seed"], "cards/0").shuffled(DECK) == real
    assert stream(secret["commit"], "cards/0").shuffled(DECK) != real
    assert sha256(bytes.fromhex(secret["value"]["seed"])).hexdigest() != secret["commit"]


@pytest.mark.parametrize("bound", [0, 257])
def test_a_bound_that_one_byte_cannot_serve_is_an_error_and_not_an_endless_loop(bound):
    with pytest.raises(ValueError, match="cannot choose"):
        stream("00" * 32, "dice/0").below(bound)
