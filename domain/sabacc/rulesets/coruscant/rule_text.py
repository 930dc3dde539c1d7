"""The rules of Coruscant Shift in words."""

RULES: dict[str, str] = {
    "COR-1": (
        "The deck has 62 cards. Each of the suits `circle`, `square` and `triangle` has one card "
        "of every value from -10 to 10 but 0. The two `sylop` cards are worth 0, and count as "
        "cards of every suit."
    ),
    "COR-2": (
        "The seats pay the hand ante (TBL-6), and each gets five cards face down. The game has "
        "neither blinds nor a sabacc pot."
    ),
    "COR-3": (
        "After the deal, two dice are rolled for all to see, and they stand for the hand. The "
        "gold die sets the target: its faces are 0, 0, 5, -5, 10 and -10. The silver die sets the "
        "target suit: its faces are `circle`, `circle`, `square`, `square`, `triangle` and "
        "`triangle`."
    ),
    "COR-4": (
        "From the dealer's left, each seat plays `select` to lay some of its cards face down as "
        "its selection: at least one (ruling), and up to all five. Everyone sees how many. A card "
        "never leaves a selection. A seat that runs out of time selects the first card that it "
        "was dealt."
    ),
    "COR-5": "If `betting` is on, a full betting round follows the selections (ruling).",
    "COR-6": (
        "Then comes the shift. Every seat still in discards the cards that it did not select, and "
        "each in turn is dealt as many new ones. Discards and folded hands lie face down, and "
        "nobody may take them, but they are shuffled into a new draw pile if it runs out. So a "
        "seat can get its own card back."
    ),
    "COR-7": "If `betting` is on, the seats bet again before any of them improves (ruling).",
    "COR-8": (
        "From the dealer's left, each seat still in, all-in seats too, plays `improve` to add "
        "some, all or none of its new cards to its selection. It discards the others. A seat with "
        "no new cards has no turn, and one that runs out of time adds none."
    ),
    "COR-9": (
        "At the showdown the seats show their selections, and nothing else counts. A selection's "
        "total is the sum of its cards, and may pass the target without penalty. Each pot goes to "
        "the best selection that contests it, by the first of COR-10 to COR-15 that tells them "
        "apart. A seat left in alone wins without showing (POT-1)."
    ),
    "COR-10": (
        "Where the house rule `pure_sabacc` is on, a selection of just the two sylops "
        "(`pure_sabacc`) beats all others, for any target."
    ),
    "COR-11": "The selection whose total is nearer the target wins.",
    "COR-12": "The selection with more cards of the target suit wins. Sylops count.",
    "COR-13": "The higher total wins, so -4 beats -6 (ruling).",
    "COR-14": (
        "The selection with the highest positive card wins. One that has none counts 0 (ruling)."
    ),
    "COR-15": (
        "`final_tie` settles what is still level (ruling). With `split` the tied seats share the "
        "pot (POT-3). With `draw` each, from the dealer's left, turns up a card from the draw "
        "pile and discards it. The highest value wins, sign included, and seats that stay level "
        "draw again. A seat's first draw, its second and so on, is made once and serves every pot "
        "that it is tied for."
    ),
}
