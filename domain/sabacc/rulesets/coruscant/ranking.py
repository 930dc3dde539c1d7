"""The target, and ranking a selection against it (COR-3, COR-10 to COR-14)."""

from typing import Any, Final, Literal, get_args

from sabacc.model.cards import Cards
from sabacc.model.ranking import Rank, Terms
from sabacc.model.state import HandProgress
from sabacc.rulesets.spike.deck import DECK, SUITS, SYLOP, Suit, values_of

Total = Literal[-10, -5, 0, 5, 10]

GOLD_DIE: Final[tuple[Total, ...]] = (0, 0, 5, -5, 10, -10)
SILVER_DIE: Final = tuple(suit for suit in SUITS for _ in range(2))
PURE_SABACC: Final = (SYLOP, SYLOP)
# Why a selection beats another that is as near the target, by the rule that says so.
REASONS: Final = {
    "COR-12": "more cards of the target suit win",
    "COR-13": "the higher total wins",
    "COR-14": "the highest positive card wins",
}


class Target(Terms, HandProgress, frozen=True):
    """What the gold and silver dice show: the total to aim for, and the suit that breaks ties."""

    target: Total
    suit: Suit


TERM_CHOICES: Final[dict[str, dict[str, Any]]] = {
    "target": {"type": "choice", "choices": get_args(Total)},
    "suit": {"type": "choice", "choices": SUITS},
}


def suit_cards(cards: Cards, suit: Suit) -> int:
    return sum([DECK[card].suit in (suit, None) for card in cards])


def rank_selection(cards: Cards, aim: Target, pure_sabacc: bool) -> Rank:
    values = values_of(cards)
    total, suited = sum(values), suit_cards(cards, aim.suit)
    distance = abs(total - aim.target)
    pure = pure_sabacc and cards == PURE_SABACC
    return Rank(
        "pure_sabacc" if pure else "total",
        total,
        (int(pure), -distance, suited, total, max(0, *values)),
        ("COR-10" if pure else "COR-11", "COR-11", "COR-12", "COR-13", "COR-14"),
        details={"distance": distance, "suit_cards": suited},
    )


def blind_merit(value: int) -> tuple[int, ...]:
    """Scores a card of a blind draw, in which the highest value wins (COR-15)."""
    return (value,)


def describe(name: str, total: int, distance: int | None = None) -> str:
    if name == "pure_sabacc":
        return "a Pure Sabacc"
    if distance is None:
        return f"a total of {total}"
    return f"a total of {total} ({f'{distance} off' if distance else 'on'} the target)"
