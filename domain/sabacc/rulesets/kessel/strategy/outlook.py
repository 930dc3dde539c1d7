"""What a hand may become, counted exactly. The odds and the bots both use it.

Where a player has a choice of card or die, they are taken to play for a Sabacc: for the best
chance of one, and then for the best average place among all hands.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import Final

from sabacc.rulesets.kessel.deck import DECK, IMPOSTER, SYLOP, VALUES, Face, face_of, slot_of
from sabacc.rulesets.kessel.progress import InForce
from sabacc.rulesets.kessel.ranking import Pair, rank_pair
from sabacc.strategy.probability import unseen

ROLLS: Final = tuple(product(VALUES, repeat=2))
WAYS: Final = len(ROLLS) ** 2  # the number of ways to roll for two imposters
FACES: Final[tuple[Face, ...]] = (*VALUES, IMPOSTER, SYLOP)
PAIRS: Final = tuple(Pair(*faces) for faces in product(FACES, repeat=2))
_SABACC_FIRST: Final = 10**9  # makes the chance of a Sabacc outweigh any place in the ranking


class Outlook:
    """What each pair may become once its imposters have values (`endings`), and its `merit`."""

    def __init__(self, in_force: InForce) -> None:
        fraud = "major-fraud" in in_force.tokens
        self.ranks = {p: rank_pair(p, in_force) for p in PAIRS if fraud or IMPOSTER not in p}
        keys = sorted({rank.key for rank in self.ranks.values()})
        self.positions = {pair: keys.index(rank.key) for pair, rank in self.ranks.items()}
        self.endings: dict[Pair, Mapping[Pair, int]] = {pair: {pair: WAYS} for pair in self.ranks}
        self.merit = {
            pair: WAYS * (self.positions[pair] + _SABACC_FIRST * (rank.name != "no_sabacc"))
            for pair, rank in self.ranks.items()
        }
        # Two imposters come last, as their first die leaves a hand with one.
        for pair in sorted(PAIRS, key=lambda pair: pair.count(IMPOSTER)):
            if pair not in self.ranks:
                self._roll_for(pair)

    def best(self, pairs: Iterable[Pair]) -> Pair:
        """The pair with the highest merit, or the first of several."""
        return max(pairs, key=self.merit.__getitem__)

    def after_drawing(self, pair: Pair, slot: int, faces: Mapping[Face, int]) -> Counter[Pair]:
        """The pair that is kept, for each card that may come."""
        kept: Counter[Pair] = Counter()
        for face, copies in faces.items():
            kept[self.best((pair, pair.with_face(slot, face)))] += copies
        return kept

    def ended(self, pairs: Mapping[Pair, int]) -> Counter[Pair]:
        """The final pairs that these weighted pairs lead to, with the ways to reach each."""
        endings: Counter[Pair] = Counter()
        for pair, weight in pairs.items():
            for ending, ways in self.endings[pair].items():
                endings[ending] += weight * ways
        return endings

    def _roll_for(self, pair: Pair) -> None:
        valued = {value: pair.with_face(pair.index(IMPOSTER), value) for value in VALUES}
        picked = Counter(self.best((valued[min(roll)], valued[max(roll)])) for roll in ROLLS)
        self.endings[pair] = {p: ways // len(ROLLS) for p, ways in self.ended(picked).items()}
        self.merit[pair] = sum(self.merit[p] * ways for p, ways in picked.items()) // len(ROLLS)


@cache
def outlook(in_force: InForce) -> Outlook:
    return Outlook(in_force)


def unseen_faces(known: Iterable[str]) -> tuple[Counter[Face], Counter[Face]]:
    """What is left of the sand deck, and of the blood deck."""
    faces: tuple[Counter[Face], Counter[Face]] = Counter(), Counter()
    for card, copies in unseen(DECK, known).items():
        faces[slot_of(card)][face_of(card)] = copies
    return faces
