"""Judging Coruscant Shift hands that were played with real cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sabacc.events.base import Event
from sabacc.events.narrator import listed
from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.play.pots import cut_pots
from sabacc.play.settlement_rules import PostedHand, SettlementRules
from sabacc.play.unknown_suits import suits_matter
from sabacc.rulesets.coruscant import ranking
from sabacc.rulesets.coruscant.events import TargetSet, ranks_at_showdown, target_of
from sabacc.rulesets.spike.deck import DECK


class CoruscantSettlement(SettlementRules[ranking.Target]):
    terms = ranking.Target
    term_choices = ranking.TERM_CHOICES

    def rank_hands(
        self, hands: Sequence[PostedHand], options: Options, terms: ranking.Target
    ) -> list[Rank]:
        rank_of = _ranking(terms, options)
        ranks = [rank_of(cards) for cards in self.real_cards(hands, options)]
        _check_suits(dict(enumerate(ranks)), dict(enumerate(hands)), rank_of, "hands")
        return [
            replace(rank, details={**rank.details, "suit_cards": None}) if _suitless(hand) else rank
            for rank, hand in zip(ranks, hands, strict=True)
        ]

    def announcements(self, laid_out: State) -> Iterable[Event]:
        aim = target_of(laid_out)
        return (TargetSet(aim.target, aim.suit),) if aim else ()

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, PostedHand],
        top: PostedHand,
        caller: int | None,
        terms: ranking.Target,
    ) -> State:
        if state.table.sabacc_pot:
            raise Invalid("sabacc_pot", "Coruscant Shift has no sabacc pot (COR-2).")
        staked = sum(in_hand.stake for in_hand in state.live_hand.seats.values())
        if state.live_hand.pot > staked and not state.options["fold_fee"]:
            cause = "In Coruscant Shift every chip in the pot is a stake, but for a fold_fee."
            raise Invalid("dead_chips", cause)
        state = super().lay_out(state, hands, top, caller, terms).with_hand(progress=terms)
        for seat in hands:
            state = state.with_seat_in_hand(seat, cards=(), field=state.live_hand.seats[seat].cards)
        if len(hands) > 1:
            ranks, rank_of = ranks_at_showdown(state), _ranking(terms, state.options)
            for pot in cut_pots(state.live_hand):
                _check_suits({seat: ranks[seat] for seat in pot.seats}, hands, rank_of, "seats")
        return state


def _ranking(terms: ranking.Target, options: Options) -> Callable[[Cards], Rank]:
    return lambda cards: ranking.rank_selection(cards, terms, options["pure_sabacc"])


def _suitless(hand: PostedHand) -> bool:
    return any(_is_suitless(DECK.read(card, "hands")) for card in hand)


def _is_suitless(card: str) -> bool:
    """A bare 0 can only be a sylop, which counts for every suit."""
    return card not in DECK.cards and card != "0"


def _check_suits(
    ranks: Mapping[int, Rank],
    hands: Mapping[int, PostedHand],
    rank_of: Callable[[Cards], Rank],
    field: str,
) -> None:
    """A bare value has no suit, so it is refused where its suit could change who wins (COR-12)."""
    best = max(rank.key[:2] for rank in ranks.values())
    nearest = sorted(number for number, rank in ranks.items() if rank.key[:2] == best)
    if len(nearest) > 1 and suits_matter(DECK, [hands[number] for number in nearest], rank_of):
        raise Invalid(
            field,
            f"{field.title()} {listed(map(str, nearest))} are equally near the target, so suits "
            "decide (COR-12). Name their cards by code, such as 'circle:5'.",
        )
