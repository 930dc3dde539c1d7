"""The exact odds of each play of a classic turn, and of the shift that follows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta

from sabacc.model.cards import Cards
from sabacc.model.method_cache import cached_method
from sabacc.model.options import Options
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.play.command import Play, Stand
from sabacc.rulesets.classic.phases import Draw, Trade, prices_of
from sabacc.rulesets.classic.ranking import ClassicRanking, Points
from sabacc.rulesets.classic.shifts import SHIFT_CHANCE
from sabacc.rulesets.classic.strategy.sums import (
    Future,
    Unseen,
    less,
    most_futures,
    pool_futures,
)
from sabacc.rulesets.house.named_hands.value_lists import NO_ENTRY
from sabacc.rulesets.house.rounds.plays import FEWEST_CARDS, Discard
from sabacc.rulesets.house.rounds.schedule import has_step
from sabacc.strategy.odds_calculator import OddsCalculator
from sabacc.strategy.probability import (
    Odds,
    Prospect,
    Tally,
    VisibleCards,
    WrittenCards,
    chance,
    check_size,
    mixed,
    prospect,
    supplied,
)


class ClassicOddsTerms(Terms, frozen=True):
    """`field` holds the protected cards, which are not also listed in `hand`.

    Where `shift_source` is `pool`, a shift's odds need `pooled`: how many cards rivals would give.
    """

    field: WrittenCards = ()
    pooled: Annotated[int, Meta(ge=0, le=76)] | None = None


def classic_odds(
    ranking: ClassicRanking,
    options: Options,
    *,
    hand: WrittenCards,
    field: WrittenCards,
    seen: WrittenCards,
    pooled: int | None,
) -> Odds:
    size, most, room = len(hand) + len(field), options["max_hand_size"], options["field_size"]
    check_size("hand", size, range(2, most + 1))
    if room is not None and len(field) > room:
        raise Invalid("field", f"The interference field holds at most {room}, not {len(field)}.")
    held, protected, others = supplied(ranking.deck, hand=hand, field=field, seen=seen)
    unseen = Unseen(ranking, held + protected + others)
    outlook = _Outlook(ranking, unseen, options, ranking.points_of(protected), pooled)
    cards, plays = ranking.points_of(held), prices_of(options)
    choices = [outlook.of(Stand(), cards, 0)]
    if "draw" in plays and unseen.count and size < most:
        choices.append(outlook.of(Draw(), cards, 1))
    if "trade" in plays and unseen.count:
        choices += outlook.giving_up(Trade, held)
    if "discard" in plays and size > FEWEST_CARDS:
        choices += outlook.giving_up(Discard, held)
    return Odds(unseen.count, chance(outlook.shift) if outlook.has_shifts else None, choices)


class _Outlook:
    def __init__(
        self,
        ranking: ClassicRanking,
        unseen: Unseen,
        options: Options,
        field: Points,
        pooled: int | None,
    ) -> None:
        self.ranking, self.unseen, self.options, self.field = ranking, unseen, options, field
        self.pooled, self.has_shifts = pooled, has_step(options, "shift")
        self.shift = SHIFT_CHANCE[options["shift_trigger"]]
        self._result = cached_method(self._name_and_total)
        self._tallies = cached_method(self._count)
        self._by_total = cached_method(self._tally_totals)

    def of(self, play: Play, cards: Points, new: int) -> Prospect:
        futures = self._futures(cards, new)
        shifted = mixed([(future.weight, self._tally(future)) for future in futures])
        tally = self._tally(Future(self.field + cards, new))
        return prospect(play, tally, shifted or None, self.shift)

    def _futures(self, cards: Points, new: int) -> list[Future]:
        """The hands that a shift may make of this one, or none if that cannot be said."""
        if not self.has_shifts:
            return []
        if self.options["shift_source"] == "deck":
            return self.unseen.shifted(self.field, cards, new, self.options)
        if self.pooled is None or self.pooled + new > self.unseen.count:
            return []
        return pool_futures(
            self.field, cards, new, self.options, self.pooled, most_futures(self.ranking)
        )

    def giving_up(self, kind: type[Trade | Discard], held: Cards) -> Sequence[Prospect]:
        """The odds of trading, or discarding, each card. Cards of one value have the same odds."""
        cards = self.ranking.points_of(held)
        by_value = {
            points: self.of(kind(card), less(cards, points), int(kind is Trade))
            for points, card in dict(zip(cards, held, strict=True)).items()
        }
        alike = {card: by_value[self.ranking.points[card]] for card in held}
        return [replace(odds, play={**odds.play, "card": card}) for card, odds in alike.items()]

    def _tally(self, future: Future) -> Tally:
        """Different plays and shifts lead to many of the same futures."""
        return self._tallies(Future(tuple(sorted(future.kept)), future.new))

    def _count(self, future: Future) -> Tally:
        tally = self._by_total(sum(future.kept), future.new)
        if matches := self.unseen.matches(future):
            tally = defaultdict(int, tally)
            for entry, points, ways in matches:
                tally[self._result(points, NO_ENTRY)] -= ways
                tally[self._result(points, entry)] += ways
        return tally

    def _name_and_total(self, points: int, listed: int) -> tuple[str, int | None]:
        return self.ranking.name_and_total(points, listed)

    def _tally_totals(self, kept: int, new: int) -> Tally:
        tally: defaultdict[tuple[str, int | None], int] = defaultdict(int)
        for points, ways in self.unseen.sums(new).items():
            tally[self._result(kept + points, NO_ENTRY)] += ways
        return tally


class ClassicOdds(OddsCalculator[ClassicOddsTerms]):
    terms = ClassicOddsTerms

    def __init__(self, ranking_for: Callable[[Options, int | None], ClassicRanking]) -> None:
        """`ranking_for` takes options and a version of the rules, or None for the latest."""
        self._ranking_for = ranking_for

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: ClassicOddsTerms
    ) -> Odds:
        ranking = self._ranking_for(options, None)
        return classic_odds(
            ranking, options, hand=hand, field=terms.field, seen=seen, pooled=terms.pooled
        )

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        exposed = [len(seat.cards) for seat in view.seats if seat.seat != view.you and seat.cards]
        pooled = len(exposed) if view.options["shift_cards"] == "one" else sum(exposed)
        return classic_odds(
            self._ranking_for(view.options, view.rules_version),
            view.options,
            hand=visible.cards,
            field=visible.field,
            seen=visible.rivals,
            pooled=pooled,
        )
