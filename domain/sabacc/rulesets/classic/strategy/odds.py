"""The exact odds of standing, drawing and trading, and of the shift that follows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Options
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.play.command import Play, Stand
from sabacc.rulesets.classic.phases import Draw, Trade
from sabacc.rulesets.classic.strategy.sums import (
    SHIFT_CHANCE,
    Future,
    Points,
    Scoring,
    Unseen,
    less,
)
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
    """`field` holds the protected cards, which are not also listed in `hand`."""

    field: WrittenCards = ()


def classic_odds(
    deck: Deck,
    scoring: Scoring,
    options: Options,
    *,
    hand: WrittenCards,
    field: WrittenCards,
    seen: WrittenCards,
) -> Odds:
    size, most, room = len(hand) + len(field), options["max_hand_size"], options["field_size"]
    check_size("hand", size, range(2, most + 1))
    if room is not None and len(field) > room:
        raise Invalid("field", f"The interference field holds at most {room}, not {len(field)}.")
    held, protected, others = supplied(deck, hand=hand, field=field, seen=seen)
    unseen = Unseen(scoring, held + protected + others)
    outlook, cards = _Outlook(scoring, unseen, options, scoring.of(protected)), scoring.of(held)
    choices = [outlook.of(Stand(), cards, 0)]
    if unseen.count and size < most:
        choices.append(outlook.of(Draw(), cards, 1))
    if unseen.count:
        choices += outlook.trades(held)
    return Odds(unseen.count, chance(outlook.shift), choices)


class _Outlook:
    def __init__(self, scoring: Scoring, unseen: Unseen, options: Options, field: Points) -> None:
        self.scoring, self.unseen, self.options, self.field = scoring, unseen, options, field
        self.shift = SHIFT_CHANCE[options["shift_trigger"]]
        self._result = cache(self._name_and_total)
        self._by_total = cache(self._tally_totals)

    def of(self, play: Play, cards: Points, new: int) -> Prospect:
        futures = self.unseen.shifted(self.field, cards, new, self.options)
        shifted = mixed([(future.weight, self._tally(future)) for future in futures])
        tally = self._tally(Future(self.field + cards, new))
        return prospect(play, tally, shifted or None, self.shift)

    def trades(self, held: Cards) -> Sequence[Prospect]:
        """Cards of one value have the same odds."""
        cards = self.scoring.of(held)
        by_value = {
            points: self.of(Trade(card), less(cards, points), 1)
            for points, card in dict(zip(cards, held, strict=True)).items()
        }
        alike = {card: by_value[self.scoring.points[card]] for card in held}
        return [replace(odds, play={**odds.play, "card": card}) for card, odds in alike.items()]

    def _tally(self, future: Future) -> Tally:
        tally = self._by_total(sum(future.kept), future.new)
        for special, ways in self.unseen.specials(future):
            plain = self._result(sum(special))
            tally = {**tally, plain: tally.get(plain, 0) - ways}
            tally[self.scoring.specials[special]] = ways
        return tally

    def _tally_totals(self, kept: int, new: int) -> Tally:
        tally: defaultdict[tuple[str, int | None], int] = defaultdict(int)
        for points, ways in self.unseen.sums(new).items():
            tally[self._result(kept + points)] += ways
        return tally

    def _name_and_total(self, points: int) -> tuple[str, int | None]:
        rank = self.scoring.rank(points)
        return rank.name, None if rank.bombed else rank.total


class ClassicOdds(OddsCalculator[ClassicOddsTerms]):
    terms = ClassicOddsTerms

    def __init__(
        self, deck_for: Callable[[Options], Deck], scoring: Callable[[Options], Scoring]
    ) -> None:
        self.deck_for = deck_for
        self._scoring = scoring

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: ClassicOddsTerms
    ) -> Odds:
        deck, scoring = self.deck_for(options), self._scoring(options)
        return classic_odds(deck, scoring, options, hand=hand, field=terms.field, seen=seen)

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        return self.for_cards(
            visible.cards, visible.rivals, view.options, ClassicOddsTerms(visible.field)
        )
