"""What the `details` of replies may hold, for openapi.yaml. Each rule set fills in only its own."""

from typing import Annotated, TypedDict

from sabacc.model.types import about
from sabacc.strategy.probability import Chance


class ViewDetails(TypedDict, total=False):
    """Public facts that only some rule sets have."""

    caller: Annotated[int | None, about("Classic: the seat that called the hand.")]
    peeking: Annotated[
        int | None, about("Spike with a `peek`: the seat that has drawn, and must keep or discard.")
    ]
    step_index: Annotated[
        int, about("If this phase is repeated: the step's place in `round` or `opening`, from 0.")
    ]
    target: Annotated[int | None, about("Coruscant Shift: the total to aim for.")]
    suit: Annotated[str | None, about("Coruscant Shift: the suit that breaks ties.")]
    tokens_in_force: Annotated[list[str], about("Kessel: the tokens that bind this hand.")]
    prime: Annotated[int | None, about("Kessel: the pair that Prime Sabacc has made the best.")]


class SeatDetails(TypedDict, total=False):
    """Facts about a seat that only some rule sets have."""

    announced: Annotated[int | None, about("Where totals are announced: the seat's latest.")]
    tokens: Annotated[list[str | None], about("Kessel: its tokens. A hidden one is null.")]
    played_tokens: Annotated[list[str], about("Kessel: those that it has played in this game.")]
    token_this_turn: Annotated[str | None, about("Kessel: the token that it has just played.")]
    standing: Annotated[bool, about("Kessel: it stood on its last turn.")]
    immune: Annotated[bool, about("Kessel: Immunity protects it.")]
    embargoed: Annotated[bool, about("Kessel: an Embargo makes it stand.")]
    imposters: Annotated[list[int | None], about("Kessel: the value taken by each Imposter.")]


class HandDetails(TypedDict, total=False):
    """Facts about a judged hand that only some rule sets have."""

    distance: Annotated[int, about("Coruscant Shift: how far its total is from the target.")]
    suit_cards: Annotated[int | None, about("Coruscant Shift: its cards of the target suit.")]
    difference: Annotated[int, about("Kessel: the difference between its two values.")]
    values: Annotated[list[int], about("Kessel: its Sand value, then its Blood value.")]


class DifferenceChance(Chance, frozen=True):
    """The chance of one difference between a Kessel hand's values."""

    difference: int


class ProspectDetails(TypedDict, total=False):
    """Chances that only some rule sets have."""

    differences: list[DifferenceChance]


DETAILS = (ViewDetails, SeatDetails, HandDetails, ProspectDetails)
