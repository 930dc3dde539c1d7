"""Whether the suits of cards that were posted as bare values could change who wins."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Final

from sabacc.model.cards import Cards, Deck
from sabacc.model.ranking import Rank

MOST_SUITINGS: Final = 1024  # of one hand; beyond this, its suits are taken to matter


def suits_matter(
    deck: Deck, hands: Iterable[Sequence[str | int]], rank: Callable[[Cards], Rank]
) -> bool:
    """False if the same hands are best whatever suits their bare values have."""
    written = [[deck.read(card, "hands") for card in hand] for hand in hands]
    named = Counter(card for hand in written for card in hand if card in deck.cards)
    left = Counter(deck.codes) - named
    possible_keys = []
    for hand in written:
        known = tuple(card for card in hand if card in deck.cards)
        choices = [deck.with_value(card, "hands") for card in hand if card not in deck.cards]
        if prod(map(len, choices)) > MOST_SUITINGS:
            return True
        dealable = (cards for cards in product(*choices) if Counter(cards) <= left)
        possible_keys.append({rank(known + cards).key for cards in dealable})
    to_beat = max(map(min, possible_keys))
    contenders = [keys for keys in possible_keys if max(keys) >= to_beat]
    return len(contenders) > 1 and any(len(keys) > 1 for keys in contenders)
