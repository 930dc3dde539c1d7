"""Why one hand beat another of the same name (HOU-14), in words to follow "because"."""

from collections.abc import Callable, Sequence
from typing import Final

from sabacc.model.cards import Cards
from sabacc.model.ranking import Rank
from sabacc.play.wording import Judged
from sabacc.rulesets.house.named_hands.tie_order import TieComparison

REASONS: Final = {
    "low_key": "the lower pair, set or run wins",
    "high_key": "the higher pair, set or run wins",
    "positive_total": "a positive total beats a negative one",
    "more_cards": "the hand with more cards wins",
    "high_positive_sum": "the higher sum of positive cards wins",
    "low_positive_sum": "the lower sum of positive cards wins",
    "high_positive_card": "the higher positive card wins",
    "low_positive_card": "the lowest positive card wins",
    "high_size": "the larger card wins, whatever its sign",
    "one_suit": "a hand of one suit wins",
    "suit": "the better suit on the highest positive card wins",
}


def tie_order_reason(
    ties: TieComparison, rank: Callable[[Cards], Rank], winner: Judged, rivals: Sequence[Judged]
) -> str | None:
    """The comparison that parts the winner from the next best hand, if it took one."""
    ours, *others = [(h if isinstance(h, Rank) else rank(h.cards)).key for h in (winner, *rivals)]
    theirs, start = max(others), len(ours) - len(ties.criteria)
    if ours[:start] != theirs[:start] or ours < theirs:
        return None
    scores = zip(ties.criteria, ours[start:], theirs[start:], strict=False)
    return next((REASONS[criterion.by] for criterion, won, lost in scores if won != lost), None)
