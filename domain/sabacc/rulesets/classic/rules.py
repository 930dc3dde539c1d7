"""The one implementation behind every classic rule set."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sabacc.events import events_in
from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Option, Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import collect_antes, deal_round, post_blinds, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets import house_rule_text
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.classic import events as classic_events
from sabacc.rulesets.classic import ranking
from sabacc.rulesets.classic.deck import classic_deck
from sabacc.rulesets.classic.events import TotalAnnounced, progress
from sabacc.rulesets.classic.phases import (
    CallHand,
    ClassicBetting,
    Draw,
    Drawing,
    Protect,
    Trade,
    shift,
)
from sabacc.rulesets.classic.rule_text import RULES
from sabacc.rulesets.classic.settlement import ClassicSettlement
from sabacc.rulesets.classic.showdown import Showdown
from sabacc.rulesets.classic.strategy.bot import classic_play
from sabacc.rulesets.classic.strategy.odds import ClassicOdds
from sabacc.rulesets.classic.strategy.sums import Scoring, scoring_for
from sabacc.rulesets.classic.style import Style
from sabacc.rulesets.classic.ties import find_tie, tie_break_rule
from sabacc.strategy.bot_turn import BotTurn


class Classic(RuleSet):
    deck = classic_deck()
    plays = (*BETTING_PLAYS, Draw, Trade, Stand, Protect, CallHand)
    events = events_in(classic_events)
    wording = Wording(deck, RULES, ranking.describe, tie_break_rule=tie_break_rule)
    house_rules = house_rule_text.FOR_CLASSIC_AND_SPIKE
    tie_rule = "CLS-17"
    ranking_rules = ranking.RankingRules()

    def __init__(
        self, id: str, title: str, summary: str, style: Style, options: Sequence[Option]
    ) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.style = style
        self.options = options
        self.wording = replace(self.wording, find_tie=partial(find_tie, self.rank))
        self.phases = {"betting": ClassicBetting(style), "drawing": Drawing(style)}
        self._round: list[Step] = [self.phases.get(name, shift) for name in style.round]
        hand_sizes, has_calls = range(2, len(self.deck.codes) + 1), style.after_call is not None
        self.settlement = ClassicSettlement(self, hand_sizes, self.rank, has_calls)
        self.odds = ClassicOdds(self.deck_for, self._scoring)

    def check_options(self, options: Options, version: int) -> None:
        if options["small_blind"] > options["big_blind"]:
            message = f"Must be at most the big blind, which is {options['big_blind']}."
            raise Invalid("options.small_blind", message)

    def deck_for(self, options: Options) -> Deck:
        return classic_deck(options["star_value"])

    def open_hand(self, context: DecisionContext) -> None:
        options = context.state.options
        collect_antes(context, options["sabacc_ante"], options["hand_ante"])
        post_blinds(
            context, options["small_blind"], options["big_blind"], options["heads_up_dealer_small"]
        )
        shuffle_deck(context, self.deck.codes)
        deal_round(context, 2)
        if self.style.announces_totals:
            for seat, in_hand in context.state.live_hand.seats.items():
                context.emit(TotalAnnounced(seat, self.rank(in_hand.cards, options).total))

    def step(self, state: State, index: int) -> tuple[int, Step]:
        style, hand = self.style, state.live_hand
        if (called_at := progress(state).called_at) is not None:
            last_trade = style.after_call == "last_trade" and hand.step == called_at
            return hand.round, self.phases["drawing"] if last_trade else self._last_step
        if style.opening_bet and index == 0:
            return 0, self.phases["betting"]
        played, position = divmod(index - style.opening_bet, len(self._round))
        if played == (style.rounds or state.options["max_rounds"]):
            return played, self._last_step
        return played + 1, self._round[position]

    def _last_step(self, context: DecisionContext) -> None:
        self.showdown(context, TieBreaks(context))

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        Showdown(context, tie_breaks, self.rank).settle()

    def rank(self, cards: Cards, options: Options) -> Rank:
        return ranking.rank_cards(cards, self.deck_for(options), options, self.ranking_rules)

    def holding(self, state: State, seat: int) -> Rank | None:
        in_hand = state.live_hand.seats[seat]
        cards = in_hand.cards + in_hand.field
        return self.rank(cards, state.options) if cards else None

    def ace_discount(self, options: Options) -> int:
        """How much less than 15 an Ace may count, for the odds and the bots."""
        return 0

    def bot_play(self, turn: BotTurn) -> Play:
        return classic_play(turn, self.style, self._scoring(turn.view.options))

    def _scoring(self, options: Options) -> Scoring:
        return scoring_for(self.deck_for(options), options, self.ace_discount(options))

    def details(self, state: State) -> dict[str, Any]:
        return {"caller": progress(state).caller}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        if not self.style.announces_totals:
            return {}
        return {"announced": progress(state).announced.get(seat)}
