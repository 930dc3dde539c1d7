"""What a rule set supplies to give exact odds."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from sabacc.model.options import Options
from sabacc.model.ranking import NoTerms, Terms
from sabacc.model.refusal import Invalid
from sabacc.model.view import View
from sabacc.strategy.probability import Odds, VisibleCards, WrittenCards

T = TypeVar("T", bound=Terms)


class OddsCalculator(ABC, Generic[T]):
    terms: type[T]  # what the odds need beside the cards, such as the top discard

    @abstractmethod
    def for_cards(self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: T) -> Odds:
        """The exact chances of each choice that a posted hand has. Raises Invalid."""

    @abstractmethod
    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        """The odds for the viewer's hand in a game, or None if that hand can no longer change."""


class NoOdds(OddsCalculator[NoTerms]):
    terms = NoTerms

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: NoTerms
    ) -> Odds:
        raise Invalid("ruleset", "This rule set has no odds to give.")

    def for_view(self, view: View, visible: VisibleCards) -> None:
        return None
