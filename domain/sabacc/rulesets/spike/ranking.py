"""Ranking a hand by the table's `ranking` and `tie_order` (SPK-10 to SPK-28, HOU-12 to HOU-15)."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.model.types import replace
from sabacc.rulesets.house.named_hands.compiled import Compiled
from sabacc.rulesets.house.named_hands.entries import (
    BuiltIn,
    Entry,
    entry_from,
    impossible,
    spelled_out,
)
from sabacc.rulesets.house.named_hands.options import SPIKE_FIELDS, HandRanking, TieOrder
from sabacc.rulesets.house.named_hands.tie_order import TieComparison, TiedHand
from sabacc.rulesets.house.named_hands.value_lists import (
    NO_ENTRY,
    ValueList,
    ValueLists,
    check_supply,
)
from sabacc.rulesets.spike.deck import DECK, SUITS, values_of
from sabacc.rulesets.spike.patterns import (
    WHOLE_DECK,
    Shape,
    fits,
    keys,
    shape_of,
    zero_hands,
)
from sabacc.rulesets.spike.plays import MOST_CARDS

# Best first.
BUILT_INS: Final = {
    "pure_sabacc": BuiltIn("SPK-10", "a Pure Sabacc", {"values": [[0, 0]]}),
    "full_sabacc": BuiltIn("SPK-11", "a Full Sabacc", {"values": [[10, 10, -10, -10, 0]]}),
    "fleet": BuiltIn("SPK-12", "a Fleet", {"sets": [4], "sylops": 1}),
    "prime_sabacc": BuiltIn("SPK-13", "a Prime Sabacc", {"values": [[10, -10, 0]]}),
    "yee_haa": BuiltIn("SPK-14", "a Yee-Haa", {"sets": [2], "sylops": 1}),
    "rhylet": BuiltIn("SPK-15", "a Rhylet", {"sets": [3, 2], "one_sign": True}),
    "squadron": BuiltIn("SPK-16", "a Squadron", {"sets": [4]}),
    "gee_whiz": BuiltIn(
        "SPK-17", "a Gee Whiz", {"values": [[1, 2, 3, 4, -10], [-1, -2, -3, -4, 10]]}
    ),
    "straight_khyron": BuiltIn("SPK-18", "a Straight Khyron", {"run": 4}),
    "banthas_wild": BuiltIn("SPK-19", "Banthas Wild", {"sets": [3], "extras": True}),
    "rule_of_two": BuiltIn("SPK-20", "the Rule of Two", {"sets": [2, 2], "extras": True}),
    "one_pair": BuiltIn("SPK-21", "One Pair", {"sets": [2], "extras": True}),
    "sabacc": BuiltIn("SPK-22", "a Sabacc", {"extras": True}),
}
NULRHEK: Final = Entry("nulrhek", "SPK-23")

# The default `tie_order`, with the rule that states each comparison.
_TIE_RULES: Final = {
    "low_key": "SPK-24",
    "positive_total": "SPK-25",
    "more_cards": "SPK-26",
    "high_positive_sum": "SPK-27",
    "high_positive_card": "SPK-28",
}

RANKING: Final = HandRanking(
    "ranking",
    "The named hands, best first (HOU-12); null for the rule set's own.",
    None,
    fields=SPIKE_FIELDS,
    built_ins=BUILT_INS,
    last_hands=(NULRHEK.name,),
    most_with_extras=40,
)
TIE_ORDER: Final = TieOrder(
    "tie_order", "What decides between hands of one name (HOU-14).", list(_TIE_RULES), SUITS
)


def usual_hands(options: Options) -> list[str | dict[str, Any]]:
    """The named hands of a table that gives no `ranking`."""
    return [name for name in BUILT_INS if name != "prime_sabacc" or options["prime_sabacc"]]


class SpikeRanking:
    """`entries` are the table's hands, best first, down to the Sabacc and the Nulrhek."""

    def __init__(self, options: Options) -> None:
        """Raises Invalid if no cards can make one of the hands."""
        written = RANKING.read(options["ranking"])
        if written is None:
            written = usual_hands(options)
        entries = [entry_from(hand, BUILT_INS) for hand in written]
        sabacc = entry_from("sabacc", BUILT_INS)
        listed = next((entry for entry in entries if entry.name == sabacc.name), None)
        if listed is None or listed.rule != sabacc.rule:
            entries.append(replace(sabacc, title=listed.title if listed else None))
        self.lists = ValueLists([each for item in enumerate(entries) for each in _lists_of(*item)])
        self._by_shape = _first_patterns(entries)
        self.entries = (*entries, NULRHEK)
        self.nulrhek = len(entries)
        tie_order = TIE_ORDER.read(options["tie_order"])
        self.named_ties = TieComparison(tie_order, _TIE_RULES, nulrhek=False)
        self.nulrhek_ties = TieComparison(tie_order, _TIE_RULES, nulrhek=True)

    def place(self, values: Sequence[int], shape: Shape | None = None) -> int:
        """The index of the entry that a hand with these values takes."""
        if sum(values):
            return min(self.lists.first(values), self.nulrhek)
        shape = shape or shape_of(values)
        if shape not in self._by_shape:  # part-way through a play, a card short or over
            return min(self.lists.first(values), _first_fit(self.entries, shape))
        return min(self.lists.first(values), self._by_shape[shape])

    def wins_pot(self, place: int, total: int) -> bool:
        wins_pot = self.entries[place].wins_pot
        return total == 0 if wins_pot is None else wins_pot

    def rank(self, cards: Cards) -> Rank:
        suits = [DECK[card].suit for card in cards] if self.nulrhek_ties.uses_suits else None
        return self.rank_values(values_of(cards), suits)

    def rank_values(self, values: Sequence[int], suits: list[str | None] | None = None) -> Rank:
        """Without `suits`, comparisons of suits leave all hands level."""
        total, place = sum(values), self.place(values)
        entry = self.entries[place]
        ties, miss = (self.nulrhek_ties, abs(total)) if entry is NULRHEK else (self.named_ties, 0)
        hand = TiedHand(
            values,
            [value for value in values if value > 0],
            suits or [None] * len(values),
            total,
            *(keys(entry, values) if entry.sets or entry.run else ()),
        )
        return Rank(
            entry.name,
            total,
            (-place, -miss, *ties.scores(hand)),
            (entry.rule, "SPK-24", *ties.rules),
            details=entry.details,
            wins_pot=self.wins_pot(place, total),
            by_suit=ties.by_suit(hand, 2),
        )


