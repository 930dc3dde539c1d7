"""How turns differ between the classic rule sets, in the ways that no option changes (HOU-8)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TurnStyle:
    bets_from_the_right: bool = False  # CLS-10
    long_turns: bool = False  # CLS-12: a drawing turn lasts until the seat stands
    protects_while_betting: bool = False  # CLS-13
    protecting_ends_turn: bool = False  # CLS-13
    rounds_expected: int = 1  # the bots plan for at least this many, though a call may come sooner
