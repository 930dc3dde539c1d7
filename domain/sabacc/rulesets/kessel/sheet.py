"""A Kessel table's rule sheet."""

from collections.abc import Iterator
from typing import Final

from sabacc.events.narrator import counted
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section, sentences
from sabacc.rulesets.house.stakes_sheet import chips
from sabacc.rulesets.kessel.tokens import TOKENS, Token, token_names

_STEPS: Final = (
    SheetItem(
        "Deal",
        "Each player gets one card of each deck, face down. One more of each is turned up to "
        "start that deck's discard pile.",
    ),
    SheetItem("Three turns", "Everyone plays in each. A turn in which all stand is the last."),
    SheetItem(
        "Showdown",
        "Everyone shows. For each imposter, its owner rolls two dice and picks one as its value. "
        "A single sylop then takes the value of the card beside it.",
    ),
)
_PLAYS: Final = (
    SheetItem("Stand", "Keep your cards as they are. It is free."),
    SheetItem(
        "Draw",
        "Invest 1 chip from your stock. Take the top card of either deck or either discard pile, "
        "and then discard one of your two cards of that deck, face up.",
    ),
)
_HANDS: Final = (
    SheetItem("Pure Sabacc", "Both sylops.", ("sand:sylop", "blood:sylop")),
    SheetItem("Sabacc", "Two cards of one value. The lower pair wins.", ("sand:2", "blood:2")),
    SheetItem(
        "Any other hand",
        "The smaller difference between the two cards wins, and then the smaller sum.",
        ("sand:3", "blood:5"),
    ),
)
_TOKENS: Final[dict[Token, str]] = {
    "free-draw": "Your draw in this turn is free.",
    "refund": "Take back up to 2 of your invested chips.",
    "extra-refund": "Take back up to 3 of your invested chips.",
    "embezzlement": "Move one invested chip from each rival to your own invested chips.",
    "general-tariff": "Each rival is taxed 1 chip.",
    "target-tariff": "A rival of your choice is taxed 2 chips.",
    "general-audit": "Each rival who stood on their latest turn is taxed 2 chips.",
    "target-audit": "Choose a rival who stood on their latest turn. They are taxed 3 chips.",
    "embargo": "The next player must stand, but may still play a token.",
    "exhaustion": "A rival of your choice discards both cards and is dealt two new ones.",
    "direct-transaction": "Exchange hands with a rival of your choice.",
    "immunity": "For the rest of the round, rivals' tokens cannot touch your chips, cards or turn.",
    "markdown": "A single sylop is worth 0, for everyone.",
    "major-fraud": "Every imposter is worth 6.",
    "cook-the-books": "The higher Sabacc wins, in place of the lower.",
    "prime-sabacc": "Roll two dice and pick one. A Sabacc of that value is the best Sabacc.",
}


def kessel_sheet(options: Options) -> Iterator[SheetSection]:
    tokens = options["tokens_per_player"]
    yield section(
        "aim",
        "The aim",
        "Hold two cards of the same value, or as close as you can. The losers of each round lose "
        "chips, and the last player with any wins.",
    )
    yield section(
        "cards",
        "The cards",
        "There are two decks of 22, sand and blood. Each has three of every value from 1 to 6, "
        "three imposters and a sylop. Your hand is always one card of each deck.",
    )
    stock = f"Two to four play. Each starts with a stock of {chips(options['starting_chips'])}."
    yield section("stakes", "Before the game", stock)
    seating = "Play starts at the dealer's left and goes to the left. So does the deal."
    yield section("play", "How a round goes", seating, items=_STEPS, ordered=True)
    first = "You may first play one shift token." if tokens else ""
    yield section("turn", "Your turn", sentences(first, "Make one of these plays."), items=_PLAYS)
    if tokens:
        gets = "picks" if options["token_choice"] == "pick" else "is dealt at random"
        yield section(
            "tokens",
            "Shift tokens",
            f"Before the game, each player {gets} {counted(tokens, 'token')}, and keeps this "
            "secret. Nobody has two alike. A token is used once, and lasts at most for that round.",
            items=[SheetItem(token_names((token,)), _TOKENS[token]) for token in TOKENS],
        )
    yield section("hands", "The hands, best first", items=_HANDS, ordered=True)
    yield section("ties", "Ties", "Tied players all win.")
    yield section(
        "payout",
        "Who wins",
        "The best hand takes back its own invested chips. Everyone else loses theirs, and is also "
        "taxed: 1 chip with a Sabacc, and otherwise the difference between their two cards. Taxes "
        "come from your stock, and lost chips leave the game.",
    )
    yield section(
        "end",
        "The end of the game",
        "A player whose stock is empty after a round is out. The last one in wins, and if nobody "
        "is left, the winners of the last round do.",
    )
