"""The exact odds of each play of a Spike turn, and of the shift that follows."""

from collections import Counter
from fractions import Fraction

from sabacc.model.method_cache import cached_method
from sabacc.model.options import Options
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.state import DISCARD
from sabacc.model.view import View
from sabacc.play.command import Play
from sabacc.rulesets.house.rounds.schedule import has_step
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.patterns import HAND_SIZES
from sabacc.rulesets.spike.plays import Gain, Peek, peek_rule, prices_of
from sabacc.rulesets.spike.ranking import ranking_for
from sabacc.rulesets.spike.strategy.choices import Position
from sabacc.rulesets.spike.strategy.draws import Values, new_hands, pool_without
from sabacc.strategy.odds_calculator import OddsCalculator
from sabacc.strategy.probability import (
    Odds,
    Prospect,
    Tally,
    VisibleCards,
    Written,
    WrittenCards,
    chance,
    check_size,
    mixed,
    prospect,
    supplied,
)

DOUBLES = Fraction(1, 6)


class SpikeOddsTerms(Terms, frozen=True):
    """With the `top_discard`, which is not also listed in `seen`, the odds include each swap.

    `field` holds the face-up cards, which are not also listed in `hand`. With `peeked`, the last
    card of `hand` has just been drawn, and the choices are to keep or to discard.
    """

    top_discard: Written | None = None
    field: WrittenCards = ()
    peeked: bool = False


class _Outlook:
    def __init__(self, position: Position, options: Options) -> None:
        self.position, self.options = position, options
        self.ranking = ranking_for(options)
        self.unseen = sum(position.pool.values())
        self.has_shifts = has_step(options, "shift")
        self._new_hands = cached_method(self._count_new_hands)

    def of(self, play: Play) -> Prospect:
        hands = self.position.outcomes(play, lambda values: self.ranking.rank_values(values).key)
        tally: Counter[tuple[str, int | None]] = Counter()
        for values, ways in hands:
            rank = self.ranking.rank_values(values)
            tally[rank.name, rank.total] += ways
        return prospect(play, tally, self._shifted(play, len(hands[0][0])), DOUBLES)

    def _shifted(self, play: Play, size: int) -> Tally | None:
        """The hands after the play and a shift. After a peek they depend on the seat's choice.

        Whichever card was gained, the shift is as likely to deal any unseen cards as any others.
        """
        if not self.has_shifts or isinstance(play, Peek):
            return None
        face_up, gained = self.position.face_up, isinstance(play, Gain)
        double_spike = self.options["double_spike"] and face_up
        if (size if double_spike else size - len(face_up)) + gained > self.unseen:
            return None
        kept = tuple(values_of(self.position.face_up_after(play)))
        ordinary = self._new_hands(size - len(kept), kept)
        if not double_spike:
            return ordinary
        return mixed([(5, ordinary), (1, self._new_hands(size, ()))])  # one double in six is 1s

    def _count_new_hands(self, size: int, kept: Values) -> Tally:
        return new_hands(size, self.position.pool, self.ranking, kept)


class SpikeOdds(OddsCalculator[SpikeOddsTerms]):
    terms = SpikeOddsTerms

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: SpikeOddsTerms
    ) -> Odds:
        _check_hand(hand, options, terms)
        offered = () if terms.top_discard is None else (terms.top_discard,)
        held, face_up, top, others = supplied(
            DECK, hand=hand, field=terms.field, top_discard=offered, seen=seen
        )
        pool = pool_without(held + face_up + top + others)
        position = Position(held, face_up, top, pool, prices_of(options))
        outlook = _Outlook(position, options)
        plays = position.plays_after_peek() if terms.peeked else position.plays()
        shift = chance(DOUBLES) if outlook.has_shifts else None
        return Odds(outlook.unseen, shift, [outlook.of(play) for play in plays])

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        discards = visible.piles.get(DISCARD, ())
        peeked = view.details.get("peeking") == view.you
        terms = SpikeOddsTerms(discards[0] if discards else None, visible.field, peeked)
        return self.for_cards(visible.cards, visible.rivals + discards[1:], view.options, terms)


def _check_hand(hand: WrittenCards, options: Options, terms: SpikeOddsTerms) -> None:
    if terms.peeked and not peek_rule(prices_of(options)):
        raise Invalid("peeked", "These options have no play that draws a card and looks at it.")
    if terms.peeked and not hand:
        raise Invalid("hand", "After a peek, the hand ends with the card that was drawn.")
    if len(terms.field) > (most := options["opening"].count("deal_up")):
        raise Invalid("field", f"The opening deals {most} face up, not {len(terms.field)}.")
    sizes = range(HAND_SIZES.start + terms.peeked, HAND_SIZES.stop + terms.peeked)
    check_size("hand", len(hand) + len(terms.field), sizes)
