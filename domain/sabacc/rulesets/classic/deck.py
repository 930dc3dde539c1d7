"""The 76 cards (CLS-1)."""

from functools import cache

from sabacc.model.cards import Card, Deck

SUITS = ("coins", "flasks", "sabres", "staves")
ACE = 15
COURT = {12: "Commander", 13: "Mistress", 14: "Master", 15: "Ace"}
SPELLINGS = {
    **dict.fromkeys(("saber", "sabers"), "sabres"),
    **dict.fromkeys(("staff", "staffs"), "staves"),
    # The tarot's names for the same suits.
    **dict.fromkeys(("pentacle", "pentacles", "disk", "disks", "disc", "discs"), "coins"),
    **dict.fromkeys(("cup", "cups", "chalice", "chalices"), "flasks"),
    **dict.fromkeys(("sword", "swords"), "sabres"),
    **dict.fromkeys(("wand", "wands", "rod", "rods", "baton", "batons"), "staves"),
    "evilone": "evil 1",  # the reader takes "one" as a number, in a card's name too
    **{title.lower(): str(rank) for rank, title in COURT.items()},
}


@cache
def classic_deck(star_value: int = -17) -> Deck:
    suited = [
        Card(f"{suit}:{rank}", f"the {COURT.get(rank, rank)} of {suit.title()}", rank, suit, 1)
        for suit in SUITS
        for rank in range(1, 16)
    ]
    suitless = [
        Card(code, name, value, None, 2)
        for code, name, value in (
            ("idiot", "the Idiot", 0),
            ("queen", "the Queen of Air and Darkness", -2),
            ("endurance", "Endurance", -8),
            ("balance", "Balance", -11),
            ("demise", "Demise", -13),
            ("moderation", "Moderation", -14),
            ("evil-one", "the Evil One", -15),
            ("star", "the Star", star_value),
        )
    ]
    return Deck(suited + suitless, SPELLINGS)


# For reading a card where the game's options are not known, so the Star may have either value.
ANY_STAR_DECK = Deck(classic_deck(-17).cards.values(), SPELLINGS, {"star": -10})
