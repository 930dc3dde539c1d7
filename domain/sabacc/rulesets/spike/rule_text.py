"""The rules of Corellian Spike in words."""

RULES: dict[str, str] = {
    "SPK-1": (
        "The deck has 62 cards. Each of the suits `circle`, `square` and `triangle` has one card "
        "of every value from -10 to 10 but 0, and two `sylop` cards are worth 0. A card's suit "
        "has no effect."
    ),
    "SPK-2": (
        "The seats ante (TBL-5, TBL-6) and post no blinds. Each gets two cards face down, and the "
        "next card is turned up to start the discards."
    ),
    "SPK-3": (
        "A hand lasts three rounds and ends in a showdown. In a round every seat takes a turn, "
        "the seats bet if `betting` is on, and the dice are rolled. A seat that runs out of time "
        "on its turn stands."
    ),
    "SPK-4": (
        "A turn is one of these plays, so a hand has from two to five cards.\n"
        "- `gain` takes the top card of the draw pile. The seat may discard a card first, but not "
        "afterwards (ruling).\n"
        "- `swap` takes the top discard, and gives up another card for it.\n"
        "- `stand` changes nothing.\n"
        "- `junk` lays the whole hand on the discards in random order and leaves the deal, as a "
        "fold also does. A seat cannot junk while its stake is larger than that of every other "
        "seat still in (ruling)."
    ),
    "SPK-5": (
        "`gain_cost` and `swap_cost` are paid into the main pot. They are no part of a stake, so "
        "they never come back (BET-8) or cut a side pot (POT-2). A seat that cannot afford the "
        "cost pays what it has, which may be nothing (ruling)."
    ),
    "SPK-6": (
        "In place of TBL-8, the discards lie face up for all to read, and only the top one may be "
        "taken. When a card is needed from an empty draw pile, all the discards are shuffled into "
        "a new one, and its first card is turned up before the drawing goes on."
    ),
    "SPK-7": (
        "Every round, the last included, ends with a roll of two dice. Doubles bring a shift: all "
        "the seats still in discard their hands, each in turn is dealt as many cards as it lost, "
        "and one more card is turned up on the discards."
    ),
    "SPK-8": (
        "Each pot goes to the best hand that contests it (POT-2). If the hand that wins the main "
        "pot totals 0, it wins the sabacc pot too. If not, the sabacc pot stays for the next hand."
    ),
    "SPK-9": (
        "When only one seat is left in, it takes the hand pot there and then (POT-1). It shows no "
        "cards and does not win the sabacc pot (ruling)."
    ),
    "SPK-10": (
        "The best hand is a Pure Sabacc (`pure_sabacc`): the two sylops alone. SPK-10 to SPK-23 "
        "run from best to worst, and a hand takes the first that fits. All but SPK-23 total 0. A "
        "card's size is its value without the sign. Sylops make no pairs or runs, and only SPK-19 "
        "to SPK-21 allow cards beyond the pattern (ruling)."
    ),
    "SPK-11": "A Full Sabacc (`full_sabacc`) is two 10s, two -10s and a sylop.",
    "SPK-12": "A Fleet (`fleet`) is four cards of one size and a sylop. The size is its key.",
    "SPK-13": (
        "A Prime Sabacc (`prime_sabacc`) is a 10, a -10 and a sylop. It counts only where the "
        "option `prime_sabacc` is on."
    ),
    "SPK-14": "A Yee-Haa (`yee_haa`) is two cards of one size and a sylop. The size is its key.",
    "SPK-15": (
        "A Rhylet (`rhylet`) is three cards of one value and two of another. The size of the "
        "three is its key."
    ),
    "SPK-16": "A Squadron (`squadron`) is four cards of one size. The size is its key.",
    "SPK-17": "A Gee Whiz (`gee_whiz`) is 1, 2, 3, 4 and -10, or the same with every sign changed.",
    "SPK-18": (
        "A Straight Khyron (`straight_khyron`) is four cards whose sizes make a run. The lowest "
        "size is its key."
    ),
    "SPK-19": (
        "Banthas Wild (`banthas_wild`) has at least three cards of one size. That size is its key."
    ),
    "SPK-20": (
        "The Rule of Two (`rule_of_two`) has two pairs, a pair being two cards of one size. Its "
        "key is the smaller pair's size, and then the larger pair's (ruling)."
    ),
    "SPK-21": "One Pair (`one_pair`) has two cards of one size. That size is its key.",
    "SPK-22": "A Sabacc (`sabacc`) is any other hand that totals 0.",
    "SPK-23": "A Nulrhek (`nulrhek`) is a hand that misses 0. Its key is how far it misses by.",
    "SPK-24": (
        "Of two hands with the same name, the one with the lower key wins. If they are level, "
        "SPK-25 to SPK-29 are tried in order."
    ),
    "SPK-25": "A total above 0 beats a total below it.",
    "SPK-26": "The hand with more cards wins, and a sylop counts as a card.",
    "SPK-27": "The hand whose positive cards add up to more wins.",
    "SPK-28": "The hand with the highest positive card wins. A hand that has none counts 0.",
    "SPK-29": (
        "Seats that are still tied draw blind. Each, from the dealer's left, turns up a card from "
        "the draw pile and discards it, leaving its hand as it was. The card nearest 0 wins, and "
        "a positive card beats its negative. Seats that stay level draw again. A seat's first "
        "draw, its second and so on, is made once and serves every pot that it is tied for."
    ),
}
