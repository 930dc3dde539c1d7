"""The plays that a hand has, and the hands that each may leave. The odds and the bots share it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sabacc.model.cards import Cards, without
from sabacc.play.command import Play, Stand
from sabacc.rulesets.house.rounds.plays import FEWEST_CARDS, Discard, Prices
from sabacc.rulesets.spike.deck import values_of
from sabacc.rulesets.spike.plays import (
    MOST_CARDS,
    Gain,
    Keep,
    Peek,
    Swap,
    Take,
    card_given,
    listed_as,
    peek_rule,
)
from sabacc.rulesets.spike.strategy.draws import Pool, Values, gains


@dataclass(frozen=True)
class Position:
    """A seat's cards on its turn. After a peek, the card just drawn is the last of `face_down`."""

    face_down: Cards
    face_up: Cards
    top_discard: Cards  # one card, or none
    pool: Pool
    prices: Prices

    @property
    def held(self) -> Cards:
        return self.face_down + self.face_up

    def plays(self) -> Iterator[Play]:
        """The plays that begin a turn and stay in the hand."""
        held, has_room = dict.fromkeys(self.held), len(self.held) < MOST_CARDS
        possible: list[Play] = []
        if self.pool:
            possible += [*[Gain()] * has_room, *map(Gain, held), Peek()]
        if self.top_discard:
            possible += [*map(Swap, held), *[Take()] * has_room]
        if len(self.held) > FEWEST_CARDS:
            possible += map(Discard, dict.fromkeys(self.face_down))
        yield Stand()
        yield from (play for play in possible if listed_as(play, self.prices) in self.prices)

    def plays_after_peek(self) -> Iterator[Play]:
        rule = peek_rule(self.prices)
        if rule != "draw_must_discard" and len(self.held) <= MOST_CARDS:
            yield Keep()
        cards = self.face_down[-1:] if rule == "draw_or_return" else self.held
        yield from map(Discard, dict.fromkeys(cards))

    def outcomes(self, play: Play, merit: Callable[[Values], Any]) -> list[tuple[Values, int]]:
        """Each hand that a play may leave, with the ways to get it.

        A peek is followed by whichever `keep` or `discard` gives the hand of the highest merit.
        """
        given = card_given(play)
        kept = without(self.held, given) if given else self.held
        if isinstance(play, Swap | Take):
            kept += self.top_discard
        values = tuple(values_of(kept))
        if isinstance(play, Gain):
            return gains(values, self.pool)
        if isinstance(play, Peek):
            drawn = gains(values, self.pool)
            return [(max(self._ends_of_peek(hand), key=merit), ways) for hand, ways in drawn]
        return [(values, 1)]

    def face_up_after(self, play: Play) -> Cards:
        """The cards that lie face up after a play, leaving out one that is still to be drawn."""
        given = card_given(play)
        if not given or given in self.face_down:
            return self.face_up
        others = without(self.face_up, given)
        if isinstance(play, Gain):
            return others
        return others + (self.top_discard if isinstance(play, Swap) else self.face_down[-1:])

    def _ends_of_peek(self, hand: Values) -> Iterator[Values]:
        """The hands that a turn can end with. The last card of `hand` has just been drawn."""
        rule = peek_rule(self.prices)
        if rule != "draw_must_discard" and len(hand) <= MOST_CARDS:
            yield hand
        for gone in [len(hand) - 1] if rule == "draw_or_return" else range(len(hand)):
            yield hand[:gone] + hand[gone + 1 :]
