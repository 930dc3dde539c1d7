"""Where every chip of a tournament is (TRN-5)."""

from collections import Counter
from typing import Annotated

from sabacc.model.types import Value, about
from sabacc.tournament.state import Tournament


class ChipAccount(Value, frozen=True):
    """`entered` and `handed_out` add up to all the rest."""

    entered: Annotated[int, about("One starting stack for each entry.")]
    handed_out: Annotated[int, about("The new stacks of rounds that reset the chips.")]
    in_play: int
    cut: Annotated[int, about("Held by those who missed a cut.")]
    withdrew: Annotated[int, about("Held by those who withdrew.")]
    knocked_out: Annotated[int, about("Held by those who had too few for the next hand.")]
    handed_in: Annotated[int, about("The stacks that a reset replaced.")]
    spent: Annotated[int, about("Taken off the tables by the rules, as in Kessel.")]


def chip_account(state: Tournament) -> ChipAccount:
    """The chips at a table count as in play until it has ended."""
    held = Counter[str | None]()
    for entrant in state.entrants:
        table = state.table_of(entrant)
        held[None if table and not table.result else entrant.out] += entrant.stack
    return ChipAccount(
        entered=state.terms.stack * len(state.entrants),
        handed_out=state.chips_handed_out,
        in_play=held[None],
        cut=held["cut"],
        withdrew=held["withdrew"],
        knocked_out=held["knocked_out"],
        handed_in=state.chips_handed_in,
        spent=state.chips_spent,
    )
