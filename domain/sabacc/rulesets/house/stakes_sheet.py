"""What a rule sheet says of antes, betting, pots and the end of the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from sabacc.events.narrator import counted
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section, sentences
from sabacc.model.types import replace
from sabacc.play.all_in import must_pay_in_full, smallest_stack
from sabacc.play.antes import antes_once
from sabacc.play.bet_limits import MOST_RAISES

SEATING: Final = (
    "Two to eight play. Turns start at the dealer's left and go to the left, and the dealer plays "
    "too."
)
_MISSED_BLIND: Final = SheetItem(
    "Missed blind",
    "If the blinds pass you while you sit out, pay a big blind into the hand pot when you come "
    "back, unless you are then the big blind. It is not a bet, and never takes your last chip.",
)
_SHORT_BLIND: Final = SheetItem(
    "Short blind", "For the first round's limit, count both blinds in full, whatever was posted."
)
_PLACES: Final = (
    "then by the chips that they had left, and last by those that they began the hand with."
)
_PLACES_IN_VERSION_1: Final = "and then by the chips with which they began their last hand."
_ENDINGS: Final = {
    "host": "The game goes on, hand after hand, until the host ends it.",
    "sabacc_pot_won": "The game ends when somebody wins chips from the sabacc pot.",
    "all_have_dealt": "The game ends when all the first hand's players have dealt or dropped out.",
    "one_left": (
        "This is a knock-out. After the first deal nobody joins or adds chips, and a player who "
        "sits out is still dealt in. A player who leaves, or has too few chips to be dealt in, is "
        "out for good. The last one in wins. The others are placed by how long they lasted, "
        + _PLACES
    ),
}


def in_version_1(part: SheetSection) -> SheetSection:
    """The section as it reads for a game that still plays by the first version of the rules."""
    paragraphs = tuple(text.replace(_PLACES, _PLACES_IN_VERSION_1) for text in part.paragraphs)
    items = tuple(item for item in part.items if item not in (_MISSED_BLIND, _SHORT_BLIND))
    return replace(part, paragraphs=paragraphs, items=items)


def chips(count: int) -> str:
    return counted(count, "chip")


def amount(value: int | dict[str, Any]) -> str:
    """Chips, or a share of a pot."""
    if isinstance(value, int):
        return chips(value)
    share = "an amount equal to" if value["percent"] == 100 else f"{value['percent']}% of"
    return f"{share} the {_pot(value['of'])}"


def fold_fee(options: Options) -> str:
    fee = options["fold_fee"]
    if not fee or not fee["chips"]:
        return ""
    return f"It costs {chips(fee['chips'])}, paid into the {_pot(fee['to'])}."


def _pot(name: str) -> str:
    return name.replace("_", " ")


@dataclass(frozen=True)
class Stakes:
    """A table's options, and which of the uses of chips they bring into play."""

    options: Options
    chips_needed: int  # by TBL-5
    betting: bool
    hand_pot: bool  # whether that pot can ever hold a chip
    sabacc_pot: bool

    def antes(self) -> SheetSection:
        options = self.options
        least = smallest_stack(options, self.chips_needed)
        may_be_short = options["all_in"] in ("always", "antes_too")
        forced = ["the hand ante"] * (options["hand_ante"] > 1)
        forced += ["a blind"] * bool(options.get("big_blind"))
        return section(
            "stakes",
            "Before the deal",
            sentences(
                "Each hand is played for the hand pot." if self.hand_pot else "",
                "The sabacc pot is kept apart, and grows until it is won." * self.sabacc_pot,
                f"You need at least {chips(least)} to be dealt in." if least else "",
                f"If you have too few for {' or '.join(forced)}, put in what you have."
                if may_be_short and forced
                else "",
            ),
            items=self._forced_bets(),
        )

    def _forced_bets(self) -> Iterator[SheetItem]:
        options = self.options
        if ante := options.get("sabacc_ante"):
            text = sentences(
                f"Each player pays {chips(ante)} into the sabacc pot.",
                "This is due only in a hand that begins with that pot empty, and in other hands "
                "you need no chips for it. If you miss such a hand, pay when you are next dealt in."
                if antes_once(options)
                else "",
                "With no more chips than that, you skip it and cannot win that pot in this hand."
                if options["all_in"] == "antes_too"
                else "",
            )
            yield SheetItem("Sabacc ante", text)
        if ante := options["hand_ante"]:
            yield SheetItem("Hand ante", f"Each player pays {chips(ante)} into the hand pot.")
        if big := options.get("big_blind"):
            text = sentences(
                f"The player on the dealer's left bets {chips(options['small_blind'])}, the small "
                f"blind, and the next bets {chips(big)}, the big blind. With two players, the "
                f"dealer posts the {'small' if options['heads_up_dealer_small'] else 'big'} one.",
                "The big blind moves one player to the left every hand, and the deal follows it. "
                "If you miss a hand, you wait for the big blind to reach you."
                if options["blind_rotation"] == "in_turn"
                else "",
            )
            yield SheetItem("Blinds", text)
            if options["blind_rotation"] == "dealer":
                yield _MISSED_BLIND

    def bets(self, opener: str = "the dealer's left") -> SheetSection:
        if not self.betting:
            return section("betting", "Betting")
        blinds = (
            "The first one starts instead at the big blind's left, with the big blind to match."
        )
        return section(
            "betting",
            "Betting",
            sentences(
                f"A round of betting starts at {opener}.",
                blinds if self.options.get("big_blind") else "",
                "It goes round until everyone still in has had a turn and matched the highest bet. "
                "Chips that nobody matches go back to their owner.",
            ),
            items=self._betting_plays(),
        )

    def _betting_plays(self) -> Iterator[SheetItem]:
        options = self.options
        least, raises, cap = options["min_bet"], options["max_raises"], options["max_bet"]
        yield SheetItem("Check", "Stay in and bet nothing, if you have no bet to match.")
        yield SheetItem("Bet", f"Put in at least {chips(least)}, if nobody has bet yet.")
        yield SheetItem("Call", sentences("Match the bet.", "Nobody may raise." * (raises == 0)))
        if raises != 0:
            text = sentences(
                f"Match the bet and add at least {chips(least)}, and no less than the largest bet "
                "or raise of this round.",
                f"A round of betting has at most {counted(raises, 'raise')}." if raises else "",
                f"You may raise at most {MOST_RAISES} times in a hand.",
            )
            yield SheetItem("Raise", text)
        yield SheetItem("Fold", sentences("Give up your cards and your bets.", fold_fee(options)))
        if cap is not None:
            of_hand_pot = isinstance(cap, dict) and cap["of"] == "hand_pot"
            text = sentences(
                f"A bet, or what a raise adds, is at most {amount(cap)}.",
                "Count the pot as if you had already called." * of_hand_pot,
                "The smallest bet or raise is always allowed, and no all-in may pass the limit.",
            )
            yield SheetItem("Limit", text)
            if of_hand_pot and options.get("big_blind"):
                yield _SHORT_BLIND
        if (step := options["bet_step"]) > 1:
            yield SheetItem("Step", f"Unless you are all in, bet in multiples of {step:,}.")
        if must_pay_in_full(options):
            text = "If you cannot match a bet, you must fold. Bet no more than a rival can match."
            yield SheetItem("Short of chips", text)
        else:
            text = (
                "If you are short, you may put in all that you have. You then bet no more but "
                "still play your cards, and can win from each rival only as much as you put in."
            )
            yield SheetItem("All in", text)

    def payout(self, sabacc_pot_winner: str = "", *, can_leave: bool = False) -> SheetSection:
        """`can_leave` says whether a drawing turn offers a way out of the hand."""
        prize = "the hand pot" if self.hand_pot else "the hand"
        alone = f"If all the others leave the hand, the last player wins {prize} without showing"
        return section(
            "payout",
            "Who wins",
            sentences(
                f"At the showdown everyone still in shows their cards, and the best wins {prize}.",
                f"{alone}{', but not the sabacc pot' * self.sabacc_pot}."
                if self.betting or can_leave
                else "",
            ),
            sabacc_pot_winner if self.sabacc_pot else "",
        )

    def ending(self) -> SheetSection:
        ends = self.options["game_ends"]
        if ends == "one_left":
            after = "The winner also takes what is in the sabacc pot." * self.sabacc_pot
        else:
            after = sentences(
                "The players of the last hand share what is left in the sabacc pot."
                * self.sabacc_pot,
                "Places go by chips won and lost." * (self.hand_pot or self.sabacc_pot),
            )
        passing = "After each hand the deal passes to the left."
        return section("end", "The end of the game", sentences(passing, _ENDINGS[ends], after))
