"""Ranking a hand by the table's `ranking` and `tie_order` (CLS-2 to CLS-7, HOU-12 to HOU-17)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

from sabacc.model.cards import Cards, Deck, known
from sabacc.model.method_cache import cached_method
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.rulesets.classic.ace_lists import AceLists
from sabacc.rulesets.classic.deck import ACE, SUITS
from sabacc.rulesets.house.named_hands.entries import (
    HOUSE_HAND_RULE,
    BuiltIn,
    Entry,
    entry_from,
    impossible,
    spelled_out,
)
from sabacc.rulesets.house.named_hands.options import CLASSIC_FIELDS, HandRanking, TieOrder
from sabacc.rulesets.house.named_hands.tie_order import TieComparison, TiedHand
from sabacc.rulesets.house.named_hands.value_lists import (
    NO_ENTRY,
    ValueList,
    ValueLists,
    check_supply,
)

TARGET: Final = 23
LONG_HAND: Final = 12
MOST_WITH_EXTRAS_IN_LONG_HANDS: Final = 2

BUILT_INS: Final = {
    "idiots_array": BuiltIn("CLS-3", "the Idiot's Array", {"values": [[0, 2, 3]]}),
    "pure_sabacc": BuiltIn("CLS-4", "a Pure Sabacc", {"totals": [TARGET, -TARGET]}),
    "fairy_empress": BuiltIn(
        HOUSE_HAND_RULE, "the Fairy Empress", {"values": [[-2, -2]], "counts_as": -22}
    ),
}
RANKING: Final = HandRanking(
    "ranking",
    "The named hands, best first (HOU-12); null for the rule set's own.",
    None,
    fields=CLASSIC_FIELDS,
    built_ins=BUILT_INS,
    last_hands=("total", "bomb_out"),
    most_with_extras=6,  # far fewer than in Spike, since a shift may replace dozens of cards
)
TIE_ORDER: Final = TieOrder(
    "tie_order", "What decides between hands of one name (HOU-14).", [], SUITS
)
# The options that a ranking is built from.
RANKING_OPTIONS: Final = (
    *("ranking", "tie_order", "idiots_array", "fairy_empress"),
    *("zero_bombs", "sign_tie", "star_value", "flexible_ace"),
)

# A card's points are its value, plus this for an Ace that may count as 1. It is beyond any total,
# so one sum of points holds both a hand's total and its number of such Aces.
_FLEXIBLE: Final = 4096

# The first part of a key: bomb-outs, then hands that go by their total, then the list's hands.
_BOMBED: Final = 0
BY_TOTAL: Final = 1

_RANKS_KEPT: Final = 128  # by each ranking; more than the totals that most hands have

Points = tuple[int, ...]


class RankingRules(NamedTuple):
    """The ids under which a rule set states these rules."""

    array: str = "CLS-3"
    pure: str = "CLS-4"
    nearer: str = "CLS-5"
    sign: str = "CLS-6"
    bomb: str = "CLS-7"


def usual_hands(options: Options) -> list[str | dict[str, Any]]:
    """The named hands of a table that gives no `ranking`."""
    return [name for name in BUILT_INS if options.get(name, True)]


class ClassicRanking:
    """`entries` are the table's named hands, in the order in which a hand tries them.

    `lists` are their lists of values. `matcher` gives a hand the `listed` that ranking it needs.
    """

    def __init__(
        self, deck: Deck, ids: RankingRules, options: Options, *, first_version: bool = False
    ) -> None:
        """Raises Invalid if no cards can make one of the hands.

        In the `first_version` of the rules, a flexible Ace fits a list whatever it counts as.
        """
        self.deck = deck
        self.zero_bombs, self._sign_tie = options["zero_bombs"], options["sign_tie"]
        self.signed = self._sign_tie == "signed"
        self._ids = ids._replace(nearer="HOU-17") if self.signed else ids
        ace = ACE + _FLEXIBLE if options.get("flexible_ace") else ACE
        self.flexible_aces = ace != ACE
        self._listed_as = {ACE: ace, 1: 1 if ace == ACE else ace}
        self.points = {
            code: ace if card.value == ACE else card.value or 0 for code, card in deck.cards.items()
        }
        self.copies = Counter([self.points[code] for code in deck.codes])
        written = RANKING.read(options["ranking"])
        # The option `fairy_empress` names a total, and does not lift it above its equals (HOU-13).
        self.plain_names = ("fairy_empress",) if written is None else ()
        if written is None:
            written = usual_hands(options)
        self.entries = [self._entry(*item) for item in enumerate(written)]
        self.lists = ValueLists(list(self._value_lists()))
        as_written = [
            ValueList(index, values, entry.extras)
            for index, entry in enumerate(self.entries)
            for values in entry.values
        ]
        names_an_ace = any(ace in each.values for each in self.lists.lists)
        by_ace = self.flexible_aces and names_an_ace and not first_version
        self._ace_lists = AceLists(as_written, ace) if by_ace else None
        self.matcher = self._ace_lists.kinds if self._ace_lists else self.lists
        self._list_totals = [{sum(values) for values in each.values} for each in self.entries]
        self._by_total = {
            total: index
            for index, entry in reversed(list(enumerate(self.entries)))
            for total in entry.totals
        }
        self.ties = TieComparison(TIE_ORDER.read(options["tie_order"]), {}, nulrhek=False)
        self._kept_rank = cached_method(self.rank_points, _RANKS_KEPT)

    def check_hand_size(self, most_cards: int) -> None:
        """Raises Invalid if exact odds would be too much work for hands of this many cards."""
        with_extras = [each for each in self.lists.lists if each.extras]
        if most_cards > LONG_HAND and len(with_extras) > MOST_WITH_EXTRAS_IN_LONG_HANDS:
            raise Invalid(
                f"options.ranking.{with_extras[MOST_WITH_EXTRAS_IN_LONG_HANDS].entry}.values",
                f"With a max_hand_size above {LONG_HAND}, a ranking has at most "
                f"{MOST_WITH_EXTRAS_IN_LONG_HANDS} lists of values with `extras` in all.",
            )

    def points_of(self, cards: Iterable[str]) -> Points:
        return tuple([self.points[card] for card in cards])

    def totals(self, points: int) -> list[int]:
        """What a sum of points may count as, with no Ace low, then one, and so on (CEN-5)."""
        aces = (points + _FLEXIBLE // 2) // _FLEXIBLE
        highest = points - aces * _FLEXIBLE
        return list(range(highest, highest - aces * (ACE - 1) - 1, 1 - ACE))

    def rank(self, cards: Cards) -> Rank:
        points = [*map(self.points.__getitem__, known(cards))]
        listed = self.matcher.first(points)
        best = self._kept_rank(sum(points), listed)
        if best.bombed or not self.ties.criteria:
            return best
        hands = [
            self._tied_hand(cards, low, rank.total)
            for low, rank in enumerate(self._by_low_aces(sum(points), listed))
            if rank.key == best.key
        ]
        hand = max(hands, key=self.ties.scores)
        return replace(
            best,
            key=(*best.key, *self.ties.scores(hand)),
            rules=best.rules + self.ties.rules,
            by_suit=self.ties.by_suit(hand, len(best.key)),
        )

    def rank_points(self, points: int, listed: int = NO_ENTRY) -> Rank:
        """The rank, short of `tie_order`, of a hand to which `matcher` gave `listed`."""
        return _first_best(self._by_low_aces(points, listed))

    def name_and_total(self, points: int, listed: int) -> tuple[str, int | None]:
        """Those of `rank_points`, with no total for a bomb-out, and quickly for most large sums."""
        totals = self.totals(points)
        if self._by_total.keys().isdisjoint(totals):
            if listed == NO_ENTRY and min(map(abs, totals)) > TARGET:
                return "bomb_out", None
            if (entry := self.entry_listed(listed)) and (entry.extras or len(totals) == 1):
                return entry.name, totals[0] if entry.counts_as is None else entry.counts_as
        rank = self.rank_points(points, listed)
        return rank.name, None if rank.bombed else rank.total

    def entry_listed(self, listed: int) -> Entry | None:
        """The entry whose list the hand fits, unless there is none or it depends on the Aces."""
        return None if listed == NO_ENTRY or self._ace_lists else self.entries[listed]

    def wins_pot(self, entry: Entry) -> bool:
        return entry.counts_as is None if entry.wins_pot is None else entry.wins_pot

    def _by_low_aces(self, points: int, listed: int) -> list[Rank]:
        totals = self.totals(points)
        if self._ace_lists and listed != NO_ENTRY:
            return [
                self._rank_total(total, self._ace_lists.entry(listed, len(totals) - 1, low))
                for low, total in enumerate(totals)
            ]
        if len(totals) == 1 or listed == NO_ENTRY or self.entries[listed].extras:
            return [self._rank_total(total, listed) for total in totals]
        as_listed = self._list_totals[listed]
        return [self._rank_total(t, listed if t in as_listed else NO_ENTRY) for t in totals]

    def _rank_total(self, total: int, listed: int) -> Rank:
        """A key is: the hand's class, its total's worth, its entry, its own total, its sign."""
        ids, index = self._ids, min(listed, self._by_total.get(total, NO_ENTRY))
        if index == NO_ENTRY:
            if abs(total) > TARGET or (total == 0 and self.zero_bombs):
                return Rank("bomb_out", total, (_BOMBED,), (ids.bomb,), bombed=True)
            return self._unnamed("total", total)
        entry = self.entries[index]
        if entry.name in self.plain_names and entry.counts_as:
            return self._unnamed(entry.name, entry.counts_as)
        height = len(self.entries) - index
        own = (self._nearness(total), self._favoured(total)) if entry.totals else (0, 0)
        if entry.counts_as is None:
            key, rules = (BY_TOTAL + height, 0, 0, *own), (entry.rule,) * 3
        else:
            total = entry.counts_as
            key = (BY_TOTAL, self._nearness(total), height, *own)
            rules = (ids.bomb, ids.nearer, entry.rule)
        return Rank(
            entry.name,
            total,
            key,
            (*rules, ids.nearer, ids.sign),
            details=entry.details,
            alone=entry.rule,
            wins_pot=self.wins_pot(entry),
        )

    def _unnamed(self, name: str, total: int) -> Rank:
        ids = self._ids
        key = (BY_TOTAL, self._nearness(total), 0, 0, self._favoured(total))
        rules = (ids.bomb, ids.nearer, ids.nearer, ids.nearer, ids.sign)
        return Rank(name, total, key, rules, alone=ids.nearer)

    def _nearness(self, total: int) -> int:
        """Higher for a total nearer 23 or -23 (CLS-5), or just for a higher one (HOU-17)."""
        return total if self.signed else TARGET - abs(TARGET - abs(total))

    def _favoured(self, total: int) -> int:
        """1 for the sign that wins at one distance (CLS-6)."""
        if self._sign_tie == "negative":
            return int(total < 0)
        return int(total > 0 and self._sign_tie == "positive")

    def _tied_hand(self, cards: Cards, low_aces: int, total: int) -> TiedHand:
        values = [self.deck[card].value or 0 for card in cards]
        suits = [self.deck[card].suit for card in cards]
        # The Aces of the worst suits count low, so that the best suit stays on the highest card.
        order = next((each.order for each in self.ties.criteria if each.by == "suit"), SUITS)
        aces = [place for place, value in enumerate(values) if value == ACE]
        for place in sorted(aces, key=lambda ace: -order.index(suits[ace]))[:low_aces]:
            values[place] = 1
        return TiedHand(values, [value for value in values if value > 0], suits, total)

    def _entry(self, index: int, written: str | dict[str, object]) -> Entry:
        entry = entry_from(written, BUILT_INS)
        if not entry.values and not entry.totals:
            message = f"{entry.name!r} needs `values` or `totals` (HOU-12)."
            raise Invalid(f"options.ranking.{index}", message)
        if self.signed and entry.name == "pure_sabacc" and entry.totals:
            entry = replace(entry, totals=tuple(t for t in entry.totals if t != -TARGET))
            if not entry.totals:
                raise impossible(index, entry, "`sign_tie` is `signed`, which rules out -23")
        own_ids = {"CLS-3": self._ids.array, "CLS-4": self._ids.pure}
        return replace(entry, rule=own_ids.get(entry.rule, entry.rule))

    def _value_lists(self) -> Iterator[ValueList]:
        deck = Counter([self.deck[code].value or 0 for code in self.deck.codes])
        dealt_as = {1: ACE} if self.flexible_aces else {}
        for index, entry in enumerate(self.entries):
            for number, values in enumerate(entry.values):
                points = tuple([self._listed_as.get(value, value) for value in values])
                as_dealt = tuple([dealt_as.get(value, value) for value in values])
                check_supply(index, entry, number, as_dealt, deck)
                yield ValueList(index, points, entry.extras)


def for_checking(options: Options) -> Options:
    """Fixes the options that cannot spoil a ranking, so that many levels share one check of it."""
    sign_tie = "signed" if options["sign_tie"] == "signed" else "negative"
    flags = {"idiots_array": True, "fairy_empress": False, "zero_bombs": True}
    return {**options, **flags, "tie_order": [], "sign_tie": sign_tie}


def _first_best(ranks: list[Rank]) -> Rank:
    """All bomb-outs are level, so of those it is the first, with every Ace high (CEN-5)."""
    return max(ranks, key=lambda rank: rank.key) if len(ranks) > 1 else ranks[0]


def describe(name: str, total: int, title: str | None = None) -> str:
    if name == "total":
        return f"a total of {total}"
    words = "a bomb-out" if name == "bomb_out" else title
    words = words or (BUILT_INS[name].words if name in BUILT_INS else spelled_out(name))
    return words if name == "idiots_array" else f"{words} ({total})"
