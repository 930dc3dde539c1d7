"""The 62 cards of Corellian Spike and Coruscant Shift (SPK-1, COR-1)."""

from typing import Final, Literal, get_args

from sabacc.model.cards import Card, Deck

Suit = Literal["circle", "square", "triangle"]
SUITS: Final[tuple[Suit, ...]] = get_args(Suit)
SYLOP: Final = "sylop"
_SYMBOLS: Final[dict[str | None, str]] = dict(zip(SUITS, "●■▲", strict=True))

DECK: Final = Deck(
    [
        *(
            Card(f"{suit}:{value}", f"the {value:+} of {suit.title()}s", value, suit, 1)
            for suit in SUITS
            for value in (*range(1, 11), *range(-1, -11, -1))
        ),
        Card(SYLOP, "a sylop", 0, None, 2),
    ],
    {
        "sylops": SYLOP,
        "green": "+",
        "red": "-",
        **dict.fromkeys(("round", "rounds", "circ", "cir", *"●○◯⬤⚫⚪"), "circle"),
        **dict.fromkeys(("rectangle", "rectangles", "rect", "sq", "box"), "square"),
        **dict.fromkeys("■□◼◻▪⬛⬜▬▮", "square"),
        **dict.fromkeys(("tri", "tris", *"▲△▴"), "triangle"),
    },
)


def values_of(cards: tuple[str, ...]) -> list[int]:
    return [DECK[card].value or 0 for card in cards]


def short_name(code: str) -> str:
    """Such as "+3▲", which can be sent back as the card."""
    card = DECK[code]
    return SYLOP if code == SYLOP else f"{card.value:+}{_SYMBOLS[card.suit]}"
