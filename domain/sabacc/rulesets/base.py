"""A whole rule set: the rules proper, and the parts that serve everything but play."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section
from sabacc.play.command import Play
from sabacc.play.rules import Rules
from sabacc.play.settlement_rules import SettlementRules
from sabacc.play.wording import Wording
from sabacc.rulesets import rule_text, tournament_text
from sabacc.rulesets.house import rule_text as house_rule_text
from sabacc.rulesets.house.named_hands.listing import ListedHand
from sabacc.strategy.bot_turn import BotTurn
from sabacc.strategy.inference import Inference
from sabacc.strategy.odds_calculator import NoOdds, OddsCalculator


class Usual(NamedTuple):
    """What an option's null stands for. It is made from the options that a value `replaces`."""

    value: Any
    replaces: tuple[str, ...] = ()


class RuleSet(Rules):
    """Shared code knows a rule set only through this. Each part has its own type of terms."""

    summary: str
    wording: Wording
    settlement: SettlementRules[Any]
    odds: OddsCalculator[Any] = NoOdds()
    inference = Inference()
    house_rules = house_rule_text.FOR_EVERY_RULE_SET

    def numbered_rules(self) -> dict[str, str]:
        """Every rule that a game may cite, by id: the common ones, its own, and house rules."""
        return (
            rule_text.RULES | {**self.wording.rule_text, **self.house_rules} | tournament_text.RULES
        )

    def usual_values(self, options: Options) -> dict[str, Usual]:
        """By option, for those whose null means the rule set's own list."""
        return {}

    def listed_hands(self, options: Options) -> list[ListedHand]:
        """The hands under these options, best first, where a table can choose them."""
        return []

    def sheet(self, options: Options, *, funded: bool) -> Iterable[SheetSection]:
        """The rules for these options in plain words. By default, its own numbered rules.

        `funded` says that the sabacc pot has chips, even if these options put none there.
        """
        rules = [SheetItem(*rule) for rule in self.wording.rule_text.items()]
        return [section("play", "The rules", self.summary, items=rules)]

    def bot_play(self, turn: BotTurn) -> Play:
        """One of `turn.legal`, or a legal bet of another size. By default, any legal play."""
        return turn.any_of(turn.legal)
