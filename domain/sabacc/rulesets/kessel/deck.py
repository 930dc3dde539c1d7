"""The two decks (KES-1) and their four piles (KES-3)."""

from typing import Final, Literal, get_args

from sabacc.model.cards import Card, Deck

# A hand holds one card of each suit, in this order. A card just drawn comes third.
SUITS: Final = ("sand", "blood")
VALUES: Final = range(1, 7)
IMPOSTER: Final = "imposter"
SYLOP: Final = "sylop"
Face = int | str  # a value, IMPOSTER or SYLOP

Pile = Literal["sand_draw", "blood_draw", "sand_discard", "blood_discard"]
PILES: Final[tuple[Pile, ...]] = get_args(Pile)
DRAW_PILES: Final = PILES[:2]
DISCARD_PILES: Final = PILES[2:]

DECK: Final = Deck(
    (
        card
        for suit in SUITS
        for card in (
            *(Card(f"{suit}:{n}", f"a {suit.title()} {n}", n, suit, 3) for n in VALUES),
            Card(f"{suit}:{IMPOSTER}", f"a {suit.title()} Imposter", None, suit, 3),
            Card(f"{suit}:{SYLOP}", f"the {suit.title()} Sylop", None, suit, 1),
        )
    ),
    {"impostor": IMPOSTER, "yellow": "sand", "red": "blood"},
)


def slot_of(card_or_pile: str) -> int:
    """The index in a hand of this card's or pile's suit: 0 for sand, and 1 for blood."""
    return 0 if card_or_pile.startswith(SUITS[0]) else 1


def face_of(card: str) -> Face:
    """The card's value, or IMPOSTER or SYLOP. Raises Hidden for a hidden card."""
    return DECK[card].value or card.partition(":")[2]


def pile_name(pile: str) -> str:
    return f"the {pile.replace('_', ' ').capitalize()} pile"
