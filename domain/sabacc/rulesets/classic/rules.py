"""The one implementation behind every classic rule set."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sabacc.events import events_in
from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Option, Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.command import Play, Stand
from sabacc.play.context import Flow
from sabacc.play.dealing import collect_antes, deal_round, post_blinds, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.rules import RuleSet
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.classic import events as classic_events
from sabacc.rulesets.classic import ranking
from sabacc.rulesets.classic.deck import classic_deck
from sabacc.rulesets.classic.events import Progress, TotalAnnounced, progress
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
from sabacc.rulesets.classic.showdown import Showdown
from sabacc.rulesets.classic.strategy.bot import classic_play
from sabacc.rulesets.classic.strategy.odds import ClassicOddsTerms, classic_odds
from sabacc.rulesets.classic.strategy.sums import Scoring, scoring_for
from sabacc.rulesets.classic.style import Style
from sabacc.strategy.bot_turn import Turn
from sabacc.strategy.probability import Odds, Sight, WrittenCards

if TYPE_CHECKING:
    from sabacc.views import View


class Classic(RuleSet):
    deck = classic_deck()
    plays = (*BETTING_PLAYS, Draw, Trade, Stand, Protect, CallHand)
    events = events_in(classic_events)
    rulebook = RULES
    tie_rule = "CLS-17"
    hand_sizes = range(2, 77)
    odds_terms = ClassicOddsTerms
    ranking_rules = ranking.RankingRules()

    def __init__(
        self, id: str, title: str, summary: str, style: Style, options: Sequence[Option]
    ) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.style = style
        self.options = options
        self.phases = {"betting": ClassicBetting(style), "drawing": Drawing(style)}
        self._round: list[Step] = [self.phases.get(name, shift) for name in style.round]

    def pin(self, chosen: Options) -> dict[str, Any]:
        options = super().pin(chosen)
        if options["small_blind"] > options["big_blind"]:
            message = f"Must be at most the big blind, which is {options['big_blind']}."
            raise Invalid("options.small_blind", message)
        return options

    def deck_for(self, options: Options) -> Deck:
        return classic_deck(options["star_value"])

    def open_hand(self, flow: Flow) -> None:
        options = flow.state.options
        collect_antes(flow, options["sabacc_ante"], options["hand_ante"])
        post_blinds(
            flow, options["small_blind"], options["big_blind"], options["heads_up_dealer_small"]
        )
        shuffle_deck(flow, self.deck.codes)
        deal_round(flow, 2)
        if self.style.announces_totals:
            for seat, place in flow.state.play.places.items():
                flow.emit(TotalAnnounced(seat, self.rank(place.cards, options, None).total))

    def step(self, state: State, index: int) -> tuple[int, Step]:
        style, hand = self.style, state.play
        if (called_at := progress(state).called_at) is not None:
            last_trade = style.after_call == "last_trade" and hand.step == called_at
            return hand.round, self.phases["drawing"] if last_trade else self._last_step
        if style.opening_bet and index == 0:
            return 0, self.phases["betting"]
        played, position = divmod(index - style.opening_bet, len(self._round))
        if played == (style.rounds or state.options["max_rounds"]):
            return played, self._last_step
        return played + 1, self._round[position]

    def _last_step(self, flow: Flow) -> None:
        self.showdown(flow, TieBreaks(flow))

    def showdown(self, flow: Flow, tie_breaks: TieBreaks) -> None:
        Showdown(flow, tie_breaks).settle()

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, Sequence[str | int]],
        top: Sequence[str | int],
        caller: int | None,
        terms: Any,
    ) -> State:
        if self.style.after_call is not None:
            state, caller = state.with_hand(own=Progress(caller)), None
        return super().lay_out(state, hands, top, caller, terms)

    def rank(self, cards: Cards, options: Options, terms: Any) -> Rank:
        return ranking.rank_cards(cards, self.deck_for(options), options, self.ranking_rules)

    def ace_discount(self, options: Options) -> int:
        """How much less than 15 an Ace may count, for the odds and the bots."""
        return 0

    def odds(self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: Any) -> Odds:
        deck, scoring = self.deck_for(options), self._scoring(options)
        return classic_odds(deck, scoring, options, hand=hand, field=terms.field, seen=seen)

    def odds_in(self, view: "View", sight: Sight) -> Odds | None:
        return self.odds(sight.cards, sight.rivals, view.options, ClassicOddsTerms(sight.field))

    def bot_play(self, turn: Turn) -> Play:
        return classic_play(turn, self.style, self._scoring(turn.view.options))

    def _scoring(self, options: Options) -> Scoring:
        return scoring_for(self.deck_for(options), options, self.ace_discount(options))

    def describe(self, name: str, total: int) -> str:
        return ranking.describe(name, total)

    def details(self, state: State) -> dict[str, Any]:
        return {"caller": progress(state).caller}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        if not self.style.announces_totals:
            return {}
        return {"announced": progress(state).announced.get(seat)}
