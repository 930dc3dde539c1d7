"""Decks: which cards exist, what they are worth, and how people write them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from sabacc.model.card_reader import CardReader
from sabacc.model.refusal import Invalid
from sabacc.model.types import HIDDEN, Hidden, Value

Cards = tuple[str, ...]

LARGEST_BARE_VALUE: Final = 100


class Card(Value, frozen=True):
    code: str
    name: str
    value: int | None
    suit: str | None
    copies: int


class Deck:
    """Cards in their published order, which is where every shuffle starts.

    `spellings` maps any other word that people write to the words, number or sign that it means.
    `other_values` has, by code, a second value that may be written beside a card's name.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        spellings: Mapping[str, str] | None = None,
        other_values: Mapping[str, int] | None = None,
    ) -> None:
        self.cards = {card.code: card for card in cards}
        self.codes: Cards = tuple(c.code for c in self.cards.values() for _ in range(c.copies))
        self._values = {code: card.value or 0 for code, card in self.cards.items()}
        # A card of a suit but no value, such as `sand:sylop`, has its face as its bare value.
        self._by_value: dict[str, Cards] = {}
        for code, card in self.cards.items():
            bare = code.rpartition(":")[2] if card.value is None else str(card.value)
            self._by_value[bare] = (*self._by_value.get(bare, ()), code)
        suits = {card.suit for card in self.cards.values() if card.suit}
        self._reader = CardReader(
            [
                *((bare, bare) for bare in self._by_value),
                *((name, c.code) for c in self.cards.values() for name in (c.name, c.code)),
            ],
            {
                **{suit[:-1] if suit.endswith("s") else f"{suit}s": suit for suit in suits},
                **(spellings or {}),
            },
            {
                name: (card.value, (other_values or {}).get(card.code, card.value))
                for card in self.cards.values()
                if card.value is not None
                for name in (card.code, str(card.value))
            },
        )

    def __getitem__(self, code: str) -> Card:
        if code == HIDDEN:
            raise Hidden
        return self.cards[code]

    def total(self, cards: Sequence[str]) -> int:
        if HIDDEN in cards:
            raise Hidden
        return sum(map(self._values.__getitem__, cards))

    def read(self, card: str | int, field: str) -> str:
        """The code that a person meant or, for no one card, the bare value. Raises Invalid."""
        if not isinstance(card, str):
            return str(card)
        return card if card in self.cards else self._reader.read(card, field)

    def with_value(self, value: str, field: str) -> Cards:
        """The codes of the cards with a bare value, as `read` gives it. Raises Invalid if none."""
        if value not in self._by_value:
            raise Invalid(field, f"The deck has no card of the value {value}.")
        return self._by_value[value]

    def supply(self, hands: Sequence[Sequence[str | int]], field: str) -> list[Cards]:
        """Real cards for hands of written cards or bare values, all out of this one deck."""
        left = Counter(self.codes)
        taken: dict[tuple[int, int], str] = {}
        wanted = [
            (h, i, self.read(card, field))
            for h, hand in enumerate(hands)
            for i, card in enumerate(hand)
        ]
        # Named cards go first, so that a bare value never takes one of them.
        for h, i, card in sorted(wanted, key=lambda want: want[2] not in self.cards):
            named = card in self.cards
            choices = (card,) if named else self.with_value(card, field)
            code = next((choice for choice in choices if left[choice]), None)
            if code is None:
                copies = sum(self.cards[choice].copies for choice in choices)
                label = repr(card) if named else f"the value {card}"
                raise Invalid(field, f"The deck has only {copies} of {label}.")
            left[code] -= 1
            taken[h, i] = code
        return [tuple(taken[h, i] for i in range(len(hand))) for h, hand in enumerate(hands)]


def known(cards: Cards) -> Cards:
    """Returns the cards, or raises Hidden if any of them is hidden in this copy of the record."""
    if HIDDEN in cards:
        raise Hidden
    return cards


def without(cards: Cards, card: str) -> Cards:
    """The cards less the first copy of `card` or, if none is visible, the first hidden card."""
    index = cards.index(card) if card in cards else cards.index(HIDDEN) if HIDDEN in cards else 0
    return cards[:index] + cards[index + 1 :]
