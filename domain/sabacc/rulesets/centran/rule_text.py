"""The rules of the Centran reconstruction in words."""

RULES: dict[str, str] = {
    "CEN-1": (
        "This rule set is a reconstruction: the lore describes a deck, but no game. It is played "
        "as `standard` is, from the antes to the fines, with a deck of 78 different cards."
    ),
    "CEN-2": (
        "The suits `coins`, `flasks`, `sabres` and `staves` each run from 2 to 15, and a card is "
        "worth its number. From 11 up they are the Legate, the Commander, the Mistress, the "
        "Master and the Ace. The Ace is high (ruling), and no card is a 1."
    ),
    "CEN-3": (
        "The 22 trumps have no suit. They are worth 0 down to -21, in tarot order (ruling): "
        "`idiot`, `chance`, `queen`, `empress`, `emperor`, `hierophant`, `lovers`, `chariot`, "
        "`endurance`, `hermit`, `wheel`, `balance`, `hazard`, `demise`, `moderation`, `evil-one`, "
        "`damaged-starship`, `star`, `satellite`, `sun`, `judgement` and `universe`."
    ),
    "CEN-4": (
        "A card is only its value: none is wild or has a power, the Legate included, and no suit "
        "outranks another (ruling). CEN-6 and CEN-7 are the only special hands."
    ),
    "CEN-5": (
        "Where `flexible_ace` is on, each Ace is worth 1 or 15. Every time that a hand is scored, "
        "its Aces take the values that rank it highest. If it bombs out whatever they are, they "
        "count 15. "
        "An Ace has one value at a time, for a named hand, the total and a tie alike."
    ),
    "CEN-6": (
        "The best hand is the Idiot's Array (`idiots_array`): the Idiot, a 2 and a 3 of any "
        "suits, and no other card. The trumps worth -2 and -3 will not do (ruling)."
    ),
    "CEN-7": (
        "Next is a Pure Sabacc (`pure_sabacc`), which totals 23 or -23. Winning with it, or with "
        "the Idiot's Array, wins the sabacc pot as well (CLS-21)."
    ),
    "CEN-8": "Among the other totals up to 22 either side of 0 (`total`), the further from 0 wins.",
    "CEN-9": (
        "A hand that totals 0, more than 23 or less than -23 is a bomb-out (`bomb_out`), and "
        "loses to any other (CLS-7)."
    ),
    "CEN-10": (
        "Of two totals equally far from 0, two Pure Sabaccs included, the one with the sign that "
        "`sign_tie` names wins."
    ),
    "CEN-11": "CLS-16 to CLS-19 settle equal totals, and a showdown at which every hand bombs out.",
}
