"""The house rules on chips and on the whole game: HOU-19 to HOU-30."""

RULES: dict[str, str] = {
    "HOU-19": (
        "`max_bet` limits a bet, and what a raise adds to the amount to match. It is a number of "
        'chips, or a share of a pot such as `{"percent": 50, "of": "sabacc_pot"}`, rounded down.\n'
        "- The hand pot is measured as if the seat had already called, so 100% of it is pot limit. "
        "In the betting round that the blinds open, both blinds count in full, even if a seat was "
        "short.\n"
        "- A `max_bet` equal to `min_bet` is fixed limit.\n"
        "- The smallest bet or raise of BET-4 is always allowed. An all-in beyond the limit is not."
    ),
    "HOU-20": (
        "Once a betting round has had `max_raises` raises, nobody may raise again in it. An all-in "
        "for less than a full raise is counted. The blinds and the opening bet are not."
    ),
    "HOU-21": (
        "Every bet or raise goes to a multiple of `bet_step`, except an all-in. The smallest total "
        "is rounded up and the largest down; if they cross, the smallest is the one allowed. "
        "`min_bet` and both blinds have to be multiples too."
    ),
    "HOU-22": (
        "`all_in` says what a seat with a short stack may do.\n"
        "- With `always`, TBL-5 and TBL-6 apply as they are.\n"
        "- With `antes_too`, one chip is enough to be dealt in. A seat that has no more than the "
        "sabacc ante does not pay it, and cannot win the sabacc pot in that hand.\n"
        "- With `bets_only`, a seat also needs the whole of both antes and a big blind to be dealt "
        "in.\n"
        "- With `never`, a seat needs as much as with `bets_only`, and may make no play that it "
        "cannot pay for in full. A seat that cannot match a bet is given a turn and has to fold, "
        "even if it has no chips. A bet or raise must be a full one, and at least one rival must "
        "be able to match it."
    ),
    "HOU-23": (
        'With a `fold_fee` such as `{"chips": 1, "to": "hand_pot"}`, a seat that folds or '
        "junks pays that much to that pot, or its whole stack if that is less. It pays straight "
        "away, before BET-8 gives anything back. The fee counts neither as a stake nor as a fine, "
        "and a voided hand refunds it."
    ),
    "HOU-24": (
        "With `sabacc_ante_when` set to `pot_empty`, everyone pays the sabacc ante when a hand "
        "begins with nothing in the sabacc pot. In other hands it is due only from a player who "
        "missed the latest such hand, or was too short to pay in it, and only once. For anyone "
        "else TBL-5 takes the ante as 0."
    ),
    "HOU-25": (
        "With `blind_rotation` set to `in_turn`, the big blind can be neither avoided nor charged "
        "twice in a row. Without a big blind the option does nothing.\n"
        "- After every hand, voided or not, the big blind moves left to the next seat that can be "
        "dealt in.\n"
        "- Of the seats in the hand, the first on its right posts the small blind, and the second "
        "deals. Two players follow BET-1.\n"
        "- A player who was not in the last hand stays out until the big blind reaches them, "
        "unless the hand would then lack a second seat."
    ),
    "HOU-26": (
        "`game_ends` says when the game is over, and cannot change after the first deal. The "
        "view's `winners` are those in first place.\n"
        "- With `sabacc_pot_won`, the game ends when at least one chip of that pot is won.\n"
        "- With `all_have_dealt`, it ends when each player of the first hand has dealt a hand that "
        "was not voided, or no longer qualifies under TBL-5.\n"
        "- With `one_left`, the game is a knock-out, which needs antes or betting. From its first "
        "deal no players or chips are added, and the server plays the hands of anyone who sits "
        "out.\n"
        "- In a knock-out, a player who leaves, or has too few chips for the next hand's options, "
        "is out and takes the worst place that is left. The last one in gets the sabacc pot. If "
        "the game ends with several still in, END-2 applies.\n"
        "- Those who go out together rank by the chips that they have left, and then by the stacks "
        "with which they began the hand. Version 1 of the rules uses only those stacks. Equals "
        "share a place.\n"
        "- Kessel has no `game_ends`, but its places also go by the order of going out.\n"
        "- Any other game ranks its players by net chips. That includes what rulings left owed, "
        "and leaves out the hand in play."
    ),
    "HOU-27": (
        "The host's `change_options` is recorded at once, and applies from the next deal. Each "
        "change builds on those before it. An option that has the value which its default would "
        "take from another, like a small blind of half the big one, moves with that other option "
        "unless the change names it too. Kessel's options can change only before its first deal."
    ),
    "HOU-28": (
        "`levels` is a list of such changes, each with the hand from which it applies, in rising "
        "order. Every level is checked when the game is created, and a change by the host is "
        "refused if it would spoil one. When both fall on one deal, the host's goes on top. The "
        "view's `next_level` is the one to come. Kessel has no levels."
    ),
    "HOU-29": (
        "A game can be created with chips in the `sabacc_pot`, and with a first `dealer`. If that "
        "seat is not dealt in, the next one on its left that is deals instead. A game that ends "
        "before its first deal divides the pot among the players at the table, if there are any."
    ),
    "HOU-30": (
        "With `wait_for_invited`, the first deal has no clock, and no bot makes it, for as long as "
        "any seat is open.\n"
        "- In Kessel, the picks of tokens have no clock either, and bots put theirs off.\n"
        "- The host can still deal, and so can a person whose deal it is. A Kessel bot then gets "
        "its tokens at random (ruling).\n"
        "- It is the default for a game that is created as Kessel or as a knock-out, since nobody "
        "can join those once play has begun. A change of options that makes a game a knock-out "
        "turns it on."
    ),
}
