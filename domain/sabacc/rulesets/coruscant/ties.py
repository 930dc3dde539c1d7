"""Describing a tie between selections (COR-15)."""

from typing import Final

from sabacc.model.options import Options
from sabacc.model.table import Result, ShownHand
from sabacc.model.ties import Tie, TieBreakRule, tie_among_equals
from sabacc.rulesets.spike.deck import values_of

TIE_RULE: Final = "COR-15"


def tie_break_rule(options: Options) -> TieBreakRule | None:
    if options["final_tie"] == "split":
        return None
    return TieBreakRule("blind_draw", "Turn up one card for each tied hand: the highest wins.")


def find_tie(result: Result, options: Options) -> Tie | None:
    if result.rule != TIE_RULE or len(result.winners) != 1:
        return None
    return tie_among_equals(result, "blind_draw", _ranked_by)


def _ranked_by(shown: ShownHand) -> tuple[object, ...]:
    """All that ranks a selection (COR-10 to COR-14). A result does not hold the target."""
    highest = max([0, *values_of(shown.cards)])
    return shown.name, shown.total, shown.details.get("suit_cards"), highest
