"""The plays of a Spike turn, and which of them a table allows (SPK-4, HOU-5)."""

from typing import Final

from sabacc.events.narrator import Narrator
from sabacc.model.options import Options
from sabacc.model.state import DISCARD
from sabacc.model.types import CardCode
from sabacc.play.command import Play
from sabacc.rulesets.house.rounds.options import PEEKS
from sabacc.rulesets.house.rounds.plays import Discard, Prices

MOST_CARDS: Final = 5


class Gain(Play, frozen=True, tag="gain"):
    """Take the top card of the draw pile, after giving up the card `discard` if one is named."""

    SECRET = "hand"

    discard: CardCode | None = None

    def label(self, narrator: Narrator) -> str:
        if self.discard is None:
            return "Gain a card"
        return f"Discard {narrator.cards((self.discard,))} and gain a card"


class Swap(Play, frozen=True, tag="swap"):
    """Take the top discard, and discard `card` from the hand in its place."""

    SECRET = "hand"

    card: CardCode

    def label(self, narrator: Narrator) -> str:
        return f"Swap {narrator.cards((self.card,))} for {_top_discard(narrator)}"


class Take(Play, frozen=True, tag="take"):
    """Take the top discard, and give up nothing."""

    def label(self, narrator: Narrator) -> str:
        return f"Take {_top_discard(narrator)}"


class Peek(Play, frozen=True, tag="peek"):
    """Draw a card and look at it. A `keep` or a `discard` must follow."""

    def label(self, narrator: Narrator) -> str:
        return "Draw a card and look"


class Keep(Play, frozen=True, tag="keep"):
    """After a `peek`, keep every card."""

    def label(self, narrator: Narrator) -> str:
        return "Keep every card"


def prices_of(options: Options) -> Prices:
    if options["plays"] is not None:
        return options["plays"]  # type: ignore[no-any-return]
    gain = options["gain_cost"]
    return {"draw": gain, "trade": gain, "swap": options["swap_cost"], "junk": 0}


def peek_rule(prices: Prices) -> str | None:
    """Which of the three ways to draw and look the table has, if any."""
    return next((name for name in PEEKS if name in prices), None)


def listed_as(play: Play, prices: Prices) -> str:
    """The name under which the option `plays` allows and prices a play."""
    if isinstance(play, Gain):
        return "draw" if play.discard is None else "trade"
    return (peek_rule(prices) if isinstance(play, Peek) else None) or play.kind()


def card_given(play: Play) -> str | None:
    """The card that a play gives up, if it names one."""
    if isinstance(play, Gain):
        return play.discard
    return play.card if isinstance(play, Swap | Discard) else None


def uses_top_discard(options: Options) -> bool:
    """Whether a play can take the top discard. If none can, no card is turned up (HOU-7)."""
    prices = prices_of(options)
    return "swap" in prices or "take" in prices


def _top_discard(narrator: Narrator) -> str:
    return narrator.cards(narrator.state.live_hand.pile(DISCARD)[:1])
