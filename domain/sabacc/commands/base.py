"""The base class of commands that need no turn, and the checks that they share."""

from typing import ClassVar

from sabacc.model.refusal import Refusal
from sabacc.model.table import Table
from sabacc.play.command import Command
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules


class TableCommand(Command, frozen=True):
    AFTER_THE_END: ClassVar[bool] = False  # whether it is still allowed once the game has ended

    @classmethod
    def ruled_out(cls, rules: Rules, table: Table) -> Refusal | None:
        """Why this game's rules forbid the command now, whoever sends it and whatever it names."""
        return None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        """Emits the command's events, or refuses."""
        raise NotImplementedError


def missing_seat(context: DecisionContext, seat: int, field: str = "seat") -> Refusal | None:
    last = len(context.state.table.seats) - 1
    if seat > last:
        return Refusal("invalid", f"This table has seats 0 to {last}.", field=field)
    return None


def unknown_player(table: Table, player: str) -> Refusal | None:
    number = player[1:10]
    if number.isdecimal() and player == f"p{int(number)}" and 0 < int(number) <= table.players:
        return None
    known = f"This game's players are p1 to p{table.players}."
    return Refusal("invalid", known if table.players else "Nobody has joined yet.", field="player")


def unfinished_hand(context: DecisionContext, hand: int) -> Refusal | None:
    if hand > context.state.table.hand:
        return Refusal("invalid", f"Hand {hand} has not been dealt.", field="hand")
    if hand > context.state.finished_hands:
        return Refusal("conflict", f"Hand {hand} is still in play. Wait until it ends.")
    return None
