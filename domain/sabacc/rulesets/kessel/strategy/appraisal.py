"""What the hard bot thinks that a hand, and a draw, are worth in chips."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import Final

from sabacc.rulesets.kessel.deck import DISCARD_PILES, DRAW_PILES, Face, Pile, face_of
from sabacc.rulesets.kessel.progress import TURNS, InForce
from sabacc.rulesets.kessel.ranking import Pair, tax_on
from sabacc.rulesets.kessel.strategy.outlook import PAIRS, WAYS, outlook, unseen_faces
from sabacc.strategy.bot_turn import BotTurn

WORTH_OF_A_WIN: Final = 3.0  # about what a beaten rival loses
RIVAL_DRAWS: Final = 2
STANDING_ON_A_SABACC: Final = 3  # how much likelier a rival's Sabacc is, once they stand


class Appraisal:
    """Estimates what hands are worth, from what one seat can see, against typical rivals."""

    def __init__(self, turn: BotTurn, in_force: InForce) -> None:
        self.turn = turn
        self.ahead = ahead = outlook(in_force)
        self.tops = [turn.view.piles[pile].cards or () for pile in DISCARD_PILES]
        self.left = unseen_faces([*turn.cards, *self.tops[0], *self.tops[1]])
        beats = [_not_beaten(in_force, rival.details["standing"]) for rival in turn.rivals]
        wins = dict.fromkeys(ahead.ranks, 1.0)
        for chances in beats:
            wins = {pair: win * chances[ahead.positions[pair]] for pair, win in wins.items()}
        taxes = {pair: (1 - win) * tax_on(ahead.ranks[pair]) for pair, win in wins.items()}
        self.win, self._tax = self._averaged(wins), self._averaged(taxes)
        self._worth: dict[tuple[Pair, int, int], float] = {}

    def worth(self, pair: Pair, invested: int, draws: int) -> float:
        """The pair's expected gain in chips, with up to `draws` more from the face-down piles."""
        if (pair, invested, draws) not in self._worth:
            win = self.win[pair]
            best = win * WORTH_OF_A_WIN - (1 - win) * invested - self._tax[pair]
            for slot in range(2) if draws else ():
                best = max(
                    best, self._drawing(pair, slot, self.left[slot], invested + 1, draws - 1)
                )
            self._worth[pair, invested, draws] = best
        return self._worth[pair, invested, draws]

    def later_draws(self, cost: int = 0) -> int:
        """How many draws the seat can still make after this turn, in which it spends `cost`."""
        return max(0, min(TURNS - (self.turn.view.round or TURNS), self.turn.seat.stack - cost))

    def best_pile(self, pair: Pair, cost: int) -> Pile | None:
        """The pile to draw from now, or None to stand. A useful draw is never put off."""
        invested, draws = self.turn.seat.stake, self.later_draws(cost)
        offers = [*self.left, *(Counter(map(face_of, cards[:1])) for cards in self.tops)]
        worth: dict[Pile | None, float] = {None: self.worth(pair, invested, 0) + 1e-9}
        for index, pile in enumerate((*DRAW_PILES, *DISCARD_PILES)):
            worth[pile] = self._drawing(pair, index % 2, offers[index], invested + cost, draws)
        return max(worth, key=worth.__getitem__)

    def _drawing(
        self, pair: Pair, slot: int, faces: Counter[Face], invested: int, draws: int
    ) -> float:
        unchanged = self.worth(pair, invested, draws)
        return (
            sum(
                copies * max(unchanged, self.worth(pair.with_face(slot, face), invested, draws))
                for face, copies in faces.items()
            )
            / faces.total()
        )

    def _averaged(self, by_ending: Mapping[Pair, float]) -> dict[Pair, float]:
        return {
            pair: sum(by_ending[ending] * ways for ending, ways in endings.items()) / WAYS
            for pair, endings in self.ahead.endings.items()
        }


@cache
def _typical_pairs() -> Mapping[Pair, int]:
    """What a rival holds after drawing to their higher card until they have a Sabacc."""
    ahead, deck = outlook(InForce()), unseen_faces(())[0]
    pairs = Counter({pair: deck[pair.sand] * deck[pair.blood] for pair in PAIRS})
    for _ in range(RIVAL_DRAWS):
        drawn: Counter[Pair] = Counter()
        for pair, ways in pairs.items():
            if pair in ahead.ranks and ahead.ranks[pair].name != "no_sabacc":
                drawn[pair] += ways * deck.total()
                continue
            slot = max(range(2), key=lambda at: face if isinstance(face := pair[at], int) else 0)
            for kept, copies in ahead.after_drawing(pair, slot, deck).items():
                drawn[kept] += ways * copies
        pairs = drawn
    return pairs


@cache
def _not_beaten(in_force: InForce, standing: bool) -> list[float]:
    """For each place in the ranking, the chance that a typical rival does no better."""
    ahead, usual = outlook(in_force), outlook(InForce()).ranks
    pairs = dict(_typical_pairs())
    for pair, rank in usual.items() if standing else ():
        if rank.name != "no_sabacc":
            pairs[pair] *= STANDING_ON_A_SABACC
    by_position = [0] * (max(ahead.positions.values()) + 1)
    for ending, ways in ahead.ended(pairs).items():
        by_position[ahead.positions[ending]] += ways
    return [ways / sum(by_position) for ways in accumulate(by_position)]
