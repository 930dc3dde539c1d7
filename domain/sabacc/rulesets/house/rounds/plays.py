"""The plays that both families have, and what any play costs (HOU-6)."""

from collections.abc import Mapping
from typing import Final, Literal

from sabacc.events.base import ChipsMoved
from sabacc.events.narrator import Narrator
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.model.types import CardCode
from sabacc.play.all_in import unaffordable
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext

FEWEST_CARDS: Final = 2

# The allowed plays, by their names in the option `plays`.
Prices = Mapping[str, int | list[int]]
PaidFor = Literal["gain", "swap", "take", "peek", "draw", "trade", "discard"]


class Discard(Play, frozen=True, tag="discard"):
    """Give up a card and take none, where `plays` allows it. Or give one up after a `peek`."""

    SECRET = "hand"

    card: CardCode

    def label(self, narrator: Narrator) -> str:
        return f"Discard {narrator.cards((self.card,))}"


class Junk(Play, frozen=True, tag="junk"):
    """Discard the whole hand and leave the deal: face up in Spike, and otherwise as a fold."""


class CardCostPaid(ChipsMoved, frozen=True, tag="card_cost_paid"):
    """A seat pays the main pot for a play. This is no part of its stake."""

    SOURCE = "stack"
    TARGET = "hand_pot"

    cause: PaidFor

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} pays {self.chips:,} to {self.cause}."


def price_in_round(prices: Prices, name: str, round: int) -> int:
    """What a play costs in a round. The last price of a list holds for all later rounds."""
    price = prices.get(name, 0)
    return price if isinstance(price, int) else price[min(round, len(price)) - 1]


def price_refusal(state: State, seat: int, prices: Prices, name: str) -> Refusal | None:
    """Refuses a play that the table does not have, or that the seat must pay for and cannot."""
    if name not in prices:
        allowed = ", ".join(sorted({*prices, "stand"}))
        return illegal("HOU-5", f"This table has no {name!r}. Its plays are: {allowed}")
    if not prices[name]:
        return None
    return unaffordable(state, seat, price_in_round(prices, name, state.live_hand.round))


def payable(state: State, seat: int, prices: Prices, name: str) -> int:
    """A play's price, or all that a shorter stack has (SPK-5)."""
    return min(price_in_round(prices, name, state.live_hand.round), state.stack(seat))


def pay(context: DecisionContext, seat: int, prices: Prices, name: str, cause: PaidFor) -> None:
    if chips := payable(context.state, seat, prices, name):
        context.emit(CardCostPaid(seat, chips, cause))


def junk_refusal(state: State, seat: int, rule: str) -> Refusal | None:
    """A seat may not leave behind a stake that nobody still in could win (SPK-4)."""
    hand = state.live_hand
    if all(
        hand.seats[other].stake < hand.seats[seat].stake for other in hand.live if other != seat
    ):
        return illegal(rule, "Nobody still in has staked as much as you, so you cannot junk")
    return None


def too_few_to_discard(state: State, seat: int) -> Refusal | None:
    in_hand = state.live_hand.seats[seat]
    if len(in_hand.cards) + len(in_hand.field) <= FEWEST_CARDS:
        return illegal(
            "HOU-6", f"A hand keeps at least {FEWEST_CARDS} cards, so you cannot discard"
        )
    return None
