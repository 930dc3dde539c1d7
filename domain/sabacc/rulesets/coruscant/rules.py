"""The Coruscant Shift rule set."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sabacc.events import events_in
from sabacc.events.narrator import listed
from sabacc.model.cards import Cards
from sabacc.model.options import Choice, Flag, Number, Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.model.table import ShownHand
from sabacc.model.types import replace
from sabacc.play.betting import BETTING_PLAYS, Betting
from sabacc.play.command import Play
from sabacc.play.context import Flow
from sabacc.play.dealing import collect_antes, deal_round, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.pots import cut_pots
from sabacc.play.rules import RuleSet
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.coruscant import events as coruscant_events
from sabacc.rulesets.coruscant import ranking
from sabacc.rulesets.coruscant.events import target_of
from sabacc.rulesets.coruscant.phases import (
    HAND_SIZE,
    Improve,
    Improving,
    Select,
    Selecting,
    roll_target,
    shift,
)
from sabacc.rulesets.coruscant.rule_text import RULES
from sabacc.rulesets.coruscant.strategy.bot import coruscant_play
from sabacc.rulesets.coruscant.strategy.odds import (
    CoruscantOddsTerms,
    coruscant_odds,
    odds_once_selected,
)
from sabacc.rulesets.spike import blind_draw
from sabacc.rulesets.spike.deck import DECK
from sabacc.strategy.bot_turn import Turn
from sabacc.strategy.probability import Odds, Sight, WrittenCards

if TYPE_CHECKING:
    from sabacc.views import View

Written = Sequence[str | int]  # codes or bare values


class CoruscantShift(RuleSet):
    id = "coruscant-shift"
    title = "Coruscant Shift"
    summary = "The game of the starcruiser Halcyon: select cards to hit a target that dice set."
    deck = DECK
    options = (
        Number("hand_ante", "What each seat pays into the hand pot.", 2),
        Number("min_bet", "The smallest bet, and the smallest raise.", 1, 1),
        Flag("betting", "The seats bet before and after the shift.", True),
        Flag("pure_sabacc", "The two sylops alone win, whatever the target.", False),
        Choice("final_tie", "How level selections are settled.", "draw", ("draw", "split")),
    )
    plays = (*BETTING_PLAYS, Select, Improve)
    events = events_in(coruscant_events, blind_draw)
    rulebook = RULES
    tie_rule = "COR-15"
    hand_sizes = range(1, HAND_SIZE + 1)
    terms = ranking.Target
    term_choices = ranking.TERM_CHOICES
    odds_terms = CoruscantOddsTerms

    def __init__(self) -> None:
        self.phases = {phase.name: phase for phase in (Selecting(), Betting(), Improving())}

    def chips_needed(self, options: Options) -> int:
        return 1 if options["betting"] or options["hand_ante"] else 0

    def has_betting(self, options: Options) -> bool:
        return bool(options["betting"])

    def open_hand(self, flow: Flow) -> None:
        collect_antes(flow, 0, flow.state.options["hand_ante"])
        shuffle_deck(flow, DECK.codes)
        deal_round(flow, HAND_SIZE)
        roll_target(flow)

    def step(self, state: State, index: int) -> tuple[int, Step]:
        betting = self.phases["betting"]
        steps: list[tuple[int, Step]] = [
            (1, self.phases["selecting"]),
            (1, betting),
            (1, shift),
            (2, betting),
            (2, self.phases["improving"]),
            (2, lambda flow: self.showdown(flow, TieBreaks(flow))),
        ]
        return [step for step in steps if state.options["betting"] or step[1] is not betting][index]

    def showdown(self, flow: Flow, tie_breaks: TieBreaks) -> None:
        """COR-9."""
        merit = ranking.blind_merit if flow.state.options["final_tie"] == "draw" else None
        showdown = blind_draw.Showdown(flow, tie_breaks, self._ranks(flow.state), merit)
        showdown.end_hand(*showdown.pay_hand_pot())

    def rank(self, cards: Cards, options: Options, terms: ranking.Target) -> Rank:
        return ranking.rank_selection(cards, terms, options["pure_sabacc"])

    def holding(self, state: State, seat: int) -> Rank | None:
        selection, aim = state.play.places[seat].field, target_of(state)
        return self.rank(selection, state.options, aim) if selection and aim else None

    def judge(self, hands: Sequence[Written], options: Options, terms: Any) -> list[Rank]:
        ranks = super().judge(hands, options, terms)
        _check_suits(dict(enumerate(ranks)), dict(enumerate(hands)), "hands")
        return [
            replace(rank, details={**rank.details, "suit_cards": None}) if _suitless(hand) else rank
            for rank, hand in zip(ranks, hands, strict=True)
        ]

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, Written],
        top: Written,
        caller: int | None,
        terms: ranking.Target,
    ) -> State:
        if state.table.sabacc_pot:
            raise Invalid("sabacc_pot", "Coruscant Shift has no sabacc pot (COR-2).")
        if state.play.pot > sum(place.stake for place in state.play.places.values()):
            raise Invalid("dead_chips", "In Coruscant Shift every chip in the pot is a stake.")
        state = super().lay_out(state, hands, top, caller, terms).with_hand(own=terms)
        for seat in hands:
            state = state.with_place(seat, cards=(), field=state.play.places[seat].cards)
        if len(hands) > 1:
            ranks = self._ranks(state)
            for pot in cut_pots(state.play):
                _check_suits({seat: ranks[seat] for seat in pot.seats}, hands, "seats")
        return state

    def odds(self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: Any) -> Odds:
        return coruscant_odds(hand, seen, terms, options["pure_sabacc"])

    def odds_in(self, view: "View", sight: Sight) -> Odds | None:
        if (target := view.details["target"]) is None:
            return None
        if view.round == 1 and sight.field:
            return odds_once_selected(sight, target, view.options["pure_sabacc"])
        terms = CoruscantOddsTerms(target, selection=sight.field)
        return self.odds(sight.cards, sight.rivals, view.options, terms) if sight.cards else None

    def bot_play(self, turn: Turn) -> Play:
        return coruscant_play(turn)

    def describe(self, name: str, total: int) -> str:
        return ranking.describe(name, total)

    def describe_rank(self, rank: Rank | ShownHand) -> str:
        return ranking.describe(rank.name, rank.total, rank.details.get("distance"))

    def details(self, state: State) -> dict[str, Any]:
        aim = target_of(state)
        return {"target": aim.target if aim else None, "suit": aim.suit if aim else None}

    def _ranks(self, state: State) -> dict[int, Rank]:
        hand = state.play
        return {s: self.rank(hand.places[s].field, state.options, hand.own) for s in hand.live}


def _suitless(hand: Written) -> bool:
    return any(isinstance(card, int) and card != 0 for card in hand)


def _check_suits(ranks: Mapping[int, Rank], hands: Mapping[int, Written], field: str) -> None:
    """A bare value has no suit, so it is refused where COR-12 would have to count it."""
    best = max(rank.key[:2] for rank in ranks.values())
    nearest = sorted(number for number, rank in ranks.items() if rank.key[:2] == best)
    if len(nearest) > 1 and any(_suitless(hands[number]) for number in nearest):
        raise Invalid(
            field,
            f"{field.title()} {listed(map(str, nearest))} are equally near the target, so suits "
            "decide (COR-12). Name their cards by code, such as 'circle:5'.",
        )


CORUSCANT_SHIFT = CoruscantShift()
