"""The ways in which the classic rule sets differ, beside their options."""

from dataclasses import dataclass
from typing import Literal

StepName = Literal["betting", "drawing", "shift"]


@dataclass(frozen=True)
class Style:
    round: tuple[StepName, ...]
    rounds: int | None  # None: until the hand is called, or `max_rounds`
    opening_bet: bool = False
    announces_totals: bool = False  # CLS-9
    bets_from_the_right: bool = False  # CLS-10
    long_turns: bool = False  # CLS-12: a drawing turn lasts until the seat stands
    protects_while_betting: bool = False  # CLS-13
    protecting_ends_turn: bool = False  # CLS-13
    after_call: Literal["showdown", "finish_phase", "last_trade"] | None = None  # CLS-15
