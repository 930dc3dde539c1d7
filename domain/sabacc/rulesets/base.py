"""A whole rule set: the rules proper, and the parts that serve everything but play."""

from typing import Any

from sabacc.play.command import Play
from sabacc.play.rules import Rules
from sabacc.play.settlement_rules import SettlementRules
from sabacc.play.wording import Wording
from sabacc.strategy.bot_turn import BotTurn
from sabacc.strategy.odds_calculator import NoOdds, OddsCalculator


class RuleSet(Rules):
    """Shared code knows a rule set only through this. Each part has its own type of terms."""

    summary: str
    wording: Wording
    settlement: SettlementRules[Any]
    odds: OddsCalculator[Any] = NoOdds()

    def bot_play(self, turn: BotTurn) -> Play:
        """One of `turn.legal`, or a legal bet of another size. By default, any legal play."""
        return turn.any_of(turn.legal)
