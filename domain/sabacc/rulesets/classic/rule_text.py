"""The classic rules in words."""

RULES: dict[str, str] = {
    "CLS-1": (
        "The deck has 76 cards. Sixty are suited, worth 1 to 15 in each of `coins`, `flasks`, "
        "`sabres` and `staves`, and written like `coins:7`; the top four are the Commander (12), "
        "Mistress (13), Master (14) and Ace (15). The other sixteen are pairs with no suit: "
        "`idiot` (0), `queen` (-2, the Queen of Air and Darkness), `endurance` (-8), `balance` "
        "(-11), `demise` (-13), `moderation` (-14), `evil-one` (-15) and `star` (-17)."
    ),
    "CLS-2": "To total a hand, add up all of its cards, protected or not.",
    "CLS-3": (
        "Nothing beats the Idiot's Array (`idiots_array`): an Idiot with a 2 and a 3, in whatever "
        "suits, and no other card."
    ),
    "CLS-4": "Second comes a Pure Sabacc (`pure_sabacc`), a hand that totals 23 or -23.",
    "CLS-5": (
        "Every other hand (`total`) ranks by how close it comes to 23 or to -23, so -20 loses to "
        "21 and beats 19."
    ),
    "CLS-6": (
        "When two totals differ only in sign, 23 and -23 among them, `sign_tie` says which wins."
    ),
    "CLS-7": (
        "A hand bombs out (`bomb_out`) if its total lies beyond 23 or -23, or is 0 while "
        "`zero_bombs` is on. It outranks no hand, owes `bomb_fine`, and can win chips only by "
        "POT-2 or CLS-18. Totals matter only at the showdown, so a seat is free to pass the limit "
        "before then."
    ),
    "CLS-8": (
        "In `hyperspace` and `mobile`, a hand that nobody calls is shown down once `max_rounds` "
        "rounds are complete (ruling). A `mobile` round has two set moments for a shift, in place "
        "of a shift that can come at any time (ruling)."
    ),
    "CLS-9": (
        "A `celebration` hand opens with each seat's total being made public. The server does the "
        "announcing, so it is always true (ruling)."
    ),
    "CLS-10": (
        "The seat to the dealer's right opens each `hyperspace` betting round, except a first "
        "round with blinds, and turns pass leftward from there. The game's base stake is taken to "
        "be the hand ante (ruling)."
    ),
    "CLS-11": (
        "In a drawing phase the seats still in have one turn each, from the dealer's left. A seat "
        "can `draw` the top card while it holds fewer than `max_hand_size`, protected cards "
        "counted (ruling); `trade`, giving up an unprotected card and then taking the top one; or "
        "`stand`. Each card taken is placed last in the hand."
    ),
    "CLS-12": (
        "A `standard` or `mobile` drawing turn is over after a single `draw`, `trade` or `stand`. "
        "A `celebration` or `hyperspace` turn goes on until the seat stands, and allows either "
        "any number of draws or one trade."
    ),
    "CLS-13": (
        "With `protect` a seat puts a card in the interference field for the rest of the hand, "
        "where it can be neither shifted nor traded. The limits are one card a turn and "
        "`field_size` a hand. The card is public if `field_face_up` is on.\n"
        "- `standard` allows it on a drawing or betting turn, before the play that ends that "
        "turn.\n"
        "- `celebration` and `hyperspace` allow it at any moment of a drawing turn.\n"
        "- `mobile` allows it as a drawing turn's only play."
    ),
    "CLS-14": (
        "A shift step is a roll of the dice, made even when every seat is all in. "
        "`shift_trigger` says what brings a shift: an `even` number or a `six` on one die, or "
        "`doubles` on two. Each seat in turn, from the dealer's left, then discards unprotected "
        "cards and is dealt as many: `one` chosen by chance, or `all`, as `shift_cards` says."
    ),
    "CLS-15": (
        'A seat can end its drawing turn with `call_hand` ("Alderaan" or "Coming up") in any '
        "drawing phase but the first, unless it took a card in that turn. A hand is called only "
        "once, and never in `celebration`; no shift follows. `standard` goes straight to the "
        "showdown. `hyperspace` first finishes the drawing phase (ruling). `mobile` first gives "
        "each rival, from the caller's left, one turn to `trade` or `stand`."
    ),
    "CLS-16": (
        "All the hands still in are shown, and each pot is won by the best hand that plays for "
        "it. If two or more play for a pot and all have bombed out, its chips join the sabacc pot "
        "(ruling)."
    ),
    "CLS-17": (
        "Only the seats that are level for a pot take part in its `tie_break`, in turn from the "
        "dealer's left. In `sudden_demise` each is dealt an extra card and the hands are ranked "
        "again (CLS-3 to CLS-7), for as long as the best are level. `one_card` stops after one "
        "such card, and those who remain level share. With `dice` each rolls a die, and the "
        "highest rollers repeat until one is ahead."
    ),
    "CLS-18": (
        "When the extra cards make all the tied seats bomb out, each owes the bomb fine, and by "
        "`all_tied_bomb` the pot is either `split` among them or added to the `sabacc_pot`."
    ),
    "CLS-19": (
        "A seat that is tied for several pots uses the same extra cards or rolls, in the same "
        "order, for each. They play no part in a pot for which it is not tied. Tied seats share "
        "the pot when there are not enough cards for each to get one (ruling)."
    ),
    "CLS-20": (
        "`bomb_fine` is due from each seat whose hand, with all its extra cards, has bombed out. "
        "`call_fine` is due from a caller who gets no part of the main pot."
    ),
    "CLS-21": (
        "A winner of the main pot, alone or sharing, also wins the sabacc pot if its hand ends as "
        "an Idiot's Array or a Pure Sabacc. Extra cards count, for better or worse."
    ),
}
