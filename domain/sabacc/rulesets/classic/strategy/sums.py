"""Counting the ways to each total, which the odds and the bots both do.

A card that is drawn and lost again was never seen, so it changes no chance. Every future hand
is therefore some cards that were kept, plus some that are picked evenly from the unseen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import comb, prod
from typing import Any, Final, NamedTuple

from sabacc.model.cards import Deck
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.rulesets.classic.ranking import RankingRules, rank_total

ACE: Final = 15

# A card's points are its value, plus this for an Ace that may count low. It is beyond any total,
# so one sum of points holds both a hand's total and its number of such Aces.
_FLEXIBLE: Final = 4096

MOST_FUTURES: Final = 128  # enough for any seven cards in a pool

Points = tuple[int, ...]


class Future(NamedTuple):
    kept: Points
    new: int  # how many unseen cards join them
    weight: int = 1  # against the other futures of one choice


class Scoring:
    """A classic ranking, in terms of points."""

    def __init__(self, deck: Deck, ace_discount: int, **options: Any) -> None:
        self._options, self._ace_discount = options, ace_discount
        self.points = {
            code: ACE + _FLEXIBLE if ace_discount and card.value == ACE else card.value or 0
            for code, card in deck.cards.items()
        }
        self.deck = Counter([self.points[code] for code in deck.codes])
        # The hands that their total does not rank, each with the name and total that it has.
        self.specials: dict[Points, tuple[str, int]] = {}
        if options["idiots_array"]:
            self.specials[0, 2, 3] = "idiots_array", 5
        if options["fairy_empress"]:
            self.specials[-2, -2] = "fairy_empress", -22

    def of(self, cards: Iterable[str]) -> Points:
        return tuple([self.points[card] for card in cards])

    def totals(self, points: int) -> list[int]:
        """What a sum of points may count as."""
        aces = (points + _FLEXIBLE // 2) // _FLEXIBLE
        return [points - aces * _FLEXIBLE - low * self._ace_discount for low in range(aces + 1)]

    def rank(self, points: int) -> Rank:
        ranks = (rank_total(total, self._options, RankingRules()) for total in self.totals(points))
        return max(ranks, key=lambda rank: rank.key)


_shared_scoring = cache(Scoring)


def scoring_for(deck: Deck, options: Options, ace_discount: int) -> Scoring:
    """Games that rank alike share one, and so share what the bots have worked out from it."""
    ranking = ("idiots_array", "fairy_empress", "zero_bombs", "sign_tie")
    return _shared_scoring(deck, ace_discount, **{name: options[name] for name in ranking})


class Unseen:
    """The cards that may come next."""

    def __init__(self, scoring: Scoring, known: Iterable[str]) -> None:
        self._specials = scoring.specials
        self._copies = scoring.deck - Counter(scoring.of(known))
        self.count = self._copies.total()
        self._sums: dict[int, dict[int, int]] = {0: {0: 1}, 1: self._copies}

    def sums(self, cards: int) -> dict[int, int]:
        """The ways in which so many cards make each sum of points."""
        if cards not in self._sums:
            ace = ACE + _FLEXIBLE
            aces = self._copies[ace]
            plain = [points for points in self._copies.elements() if points != ace]
            self._sums[cards] = {
                total + taken * ace: ways * comb(aces, taken)
                for taken in range(min(aces, cards) + 1)
                for total, ways in _subset_sums(plain, cards - taken)
            }
        return self._sums[cards]

    def specials(self, future: Future) -> Iterator[tuple[Points, int]]:
        """The special hands that a future may be, with the ways to each. `sums` has them too."""
        for special in self._specials:
            if len(special) == len(future.kept) + future.new and set(future.kept) <= set(special):
                missing = Counter(special) - Counter(future.kept)
                if missing.total() == future.new:
                    yield special, prod(comb(self._copies[p], n) for p, n in missing.items())

    def shifted(self, field: Points, cards: Points, new: int, options: Options) -> list[Future]:
        """What a shift does to a hand that has just taken `new` cards, 0 or 1 (CLS-14).

        Nothing can be said if the unseen cards are too few, for then the discards come back.
        """
        exposed = len(cards) + new
        replaced = exposed if options["shift_cards"] == "all" else min(exposed, 1)
        if new + replaced > self.count:
            return []
        if replaced == exposed:
            return [Future(field, exposed)]
        futures = [
            Future(field + less(cards, lost), new + 1, copies)
            for lost, copies in Counter(cards).items()
        ]
        return [*futures, Future(field + cards, 1)] if new else futures


def pool_futures(
    field: Points, cards: Points, new: int, options: Options, pooled: int
) -> list[Future]:
    """What a shift does to a hand that has just taken `new` cards, if seats share a pool (HOU-11).

    The `pooled` cards that rivals give are unseen cards too. Returns no futures if there would be
    more than MOST_FUTURES.
    """
    if options["shift_cards"] == "one":
        unchanged = Future(field + cards, new, len(cards) + new + pooled * new or 1)
        return [unchanged] + [
            Future(field + less(cards, lost), new + 1, copies * pooled)
            for lost, copies in Counter(cards).items()
            if pooled
        ]
    # The ways to lose each selection of the known cards, one value at a time.
    partial = [Future(field, new)]
    for points, copies in Counter(cards).items():
        partial = [
            Future(kept + (points,) * (copies - lost), dealt + lost, ways * comb(copies, lost))
            for kept, dealt, ways in partial
            for lost in range(min(copies, pooled + new - dealt) + 1)
        ]
        if len(partial) > MOST_FUTURES:
            return []
    return [Future(kept, dealt, ways * comb(pooled + new, dealt)) for kept, dealt, ways in partial]


def less(cards: Points, card: int) -> Points:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _subset_sums(values: list[int], size: int) -> Iterator[tuple[int, int]]:
    """Each sum of `size` of the values, with its ways.

    A row is a polynomial whose coefficients are packed into one integer, so that taking a card
    is one shift and one addition.
    """
    if size > len(values):
        return
    least = min(values, default=0)
    width = comb(len(values), min(size, len(values) // 2)).bit_length()
    rows = [1] + [0] * size
    for value in values:
        places = (value - least) * width
        for taken in range(size, 0, -1):
            rows[taken] += rows[taken - 1] << places
    packed, total, mask = rows[size], least * size, (1 << width) - 1
    while packed:
        if ways := packed & mask:
            yield total, ways
        packed >>= width
        total += 1
