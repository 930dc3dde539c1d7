"""A Coruscant Shift table's rule sheet."""

from collections.abc import Iterator
from typing import Final

from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section
from sabacc.rulesets.house.stakes_sheet import SEATING, Stakes
from sabacc.rulesets.spike.sheet import CARDS

_BET: Final = SheetItem("Bet", "There is a round of betting.")
_STEPS: Final = (
    SheetItem("Deal", "Each player gets five cards face down."),
    SheetItem(
        "Roll",
        "The gold die sets the target: 0, 0, 5, -5, 10 or -10. The silver die sets the suit.",
    ),
    SheetItem("Select", "In turn, lay one to five cards face down. They stay in your selection."),
    _BET,
    SheetItem("Shift", "Discard the cards that you did not select, and get as many new ones."),
    _BET,
    SheetItem("Improve", "In turn, add any of your new cards to your selection, or none."),
    SheetItem("Showdown", "The selections are compared. No other card counts."),
)
_PURE_SABACC: Final = SheetItem(
    "Pure Sabacc", "The two sylops alone, whatever the target.", ("sylop", "sylop")
)
_ORDER: Final = (
    SheetItem("Nearest", "The total nearer the target, over or under.", ("square:7", "circle:-2")),
    SheetItem("Suit", "More cards of the target suit.", ("circle:1", "circle:4", "sylop")),
    SheetItem("Total", "The higher total, so 6 beats 4.", ("circle:2", "triangle:4")),
    SheetItem("High card", "The highest positive card.", ("circle:10", "square:-5")),
)
_FINAL_TIES: Final = {
    "draw": "Tied players each turn up a card from the draw pile, again if need be. The highest "
    "value wins.",
    "split": "Tied players share the win.",
}


def coruscant_sheet(options: Options, chips_needed: int) -> Iterator[SheetSection]:
    betting = options["betting"]
    stakes = Stakes(options, chips_needed, betting, bool(chips_needed), sabacc_pot=False)
    yield section(
        "aim",
        "The aim",
        "Dice set a target and a suit for each hand. Select cards that add up to the target, with "
        "as many of that suit as you can.",
    )
    yield section("cards", "The cards", f"{CARDS} A sylop is of every suit.")
    yield stakes.antes()
    steps = [step for step in _STEPS if betting or step is not _BET]
    yield section("play", "How a hand goes", SEATING, items=steps, ordered=True)
    yield stakes.bets()
    yield section(
        "hands",
        "The best selection",
        "The first of these that tells two selections apart decides. The examples are for a "
        "target of 5 in circles.",
        items=[_PURE_SABACC] * options["pure_sabacc"] + [*_ORDER],
        ordered=True,
    )
    yield section("ties", "Ties", _FINAL_TIES[options["final_tie"]])
    yield stakes.payout()
    yield stakes.ending()
