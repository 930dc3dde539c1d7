"""Working out, from a recorded result, which hands tied and what broke the tie (CLS-17)."""

from collections import defaultdict
from collections.abc import Callable
from typing import Final

from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.model.table import Result
from sabacc.model.ties import ROLL_DICE, TO_THE_SABACC_POT, Tie, TieBreakRule, tie_among_equals
from sabacc.play.showdown import HOUSE_TIE_RULE
from sabacc.rulesets.classic.ranking import describe

Ranker = Callable[[Cards, Options], Rank]

NEXT_BEST_RULE: Final = "HOU-18"

_TIE_RULES: Final = ("CLS-17", "CLS-18", "CLS-19", NEXT_BEST_RULE)
_WITHOUT_CARDS: Final = {"dice": ROLL_DICE, "split": None, "sabacc_pot": TO_THE_SABACC_POT}
_SMALLEST_HAND: Final = 2


def house_tie_rule(options: Options) -> str | None:
    """The rule to cite for a tie, where `tie_break` is one that CLS-17 does not describe."""
    return HOUSE_TIE_RULE if options["tie_break"] in ("split", "sabacc_pot") else None


def tie_break_rule(options: Options) -> TieBreakRule | None:
    if options["tie_break"] in _WITHOUT_CARDS:
        return _WITHOUT_CARDS[options["tie_break"]]
    return TieBreakRule("extra_cards", "Deal each tied hand one more card, and rank them again.")


def find_tie(rank: Ranker, result: Result, options: Options) -> Tie | None:
    """A result holds each hand with its extra cards, and does not say how many those were."""
    if result.rule == HOUSE_TIE_RULE and not result.winners:
        return tie_among_equals(result, "sabacc_pot", lambda shown: rank(shown.cards, options).key)
    if options["tie_break"] in _WITHOUT_CARDS:
        if result.rule not in _TIE_RULES:
            return None
        return tie_among_equals(result, "dice", lambda shown: rank(shown.cards, options).key)
    if result.rule in _TIE_RULES:
        return _tie_before_extra_cards(rank, result, options)
    # Only a side pot's tie-break can leave a loser with a hand as good as the winner's.
    losers = [shown for shown in result.shown if shown.seat not in result.winners]
    if len(losers) < 2:
        return None
    ranks = {shown.seat: rank(shown.cards, options) for shown in result.shown}
    best = ranks[result.winners[0]].key if result.winners else ()
    improved = _as_good_as(best, {shown.seat: ranks[shown.seat] for shown in losers})
    return Tie(improved_for_side_pot=improved) if improved else None


def _tie_before_extra_cards(rank: Ranker, result: Result, options: Options) -> Tie:
    """Tries every shorter form of every hand, and reports only what all the fits agree on."""
    out_of_cards, next_best = result.rule == "CLS-19", result.rule == NEXT_BEST_RULE
    holders: defaultdict[tuple[int, ...], dict[int, Rank]] = defaultdict(dict)
    for shown in result.shown:
        # If the cards ran out, the tied hands may have had no extra card at all.
        for size in range(_SMALLEST_HAND, len(shown.cards) + out_of_cards):
            if not (earlier := rank(shown.cards[:size], options)).bombed:
                holders[earlier.key][shown.seat] = earlier
    # The next best hands win without having been in the tie.
    tied_winners = set() if next_best else {*result.winners}
    fits = [ranks for ranks in holders.values() if len(ranks) > 1 and ranks.keys() >= tied_winners]
    could_have_tied = {seat for ranks in fits for seat in ranks}
    certain = len(could_have_tied) == max(2, len(tied_winners))
    hands = {
        describe(each.name, each.total, each.details.get("title"))
        for ranks in fits
        for each in ranks.values()
    }
    others = {
        shown.seat: rank(shown.cards, options)
        for shown in result.shown
        if shown.seat not in could_have_tied
    }
    best = max((each.key for ranks in fits for each in ranks.values()), default=())
    return Tie(
        "extra_cards",
        tuple(shown.seat for shown in result.shown if certain and shown.seat in could_have_tied),
        hands.pop() if len(hands) == 1 else None,
        all_bombed=result.rule == "CLS-18" or next_best,
        next_best=next_best,
        out_of_cards=out_of_cards,
        improved_for_side_pot=_as_good_as(best, others),
    )


def _as_good_as(key: tuple[int, ...], ranks: dict[int, Rank]) -> tuple[int, ...]:
    return tuple(seat for seat, rank in ranks.items() if rank.key >= key and not rank.bombed)
