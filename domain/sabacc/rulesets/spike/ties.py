"""How a tie that outlasts `tie_order` is settled and described (SPK-29, HOU-16)."""

from collections.abc import Sequence
from typing import Final

from sabacc.model.options import Choice, Options
from sabacc.model.table import Result
from sabacc.model.ties import (
    ROLL_DICE,
    TO_THE_SABACC_POT,
    Tie,
    TieBreakMethod,
    TieBreakRule,
    tie_among_equals,
)
from sabacc.play.showdown import HOUSE_TIE_RULE
from sabacc.play.wording import Judged
from sabacc.rulesets.house.named_hands.reasons import tie_order_reason
from sabacc.rulesets.spike.ranking import NULRHEK, ranking_for

BLIND_DRAW_RULE: Final = "SPK-29"

_TIE_BREAKS: Final = {
    "blind_draw": TieBreakRule(
        "blind_draw", "Turn up one card for each tied hand: nearest 0 wins, and then positive."
    ),
    "dice": ROLL_DICE,
    "split": None,
    "sabacc_pot": TO_THE_SABACC_POT,
}
TIE_BREAK: Final = Choice("tie_break", "How a tie is broken.", "blind_draw", tuple(_TIE_BREAKS))


def tie_break_rule(options: Options) -> TieBreakRule | None:
    return _TIE_BREAKS[options["tie_break"]]


def find_tie(result: Result, options: Options) -> Tie | None:
    """A shared win needs no more words, so it gives None too."""
    if result.rule not in (BLIND_DRAW_RULE, HOUSE_TIE_RULE) or len(result.winners) > 1:
        return None
    method: TieBreakMethod = "dice" if result.winners else "sabacc_pot"
    if result.rule == BLIND_DRAW_RULE:
        method = "blind_draw"
    ranking = ranking_for(options)
    return tie_among_equals(result, method, lambda shown: ranking.rank(shown.cards).key)


def find_reason(
    rule: str, winner: Judged, rivals: Sequence[Judged], options: Options
) -> str | None:
    ranking = ranking_for(options)
    ties = ranking.nulrhek_ties if winner.name == NULRHEK.name else ranking.named_ties
    return tie_order_reason(ties, ranking.rank, winner, rivals) if rule in ties.rules else None
