"""How the Centran reconstruction differs from Standard Sabacc."""

from dataclasses import replace

from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Choice, Flag, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.rulesets.centran.deck import DECK
from sabacc.rulesets.centran.rule_text import RULES
from sabacc.rulesets.classic.ranking import RankingRules, rank_total
from sabacc.rulesets.classic.rules import Classic
from sabacc.rulesets.classic.strategy.sums import ACE
from sabacc.rulesets.classic.variants import STANDARD

_FIXED = {
    option.name: option
    for option in always_recorded(
        Choice("star_value", "What the Star is worth: always -17.", -17, (-17,)),
        Choice("fairy_empress", "Always off: the deck has one Queen.", False, (False,)),
    )
}


class Centran(Classic):
    deck = DECK
    wording = replace(Classic.wording, deck=DECK, rule_text={**RULES, **Classic.wording.rule_text})
    tie_rule = "CEN-11"
    ranking_rules = RankingRules("CEN-6", "CEN-7", "CEN-8", "CEN-10", "CEN-9")

    def deck_for(self, options: Options) -> Deck:
        return DECK

    def ace_discount(self, options: Options) -> int:
        return ACE - 1 if options["flexible_ace"] else 0

    def rank(self, cards: Cards, options: Options) -> Rank:
        high = super().rank(cards, options)
        if not (discount := self.ace_discount(options)):
            return high
        aces = sum([DECK[card].value == ACE for card in cards])
        totals = (high.total - discount * low for low in range(1, aces + 1))
        lower = [rank_total(total, options, self.ranking_rules) for total in totals]
        # All bomb-outs are level, and `max` keeps the first: the one with every Ace high (CEN-5).
        return max([high, *lower], key=lambda rank: rank.key)


CENTRAN = Centran(
    "centran",
    "Centran Sabacc (a reconstruction)",
    "A reconstruction, not official rules: Standard Sabacc with a tarot-like deck of 78 cards.",
    STANDARD.style,
    (
        *(_FIXED.get(option.name, option) for option in STANDARD.options),
        *always_recorded(
            Flag("flexible_ace", "Each Ace counts 1 or 15, whichever ranks the hand higher.", False)
        ),
    ),
)
