"""How the Centran reconstruction differs from Standard Sabacc."""

from dataclasses import replace

from sabacc.model.cards import Deck
from sabacc.model.options import Choice, Flag, Options, always_recorded
from sabacc.rulesets.centran.deck import DECK, FLEXIBLE_ACE_DECK
from sabacc.rulesets.centran.rule_text import RULES
from sabacc.rulesets.classic.ranking import RankingRules
from sabacc.rulesets.classic.rules import Classic
from sabacc.rulesets.classic.variants import STANDARD

_FIXED = {
    option.name: option
    for option in always_recorded(
        Choice("star_value", "What the Star is worth: always -17.", -17, (-17,)),
        Choice("fairy_empress", "Always off: the deck has one Queen.", False, (False,)),
    )
}


class Centran(Classic):
    deck = FLEXIBLE_ACE_DECK  # it reads a card where the game's options are not known
    wording = replace(Classic.wording, deck=DECK, rule_text={**RULES, **Classic.wording.rule_text})
    tie_rule = "CEN-11"
    ranking_rules = RankingRules("CEN-6", "CEN-7", "CEN-8", "CEN-10", "CEN-9")

    def deck_for(self, options: Options) -> Deck:
        return FLEXIBLE_ACE_DECK if options["flexible_ace"] else DECK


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
