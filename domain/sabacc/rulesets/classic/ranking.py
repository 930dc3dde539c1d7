"""Ranking a hand (CLS-2 to CLS-7)."""

from typing import Final, NamedTuple

from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Options
from sabacc.model.ranking import Rank

TARGET: Final = 23
SABACC_HANDS: Final = ("idiots_array", "pure_sabacc")
_WORDS: Final = {
    "idiots_array": "the Idiot's Array",
    "pure_sabacc": "a Pure Sabacc ({})",
    "fairy_empress": "the Fairy Empress ({})",
    "total": "a total of {}",
    "bomb_out": "a bomb-out ({})",
}


class RankingRules(NamedTuple):
    """The ids under which a rule set states these rules."""

    array: str = "CLS-3"
    pure: str = "CLS-4"
    nearer: str = "CLS-5"
    sign: str = "CLS-6"
    bomb: str = "CLS-7"


def rank_cards(cards: Cards, deck: Deck, options: Options, ids: RankingRules) -> Rank:
    total = deck.total(cards)
    if options["idiots_array"] and total == 5 and len(cards) == 3:
        values = {deck[card].value for card in cards}
        if values == {0, 2, 3}:
            return Rank("idiots_array", total, (3, 0, 0), (ids.array,))
    if options["fairy_empress"] and cards == ("queen", "queen"):
        return rank_total(-22, options, ids, "fairy_empress")
    return rank_total(total, options, ids)


def rank_total(total: int, options: Options, ids: RankingRules, name: str = "total") -> Rank:
    if abs(total) > TARGET or (total == 0 and options["zero_bombs"]):
        return Rank("bomb_out", total, (0, 0, 0), (ids.bomb,), bombed=True)
    favoured = int(total < 0 if options["sign_tie"] == "negative" else total > 0)
    if abs(total) == TARGET:
        return Rank("pure_sabacc", total, (2, TARGET, favoured), (ids.pure, ids.pure, ids.sign))
    rules = (ids.bomb, ids.nearer, ids.sign)
    return Rank(name, total, (1, abs(total), favoured), rules, alone=ids.nearer)


def describe(name: str, total: int) -> str:
    return _WORDS[name].format(total)
