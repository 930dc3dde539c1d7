"""The exact chances of standing, and of drawing from each pile."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import asdict

from sabacc.model.options import Options
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.play.command import Play, Stand
from sabacc.rulesets.kessel.deck import DECK, DISCARD_PILES, DRAW_PILES, face_of
from sabacc.rulesets.kessel.drawing import Drawing
from sabacc.rulesets.kessel.plays import DrawFromPile
from sabacc.rulesets.kessel.ranking import Pair
from sabacc.rulesets.kessel.settlement import KesselTerms, read_card, read_tokens, written_tokens
from sabacc.rulesets.kessel.strategy.outlook import Outlook, outlook, unseen_faces
from sabacc.strategy.odds_calculator import OddsCalculator
from sabacc.strategy.probability import (
    Odds,
    Prospect,
    VisibleCards,
    Written,
    WrittenCards,
    chance,
    check_size,
    prospect,
    supplied,
)


class KesselOddsTerms(KesselTerms, frozen=True):
    """The tokens in force, and the top card of each discard pile. Leave those out of `seen`."""

    sand_discard: Written | None = None
    blood_discard: Written | None = None


def kessel_odds(hand: WrittenCards, seen: WrittenCards, terms: KesselOddsTerms) -> Odds:
    check_size("hand", len(hand), range(2, 3))
    for card in seen:
        if DECK.read(card, "seen") not in DECK.cards:
            raise Invalid("seen", f"Say which deck {card!r} is from, as in 'sand:4'.")
    held = [read_card(card, slot, "hand") for slot, card in enumerate(hand)]
    tops = {
        pile: [read_card(top, slot, pile)]
        for slot, pile in enumerate(DISCARD_PILES)
        if (top := getattr(terms, pile)) is not None
    }
    known = [card for cards in supplied(DECK, hand=held, **tops, seen=seen) for card in cards]
    ahead, left = outlook(read_tokens(terms.tokens)), unseen_faces(known)
    pair = Pair(*map(face_of, held))
    choices = [_prospect(ahead, Stand(), {pair: 1})]
    for piles in (DRAW_PILES, DISCARD_PILES):
        for slot, pile in enumerate(piles):
            faces = left[slot] if piles is DRAW_PILES else Counter(map(face_of, tops.get(pile, ())))
            if faces:
                kept = ahead.after_drawing(pair, slot, faces)
                choices.append(_prospect(ahead, DrawFromPile(pile), kept))
    return Odds(len(DECK.codes) - len(known), None, choices)


def _prospect(ahead: Outlook, play: Play, pairs: Mapping[Pair, int]) -> Prospect:
    tally: Counter[tuple[str, int | None]] = Counter()
    differences: Counter[int] = Counter()
    for ending, ways in ahead.ended(pairs).items():
        rank = ahead.ranks[ending]
        tally[rank.name, rank.total] += ways
        differences[rank.details["difference"]] += ways
    itemised = [
        {"difference": difference, **asdict(chance(Fraction(ways, tally.total())))}
        for difference, ways in sorted(differences.items())
    ]
    return replace(prospect(play, tally), details={"differences": itemised})


class KesselOdds(OddsCalculator[KesselOddsTerms]):
    terms = KesselOddsTerms

    def for_cards(
        self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: KesselOddsTerms
    ) -> Odds:
        return kessel_odds(hand, seen, terms)

    def for_view(self, view: View, visible: VisibleCards) -> Odds | None:
        if view.phase != Drawing.name:
            return None
        tokens = written_tokens(view.details["tokens_in_force"], view.details["prime"])
        tops = {pile: cards[0] for pile, cards in visible.piles.items()}
        buried = tuple(card for cards in visible.piles.values() for card in cards[1:])
        return kessel_odds(visible.cards, visible.rivals + buried, KesselOddsTerms(tokens, **tops))