ranking_for: Final = Compiled(SpikeRanking, "ranking", "tie_order", "prime_sabacc")


def _lists_of(index: int, entry: Entry) -> Iterator[ValueList]:
    for number, listed in enumerate(entry.values):
        values = listed + (0,) * entry.sylops
        check_supply(index, entry, number, values, WHOLE_DECK)
        most = entry.cards or MOST_CARDS
        if len(values) > most or (entry.cards and len(values) < most and not entry.extras):
            limit = f"`cards` is {most}" if entry.cards else f"a hand has at most {most}"
            cause = f"this list makes {len(values)} cards, but {limit}"
            raise impossible(index, entry, cause, f".values.{number}")
        yield ValueList(index, values, entry.extras, entry.cards)


def _first_patterns(entries: Sequence[Entry]) -> dict[Shape, int]:
    """The first entry without `values` that each shape fits. Raises Invalid if one fits none."""
    for index, entry in enumerate(entries):
        if not entry.values and not any(fits(entry, shape) for shape in zero_hands()):
            hint = "" if entry.extras else ", and without `extras` no other card is allowed"
            cause = f"no hand of 2 to {MOST_CARDS} cards that totals 0 has its pattern{hint}"
            raise impossible(index, entry, cause)
    return {shape: _first_fit(entries, shape) for shape in zero_hands()}


def _first_fit(entries: Sequence[Entry], shape: Shape) -> int:
    fitting = (n for n, entry in enumerate(entries) if not entry.values and fits(entry, shape))
    return next(fitting, NO_ENTRY)


def blind_merit(value: int) -> tuple[int, ...]:
    """Scores a card drawn blind: nearest 0 wins, and then positive (SPK-29)."""
    return -abs(value), value


def describe(name: str, total: int, title: str | None = None) -> str:
    if name == NULRHEK.name:
        return f"a Nulrhek of {total:+}"
    words = title or (BUILT_INS[name].words if name in BUILT_INS else spelled_out(name))
    return f"{words} ({total:+})" if total else words
