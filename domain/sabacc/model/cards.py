"""Decks: which cards exist, what they are worth, and how people write them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sabacc.model.refusal import Invalid, unknown
from sabacc.model.types import HIDDEN, Hidden, Value

Cards = tuple[str, ...]


class Card(Value, frozen=True):
    code: str
    name: str
    value: int | None
    suit: str | None
    copies: int


class Deck:
    """Cards in their published order, which is where every shuffle starts."""

    def __init__(self, cards: Iterable[Card], spellings: Mapping[str, str] | None = None) -> None:
        self.cards = {card.code: card for card in cards}
        self.codes: Cards = tuple(c.code for c in self.cards.values() for _ in range(c.copies))
        self._values = {code: card.value or 0 for code, card in self.cards.items()}
        self._spellings = spellings or {}

    def __getitem__(self, code: str) -> Card:
        if code == HIDDEN:
            raise Hidden
        return self.cards[code]

    def total(self, cards: Sequence[str]) -> int:
        if HIDDEN in cards:
            raise Hidden
        return sum(map(self._values.__getitem__, cards))

    def read(self, text: str, field: str) -> str:
        """The code that a person meant, whatever its case, spaces or spelling."""
        parts = ["-".join(part.replace("_", " ").split()) for part in text.lower().split(":")]
        code = ":".join(self._spellings.get(part, part.removeprefix("+")) for part in parts)
        if code not in self.cards:
            raise Invalid(field, unknown("card", text, self.cards))
        return code

    def supply(self, hands: Sequence[Sequence[str | int]], field: str) -> list[Cards]:
        """Real cards for hands of codes or bare values, all out of this one deck."""
        left = Counter(self.codes)
        taken: dict[tuple[int, int], str] = {}
        wanted = [(h, i, card) for h, hand in enumerate(hands) for i, card in enumerate(hand)]
        # Named cards go first, so that a bare value never takes one of them.
        for h, i, card in sorted(wanted, key=lambda want: isinstance(want[2], int)):
            if isinstance(card, str):
                choices, label = [self.read(card, field)], repr(card)
            else:
                choices = [c.code for c in self.cards.values() if c.value == card]
                label = f"the value {card}"
            code = next((choice for choice in choices if left[choice]), None)
            if code is None:
                copies = sum(self.cards[choice].copies for choice in choices)
                held = f"only {copies}" if copies else "no card"
                raise Invalid(field, f"The deck has {held} of {label}.")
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
