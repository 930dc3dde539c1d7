"""Chips coming out of the pots, and fines."""

from typing import Literal

from sabacc.events.base import ChipsMoved, Event, credit
from sabacc.events.narrator import Narrator
from sabacc.model.state import State


def _pot_name(pot: int) -> str:
    return f"side pot {pot}" if pot else "the hand pot"


class PotWon(ChipsMoved, frozen=True, tag="pot_won"):
    """A seat takes a pot or its share of one. Pot 0 is the main pot."""

    SOURCE = "hand_pot"
    TARGET = "stack"

    pot: int
    rule: str

    def tell(self, narrator: Narrator) -> str:
        name, pot = narrator.name(self.seat), _pot_name(self.pot)
        return f"{name} takes {self.chips:,} from {pot} ({self.rule})."


class PotForfeited(Event, frozen=True, tag="pot_forfeited"):
    """Nobody wins a pot, so it goes to the sabacc pot."""

    pot: int
    chips: int
    rule: str

    def apply(self, state: State) -> State:
        return credit(credit(state, "hand_pot", 0, -self.chips), "sabacc_pot", 0, self.chips)

    def tell(self, narrator: Narrator) -> str:
        pot = _pot_name(self.pot)
        return f"Nobody wins {pot}: {self.chips:,} goes to the sabacc pot ({self.rule})."


class FinePaid(ChipsMoved, frozen=True, tag="fine_paid"):
    """A seat pays a fine to the sabacc pot."""

    SOURCE = "stack"
    TARGET = "sabacc_pot"

    cause: Literal["bomb_out", "lost_call"]
    rule: str

    def tell(self, narrator: Narrator) -> str:
        cause = "bombing out" if self.cause == "bomb_out" else "calling the hand and losing"
        return f"{narrator.name(self.seat)} is fined {self.chips:,} for {cause} ({self.rule})."


class SabaccPotWon(ChipsMoved, frozen=True, tag="sabacc_pot_won"):
    """A seat takes the sabacc pot or its share of it."""

    SOURCE = "sabacc_pot"
    TARGET = "stack"

    rule: str

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} takes {self.chips:,} from the sabacc pot ({self.rule})."


class SabaccPotSentOn(ChipsMoved, frozen=True, tag="sabacc_pot_sent_on"):
    """At the game's end, a share of the sabacc pot goes to a player who has left (TBL-11)."""

    SOURCE = "sabacc_pot"
    TARGET = "outside"

    def apply(self, state: State) -> State:
        departures = tuple(
            (seat, chips + self.chips if seat == self.seat else chips)
            for seat, chips in state.table.departures
        )
        return super().apply(state).with_table(departures=departures)

    def tell(self, narrator: Narrator) -> str:
        return f"The player who left seat {self.seat} gets {self.chips:,} of the sabacc pot."
