"""Cards, dice and picks from a seed. The record format specifies every step."""

import hmac
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from sabacc.model.canonical import canonical
from sabacc.model.cards import Cards
from sabacc.model.types import HIDDEN, CardCode, Hidden, SeatNumber, Value

Die = Annotated[int, Meta(ge=1, le=6)]


class Script(Value, frozen=True):
    """The top of the deck, the dice and the picks of one hand. Past their ends, chance rules."""

    cards: Annotated[tuple[CardCode, ...], Meta(max_length=100)] = ()
    dice: Annotated[tuple[Die, ...], Meta(max_length=500)] = ()
    picks: Annotated[tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(max_length=500)] = ()


class Entropy(Value, frozen=True):
    seat: SeatNumber
    value: str


class Stream:
    """An endless, repeatable random source: HMAC-SHA-256 of `label/0`, `label/1` and so on."""

    def __init__(self, key: bytes, label: str) -> None:
        self._key, self._label, self._blocks = key, label, 0
        self._bytes: Iterator[int] = iter(())

    def below(self, bound: int) -> int:
        """A fair number from 0 to bound - 1, for a bound of at most 256."""
        if not 1 <= bound <= 256:
            raise ValueError(f"One byte cannot choose among {bound} things.")
        limit = 256 - 256 % bound
        while True:
            for byte in self._bytes:
                if byte < limit:
                    return byte % bound
            block = f"{self._label}/{self._blocks}".encode()
            self._bytes = iter(hmac.digest(self._key, block, "sha256"))
            self._blocks += 1

    def shuffled(self, cards: Sequence[str]) -> Cards:
        order = list(cards)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return tuple(order)


def stream(seed: str, label: str, entropy: tuple[Entropy, ...] = ()) -> Stream:
    if seed == HIDDEN:
        raise Hidden
    return Stream(_key(seed, entropy), label)


@lru_cache(maxsize=256)  # all the streams of a hand have one key
def _key(seed: str, entropy: tuple[Entropy, ...]) -> bytes:
    return hmac.digest(bytes.fromhex(seed), canonical(entropy), "sha256")


class HandChance(Value, frozen=True):
    """A hand's seed and script, and how many shuffles, dice and picks it has used.

    Each shuffle, die and pick reads a stream of its own.
    """

    seed: str
    entropy: tuple[Entropy, ...]
    script: Script
    shuffles: int = 0
    dice: int = 0
    picks: int = 0

    def shuffled(self, cards: Sequence[str]) -> Cards:
        return stream(self.seed, f"cards/{self.shuffles}", self.entropy).shuffled(cards)

    def stacked(self, deck: Sequence[str]) -> Cards:
        """The deck with the script's cards on top, and the rest shuffled beneath them."""
        top = tuple(card for card in self.script.cards if card in deck)
        rest = list(deck)
        for card in top:
            rest.remove(card)
        return top + self.shuffled(rest)

    def roll(self, dice: int) -> tuple[int, ...]:
        scripted = self.script.dice
        rolled = [
            scripted[n]
            if n < len(scripted)
            else stream(self.seed, f"dice/{n}", self.entropy).below(6) + 1
            for n in range(self.dice, self.dice + dice)
        ]
        return tuple(rolled)

    def pick(self, choices: int) -> int:
        if self.picks < len(self.script.picks):
            return self.script.picks[self.picks] % choices
        return stream(self.seed, f"picks/{self.picks}", self.entropy).below(choices)
