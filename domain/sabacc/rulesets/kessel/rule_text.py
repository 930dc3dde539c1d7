"""The rules of Kessel Sabacc, in words."""

RULES: dict[str, str] = {
    "KES-1": "There are two decks of 22 cards, sand and blood. Each has the values 1 to 6 three "
    "times over, three imposters and one sylop (ruling: some sources have two imposters and two "
    "sylops).",
    "KES-2": "Two to four play, with no antes or bets. Everyone begins with `starting_chips` in "
    "stock, which all can count, and with `tokens_per_player` shift tokens, no two alike. Tokens "
    "are picked in seat order before the first deal, or dealt at random, and stay secret until "
    "they are played (ruling). Different players may hold the same token. The host can never add "
    "chips, and from the first deal on nobody joins or sits out (ruling).",
    "KES-3": "For each round both decks are shuffled whole. Every player gets one card of each, "
    "face down, and the next card of each deck starts its face-up discard pile. The deal passes "
    "to the left after every round.",
    "KES-4": "A round lasts three turns. In a turn each player may first play one token, and then "
    "either stands, which is free, or draws. A turn in which everyone stands is the last.",
    "KES-5": "A draw costs one chip, which goes from your stock to your invested chips, so you "
    "cannot draw on an empty stock. Take the top card of either draw pile or either discard "
    "pile. You then have two cards of one deck: discard one of them, face up.",
    "KES-6": "After the last turn all hands are shown. Imposters are then valued one at a time, "
    "in turn order and sand before blood: two dice are rolled, and the owner picks one. After "
    "that, a single sylop takes the value of the card beside it.",
    "KES-7": "The best hand is Pure Sabacc: both sylops.",
    "KES-8": "Next comes a Sabacc: two cards of one value. Of two Sabaccs the lower wins. One "
    "made with a sylop is no better than any other (ruling: some sources put it first).",
    "KES-9": "Among the other hands, the smaller difference between the two cards wins, and then "
    "the smaller sum (ruling: some sources ignore the sum).",
    "KES-10": "If several players have the best hand, they all win.",
    "KES-11": "A winner takes their invested chips back into stock. A loser loses theirs, and "
    "pays a tax as well: 1 with a Sabacc, and otherwise the hand's difference. Every tax is paid "
    "from stock, as far as the stock goes. Whatever is lost or taxed leaves the game.",
    "KES-12": "A player whose stock is empty when the round has been settled is out; an empty "
    "stock before then is not. The last player in wins the game. If nobody is in, the winners of "
    "the last round share the game. A player who leaves is out once the round is settled, and "
    "loses their stock. If the host ends the game before it is decided, it has no winner "
    "(rulings).",
    "KES-13": (
        "A token is played once in a game. It acts at once, and no effect outlasts the round.\n"
        "- A target is an opponent who has no immunity. A token that needs a target cannot be "
        "played without one. Any other token can be played even if it will do nothing (ruling).\n"
        "- A player is standing if their latest turn of this round was a stand (ruling: one source "
        "also taxes those who stand later).\n"
        "- Voiding a round gives back its tokens with its chips (ruling)."
    ),
    "KES-14": "Free Draw (`free-draw`): if you draw in this turn, it takes no chip, and you need "
    "none in stock.",
    "KES-15": "Refund (`refund`): up to 2 of your invested chips go back to your stock.",
    "KES-16": "Extra Refund (`extra-refund`): up to 3 of your invested chips go back to your "
    "stock.",
    "KES-17": "Embezzlement (`embezzlement`): every opponent with invested chips loses one, which "
    "joins your invested chips (ruling: some sources take it from stock).",
    "KES-18": "General Tariff (`general-tariff`): every opponent pays a tax of 1.",
    "KES-19": "Target Tariff (`target-tariff`): the target pays a tax of 2.",
    "KES-20": "General Audit (`general-audit`): every opponent who is standing pays a tax of 2.",
    "KES-21": "Target Audit (`target-audit`): the target, who must be standing, pays a tax of 3.",
    "KES-22": "Embargo (`embargo`): its target is whoever acts next in this round. They may play "
    "a token, but must then stand.",
    "KES-23": "Exhaustion (`exhaustion`): the target discards both cards, face up, and gets the "
    "top card of each draw pile at no cost.",
    "KES-24": "Direct Transaction (`direct-transaction`): you and the target exchange hands, "
    "which nobody else sees.",
    "KES-25": "Immunity (`immunity`): any token of KES-17 to KES-24 that an opponent plays later "
    "in the round passes you by. It undoes nothing, so an Embargo already played on you still "
    "holds. The tokens of KES-26 to KES-29 apply to you as to everyone (ruling).",
    "KES-26": "Markdown (`markdown`): a single sylop counts as 0. Two are still Pure Sabacc.",
    "KES-27": "Major Fraud (`major-fraud`): every imposter counts as 6, and no dice are rolled "
    "for it.",
    "KES-28": "Cook the Books (`cook-the-books`): of two Sabaccs the higher wins. All other "
    "ranks stay, and playing it again does not undo it (ruling: some sources reverse more).",
    "KES-29": "Prime Sabacc (`prime-sabacc`): roll two dice and pick one. A Sabacc of that value, "
    "in anyone's hand, loses only to Pure Sabacc, with or without KES-28. If it is played again, "
    "the new value replaces the old (ruling).",
    "KES-30": "For a player whose time runs out, the server picks tokens at random, stands, "
    "discards the card just drawn, or picks the lower die (ruling).",
}
