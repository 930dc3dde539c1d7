"""What a rule sheet says of a table's hands, and of ties between them."""

from collections.abc import Iterator, Sequence
from typing import Final

from sabacc.events.narrator import either, listed
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section, sentences
from sabacc.rulesets.house.named_hands.listing import ListedHand
from sabacc.rulesets.house.named_hands.tie_order import Criterion

_CRITERIA: Final = {
    "low_key": "The lower pair, set or run, by its size. Start with the set that has most cards, "
    "and among equal sets with the lowest",
    "high_key": "The higher pair, set or run, by its size. Start with the set that has most cards, "
    "and among equal sets with the highest",
    "positive_total": "A total above 0",
    "more_cards": "More cards",
    "high_positive_sum": "The higher sum of positive cards",
    "low_positive_sum": "The lower sum of positive cards; a hand with none loses",
    "high_positive_card": "The highest positive card",
    "low_positive_card": "The lowest positive card; a hand with none loses",
    "high_size": "The largest card, whatever its sign",
    "one_suit": "No mixing of suits",
    "suit": "The better suit on the highest positive card",
}
TIE_BREAKS: Final = {
    "dice": "Tied players each roll a die, again if need be, and the highest roll wins.",
    "split": "Tied players share the win.",
    "sabacc_pot": "If the best hands tie, nobody wins, and their pot joins the sabacc pot.",
}


def hands_section(hands: Sequence[ListedHand], *paragraphs: str) -> SheetSection:
    """A hand that earlier ones hide can never be held, so it is left out."""
    items = [SheetItem(h.title, h.description, h.example) for h in hands if not h.hidden]
    first = "A hand is the first of these that it fits."
    heading = "The hands, best first"
    return section("hands", heading, sentences(first, *paragraphs), items=items, ordered=True)


def sabacc_pot_winner(hands: Sequence[ListedHand]) -> str:
    held = [hand for hand in hands if not hand.hidden]
    winning = [hand.title for hand in held if hand.wins_pot is not False]
    others = [hand.title for hand in held if hand.wins_pot is False]
    if not winning:
        return "No hand wins the sabacc pot."
    which = either(winning)
    if 0 < len(others) < len(winning) - 1:
        which = f"any hand but {either(others)}"
    only_at_0 = [hand.title for hand in held if hand.wins_pot is None]
    return sentences(
        f"The winner of a showdown also takes the sabacc pot with {which}.",
        f"For this, {listed(only_at_0)} must total 0." if only_at_0 else "",
    )


def comparisons(options: Options, *, keyed: bool) -> Iterator[SheetItem]:
    """The table's `tie_order`. `keyed` says whether any hand has a set or a run."""
    for written in options["tie_order"]:
        criterion = Criterion(written) if isinstance(written, str) else Criterion(**written)
        if criterion.by.endswith("_key") and (criterion.only or not keyed):
            continue
        text = _CRITERIA[criterion.by] + ", then the next, and so on" * criterion.all
        if criterion.order:
            text += f": {', then '.join(criterion.order)}"
        yield SheetItem("Between Nulrheks only" if criterion.only else None, f"{text}.")
