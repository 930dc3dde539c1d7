"""Where unseen cards may have gone, and drawing one story that fits all that was seen.

A slot is one card during one part of a hand. A mix takes some slots in and gives as many out, in
an order that the viewer does not know: a shuffle, or a rival's choice of a face-down card. The deck
is the first mix. Each card that was seen needs a path back through the mixes, to the deck or to
an earlier sight of it, and no two paths may share a slot. Every other card falls at random.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from sabacc.model.cards import Cards
from sabacc.model.chance import Stream
from sabacc.model.types import HIDDEN

MOST_RETRIES: Final = 10_000  # a true record needs a few


class Contradiction(Exception):
    """No deal fits what was seen."""


class Mix(NamedTuple):
    inputs: list[int]
    outputs: list[int]


class CardTrail:
    def __init__(self) -> None:
        self.seen: list[str] = []  # each slot's card, or HIDDEN
        self.mixes: list[Mix] = []
        self.source: dict[int, int] = {}  # for each slot that a mix gave out, that mix's index
        self.clues: list[tuple[list[int], Sequence[Cards]]] = []  # slots, and what they may hold
        self.unexplained: dict[str, list[int]] = {}  # by card, its slots that need a path
        self.inputs_by_card: list[dict[str, list[int]]] = []  # for each mix, once it is closed

    def deck(self, cards: Cards) -> list[int]:
        """The slots of these cards, shuffled."""
        first = len(self.seen)
        self.seen += cards
        return self.mix(list(range(first, len(self.seen))))

    def mix(self, slots: list[int]) -> list[int]:
        if len(slots) < 2:
            return slots
        outputs = list(range(len(self.seen), len(self.seen) + len(slots)))
        self.seen += [HIDDEN] * len(slots)
        self.source.update(dict.fromkeys(outputs, len(self.mixes)))
        self.mixes.append(Mix(slots.copy(), outputs.copy()))
        return outputs

    def see(self, slots: Sequence[int], cards: Cards) -> None:
        for slot, card in zip(slots, cards, strict=True):
            if card != HIDDEN:
                self.seen[slot] = card

    def close(self) -> None:
        """Once all is seen, drops each card that was seen to go both into a mix and out of it."""
        seen = self.seen
        for inputs, outputs in self.mixes:
            going_in = [seen[slot] for slot in inputs]
            for slot in [slot for slot in outputs if seen[slot] != HIDDEN]:
                if seen[slot] in going_in:
                    index = going_in.index(seen[slot])
                    del going_in[index], inputs[index]
                    outputs.remove(slot)
                else:
                    self.unexplained.setdefault(seen[slot], []).append(slot)
            self.inputs_by_card.append({})
            for slot in inputs:
                self.inputs_by_card[-1].setdefault(seen[slot], []).append(slot)

    def draw(self, stream: Stream) -> list[str]:
        """A card for every slot. Raises Contradiction."""
        story = _Story(self, stream)
        story.explain_everything()
        cards, linked_in, linked_out = story.cards, story.linked_in, story.linked_out
        for inputs, outputs in self.mixes:
            rest = stream.shuffled([cards[slot] for slot in inputs if slot not in linked_in])
            for slot, card in zip([s for s in outputs if s not in linked_out], rest, strict=True):
                cards[slot] = card
        return cards


class _Story:
    """The paths so far. Where one cannot be found, paths in its way are taken up and laid again."""

    def __init__(self, trail: CardTrail, stream: Stream) -> None:
        self.trail, self.stream = trail, stream
        self.cards = trail.seen.copy()
        # The slots at which a path enters a mix and leaves one, each with the card or clue that
        # the path explains.
        self.linked_in: dict[int, str | int] = {}
        self.linked_out: dict[int, str | int] = {}
        self._searched: set[int] = set()  # the mixes that the latest search reached

    def explain_everything(self) -> None:
        trail = self.trail
        waiting = list(trail.unexplained)
        for _ in range(len(waiting) + MOST_RETRIES):
            if waiting:
                card = waiting.pop()
                if not all(self._lay(slot, card, card) for slot in trail.unexplained[card]):
                    self._take_up(card)
                    waiting += [*self._make_way(self._searched), card]
                continue
            clues = range(len(trail.clues))
            failed = next((clue for clue in clues if not self._fit(clue)), None)
            if failed is None:
                return
            for clue in clues:
                self._take_up(clue)
            slots = trail.clues[failed][0]
            mixes = {n for n, mix in enumerate(trail.mixes) if set(slots) & set(mix.inputs)}
            waiting += self._make_way(mixes | self._searched)
        raise Contradiction

    def _fit(self, clue: int) -> bool:
        """Gives a clue's slots one of the hands that it allows."""
        slots, hands = self.trail.clues[clue]
        self._searched = set()
        unknown = [slot for slot in slots if self.cards[slot] == HIDDEN]
        known = [self.cards[slot] for slot in slots if slot not in unknown]
        for card in known:
            hands = [hand for hand in hands if hand.count(card) >= known.count(card)]
        hands = list(hands)
        while hands:
            rest = list(self.stream.shuffled(hands.pop(below(self.stream, len(hands)))))
            for card in known:
                rest.remove(card)
            if all(self._lay(slot, card, clue) for slot, card in zip(unknown, rest, strict=True)):
                return True
            self._take_up(clue)
        return False

    def _lay(self, slot: int, card: str, owner: str | int) -> bool:
        """Searches back from a slot, depth first, for a copy of the card that is going spare."""
        self._searched = set()
        path = [(slot, self._ways_back(slot, card))]
        while path:
            earlier = next(path[-1][1], None)
            if earlier is None:
                path.pop()
            elif self.cards[earlier] == card:
                slots = [each for each, _ in path]
                self.linked_in.update(dict.fromkeys([*slots[1:], earlier], owner))
                for each in slots:
                    self.cards[each], self.linked_out[each] = card, owner
                return True
            else:
                path.append((earlier, self._ways_back(earlier, card)))
        return False

    def _ways_back(self, slot: int, card: str) -> Iterator[int]:
        """The free inputs of the slot's mix: those that hold the card, then the unknown ones."""
        mix = self.trail.source[slot]
        if mix not in self._searched:
            self._searched.add(mix)
            by_card = self.trail.inputs_by_card[mix]
            inputs = by_card.get(card, []) + by_card.get(HIDDEN, [])
            free = [each for each in inputs if each not in self.linked_in]
            yield from [each for each in free if self.cards[each] == card]
            unknown = [each for each in free if self.cards[each] == HIDDEN]
            while unknown:
                yield unknown.pop(below(self.stream, len(unknown)))

    def _make_way(self, mixes: set[int]) -> list[str]:
        """Takes up a card in these mixes and perhaps others, and returns them in a random order.

        One card may have no other path until a second card has moved, and so on.
        """
        cards = self._take_up_one_in(mixes)
        while self.stream.below(2):
            cards += self._take_up_one_in(set(range(len(self.trail.mixes))))
        return list(self.stream.shuffled(cards))

    def _take_up_one_in(self, mixes: set[int]) -> list[str]:
        """Takes up the paths of one of the cards that pass through these mixes, and returns it."""
        slots = (slot for mix in sorted(mixes) for slot in self.trail.mixes[mix].inputs)
        cards = [card for slot in slots if isinstance(card := self.linked_in.get(slot), str)]
        if not cards:
            return []
        card = cards[below(self.stream, len(cards))]
        self._take_up(card)
        return [card]

    def _take_up(self, owner: str | int) -> None:
        for slot in [slot for slot, each in self.linked_out.items() if each == owner]:
            del self.linked_out[slot]
            self.cards[slot] = self.trail.seen[slot]
        self.linked_in = {slot: each for slot, each in self.linked_in.items() if each != owner}


def below(stream: Stream, bound: int) -> int:
    """A number from 0 to bound - 1, where the bound may be too large for one byte."""
    if bound <= 256:
        return stream.below(bound)
    return (stream.below(256) << 16 | stream.below(256) << 8 | stream.below(256)) % bound
