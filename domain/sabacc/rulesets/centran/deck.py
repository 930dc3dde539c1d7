"""The 78 cards of the reconstruction (CEN-2, CEN-3)."""

from typing import Final

from sabacc.model.cards import Card, Deck
from sabacc.rulesets.classic.deck import ACE, COURT, SPELLINGS, SUITS

_COURT: Final = {11: "Legate", **COURT}

# In tarot order: each is worth minus its place, counting from 0.
_TRUMPS: Final = {
    "idiot": "the Idiot",
    "chance": "Chance",
    "queen": "the Queen of Air and Darkness",
    "empress": "the Empress",
    "emperor": "the Emperor",
    "hierophant": "the Hierophant",
    "lovers": "the Lovers",
    "chariot": "the Chariot",
    "endurance": "Endurance",
    "hermit": "the Hermit",
    "wheel": "the Wheel",
    "balance": "Balance",
    "hazard": "Hazard",
    "demise": "Demise",
    "moderation": "Moderation",
    "evil-one": "the Evil One",
    "damaged-starship": "the Damaged Starship",
    "star": "the Star",
    "satellite": "the Satellite",
    "sun": "the Sun",
    "judgement": "Judgement",
    "universe": "the Universe",
}

_SPELLINGS: Final = {**SPELLINGS, "legate": "11", "judgment": "judgement"}

DECK: Final = Deck(
    [
        *(
            Card(f"{suit}:{rank}", f"the {_COURT.get(rank, rank)} of {suit.title()}", rank, suit, 1)
            for suit in SUITS
            for rank in range(2, ACE + 1)
        ),
        *(Card(code, name, -place, None, 1) for place, (code, name) in enumerate(_TRUMPS.items())),
    ],
    _SPELLINGS,
)

# The same cards, where an Ace may also be written as worth 1 (CEN-5).
FLEXIBLE_ACE_DECK: Final = Deck(
    DECK.cards.values(), _SPELLINGS, {f"{suit}:{ACE}": 1 for suit in SUITS}
)
