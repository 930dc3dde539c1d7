"""Who wins, and why, for hands that belong to no game."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from sabacc.events.narrator import capitalized, listed
from sabacc.model.options import Options
from sabacc.model.ranking import Terms, best_of, deciding_rule
from sabacc.model.ties import TieBreakMethod
from sabacc.model.types import Value
from sabacc.rulesets.base import RuleSet


class VerdictTieBreak(Value, frozen=True):
    """These `hands` are tied, and none has won yet. `next_step` says how to break the tie."""

    hands: list[int]
    method: TieBreakMethod
    next_step: str


class Verdict(Value, frozen=True):
    """Each of `hands` has its `total`, `name` and `bombed`. `winners` are indexes into them.

    With a `tie_break`, the `winners` are only tied for best. With none, they share the win.
    """

    hands: list[Annotated[dict[str, Any], Meta(title="JudgedHand")]]
    winners: list[int]
    rule: str
    explanation: str
    tie_break: VerdictTieBreak | None


def verdict(
    rules: RuleSet, chosen: Options, hands: Sequence[Sequence[str | int]], terms: Terms
) -> Verdict:
    """Raises Invalid for options or cards that the rule set does not have."""
    options = rules.pin(chosen)
    ranks = dict(enumerate(rules.settlement.rank_hands(hands, options, terms)))
    rules.settlement.check_suits(ranks, dict(enumerate(hands)), options, "hands.{}")
    winners = best_of(ranks)
    rule = rules.tie_rule_under(options) if len(winners) > 1 else deciding_rule(ranks)
    needed = rules.wording.tie_break_rule(options) if len(winners) > 1 else None
    told = {n: f"hand {n} with {rules.wording.describe_rank(r)}" for n, r in ranks.items()}
    won = [told[n] for n in winners]
    lost = [text for n, text in told.items() if n not in winners]
    if not won:
        explanation = f"nobody wins: {listed(lost)}"
    elif len(won) > 1:
        outcome = "are tied" if needed else "share the win"
        explanation = f"{listed(won)} {outcome}" + (f", ahead of {listed(lost)}" if lost else "")
    else:
        explanation = f"{won[0]} " + (f"beats {listed(lost)}" if lost else "stands alone")
        rivals = [rank for n, rank in ranks.items() if n not in winners]
        explanation += rules.wording.because(rule, ranks[winners[0]], rivals, options)
    return Verdict(
        [
            {"total": r.total, "name": r.name, "bombed": r.bombed, **r.details}
            for r in ranks.values()
        ],
        winners,
        rule,
        f"{capitalized(explanation)} ({rule})." + (f" {needed.next_step}" if needed else ""),
        VerdictTieBreak(winners, needed.method, needed.next_step) if needed else None,
    )
