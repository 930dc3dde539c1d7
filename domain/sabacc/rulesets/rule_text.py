"""The rules that all rule sets share, in words. "(ruling)" marks a gap that this project fills."""

RULES: dict[str, str] = {
    "TBL-1": (
        "Two to eight seats sit at a table, counted clockwise from 0. A seat's left is the next "
        "number up, and the last seat's left is seat 0. Turns begin at the dealer's left and "
        "travel leftward, passing over any seat that is not in the hand. The dealer plays too."
    ),
    "TBL-2": (
        "Of the seats dealt in, the one with the lowest number deals the first hand. After that "
        "the deal passes leftward, each time to the nearest seat that is dealt in."
    ),
    "TBL-3": (
        "Chips come in whole numbers and never appear or vanish. At every moment the stacks and "
        "pots add up to what was brought to the table, minus what has been carried away."
    ),
    "TBL-4": (
        "The table keeps a hand pot, which every hand empties, and a sabacc pot, which grows from "
        "hand to hand until somebody wins it."
    ),
    "TBL-5": (
        "To be dealt in, a seat must not be sitting out, and its stack must exceed the sabacc "
        "ante (or 0, without one). Where a game has neither antes nor betting, no chips are "
        "needed (ruling). Until two seats qualify there is no deal, and the table waits for more "
        "chips, more players or the end of the game."
    ),
    "TBL-6": (
        "Forced payments come in this order: sabacc ante, hand ante, blind. A seat too short for "
        "its hand ante or blind puts in the rest of its stack and is all in (ruling)."
    ),
    "TBL-7": (
        "The whole deck is shuffled anew for every hand. Each seat gets two cards, dealt singly "
        "round the table from the dealer's left."
    ),
    "TBL-8": (
        "Discarded cards and folded hands go face down on one pile. That pile is shuffled and "
        "becomes the draw pile whenever a card is wanted and the draw pile has none. If both "
        "piles are empty, drawing is not allowed (ruling)."
    ),
    "TBL-9": (
        "A seat that runs out of time has its turn played by the server, which checks when "
        "nothing is owed, folds when something is, stands on a drawing turn, and deals when a "
        "deal is due. The record names the clock as the one who played (ruling)."
    ),
    "TBL-10": (
        "A hand in play is not affected when a player joins, leaves, sits out or gets more chips: "
        "the change waits for the hand to end. Meanwhile the server plays a leaver's turns as in "
        "TBL-9, and the leaver is paid or fined like anyone else (ruling)."
    ),
    "TBL-11": (
        "Whatever is in the sabacc pot when the game ends is divided evenly among the players of "
        "the last hand who have not left. If they have all left, all of them share it (ruling)."
    ),
    "TBL-12": (
        "The host can void a hand that has not finished. Each seat gets back all that it paid "
        "during the hand, antes too. The hand's seed is spent, and its cards become visible just "
        "as they would had it been played out (ruling)."
    ),
    "BET-1": (
        "Where there are blinds, the first seat to the dealer's left posts the small one and the "
        "second posts the big one, which with two players is the dealer. "
        "`heads_up_dealer_small` reverses the two in a two-player hand (ruling)."
    ),
    "BET-2": (
        "A first round with blinds opens at the big blind's left, and a full big blind must be "
        "matched even when less was posted. Any other round opens with nothing to match, at the "
        "dealer's left unless the rule set says who bets first (ruling)."
    ),
    "BET-3": (
        "`fold` is allowed on every betting turn. A seat that owes nothing can `check`, and one "
        "that owes can `call`, going all in if it is short. The first amount to match in a round "
        "is set by a `bet`, and increased by a `raise`. Each gives `to`: all that the seat will "
        "then have put in during the round (ruling)."
    ),
    "BET-4": (
        "The smallest bet is `min_bet`. The smallest raise goes up by `min_bet` or by the round's "
        "biggest full bet or raise so far, whichever is more; the big blind counts as a bet. "
        "Going all in is never too small (ruling)."
    ),
    "BET-5": (
        "Once a seat has acted in a round, it cannot raise until the amount to match has risen "
        "by a full raise since then, whether at one go or through several short all-ins. A blind "
        "is not an action, so the big blind can still raise (ruling)."
    ),
    "BET-6": (
        "No seat may bet or raise unless a rival in the hand has the chips to go beyond the "
        "current amount to match (ruling)."
    ),
    "BET-7": (
        "A round is over once each seat in the hand that still has chips has acted and has "
        "matched. A seat is passed over when its rivals are all out of chips and none of them has "
        "bet more than it has in the round. An all-in seat misses only its betting turns (ruling)."
    ),
    "BET-8": (
        "When a betting round closes, even one in which nobody had a turn, a seat whose stake in "
        "the hand is above every other seat's takes back the excess (ruling)."
    ),
    "BET-9": (
        "Where the blinds follow the dealer, a player who sits out while the blinds pass owes a "
        "big blind (ruling).\n"
        "- The debt arises at a deal with blinds, if the player is sitting out and their seat "
        "comes before the second seat dealt in, counting from the dealer's left.\n"
        "- Nobody owes more than one, and the debt ends when the player is next dealt in.\n"
        "- Unless they are then the big blind, they pay that hand's big blind after the antes and "
        "blinds, but never their last chip.\n"
        "- The payment goes to the main pot, and is no part of their stake. Voiding the hand gives "
        "it back."
    ),
    "BET-10": "No seat may raise more than 100 times in one hand (ruling).",
    "POT-1": (
        "The last seat left after the others fold wins the hand pot without showing its cards. "
        "Nobody is fined, and the sabacc pot is untouched."
    ),
    "POT-2": (
        "For a showdown the hand pot is split into a main pot and side pots, with one cut at each "
        "different stake among the seats still in. The hand ante is part of a stake. A seat plays "
        "for the pots that its stake reaches, and a seat that is alone in a pot wins it with any "
        "cards."
    ),
    "POT-3": (
        "Seats that share a pot get equal parts. Chips left over are handed to them singly, "
        "beginning at the dealer's left."
    ),
    "POT-4": (
        "The main pot is paid first, then each side pot in order of rising stake. Fines come "
        "next, and the sabacc pot last."
    ),
    "POT-5": (
        "A fine is paid into the sabacc pot. One set as a percentage is worked out on the pot's "
        "size at the start of the showdown, the hand pot counting its side pots, and is rounded "
        "up. Of the fines that a seat incurs in a hand it pays only the biggest, and only as far "
        "as its stack goes."
    ),
}
