"""The two Corellian Spike rule sets, which differ only in their defaults."""

from dataclasses import replace

from sabacc.events import events_in
from sabacc.model.cards import Cards
from sabacc.model.options import Flag, Number, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.model.state import DISCARD, State
from sabacc.model.table import Result
from sabacc.model.ties import Tie, TieBreakRule, tie_among_equals
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import collect_antes, deal_round, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.pots import pay_sabacc_pot
from sabacc.play.settlement_rules import ByCardsAlone
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets import house_rule_text
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.spike import blind_draw, ranking
from sabacc.rulesets.spike import events as spike_events
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.phases import ROUNDS, Drawing, Gain, Junk, SpikeBetting, Swap, roll_dice
from sabacc.rulesets.spike.piles import SpikeTieBreaks, turn_up
from sabacc.rulesets.spike.rule_text import RULES
from sabacc.rulesets.spike.strategy.bot import spike_play
from sabacc.rulesets.spike.strategy.odds import (
    HAND_SIZES,
    SpikeOdds,
)
from sabacc.strategy.bot_turn import BotTurn

_OPTIONS = always_recorded(
    Flag("betting", "A betting round follows each round of turns.", False),
    Number("hand_ante", "What each seat pays into the hand pot.", 0),
    Number("sabacc_ante", "What each seat pays into the sabacc pot.", 0),
    Number("min_bet", "The smallest bet, and the smallest raise.", 1, 1),
    Number("gain_cost", "What a gain costs.", 0),
    Number("swap_cost", "What a swap costs.", 0),
    Flag("prime_sabacc", "10, -10 and a sylop rank above every Yee-Haa.", False),
)


def _tie_break_rule(options: Options) -> TieBreakRule | None:
    return TieBreakRule(
        "blind_draw", "Turn up one card for each tied hand: nearest 0 wins, and then positive."
    )


class Spike(RuleSet):
    deck = DECK
    plays = (*BETTING_PLAYS, Gain, Swap, Stand, Junk)
    events = events_in(spike_events, blind_draw)
    house_rules = house_rule_text.FOR_CLASSIC_AND_SPIKE
    tie_rule = "SPK-29"
    odds = SpikeOdds()
    open_piles = (DISCARD,)

    def __init__(self, id: str, title: str, summary: str, **defaults: int) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.options = [replace(o, default=defaults.get(o.name, o.default)) for o in _OPTIONS]
        self.phases = {"drawing": Drawing(), "betting": SpikeBetting()}
        self.settlement = ByCardsAlone(self, HAND_SIZES, self.rank)
        self.wording = Wording(
            DECK, RULES, ranking.describe, tie_break_rule=_tie_break_rule, find_tie=self._find_tie
        )

    def chips_needed(self, options: Options) -> int:
        for_chips = options["betting"] or options["hand_ante"] or options["sabacc_ante"]
        return super().chips_needed(options) if for_chips else 0

    def has_betting(self, options: Options) -> bool:
        return bool(options["betting"])

    def open_hand(self, context: DecisionContext) -> None:
        options = context.state.options
        collect_antes(context, options["sabacc_ante"], options["hand_ante"])
        shuffle_deck(context, DECK.codes)
        deal_round(context, 2)
        turn_up(context)

    def step(self, state: State, index: int) -> tuple[int, Step]:
        betting = [self.phases["betting"]] if state.options["betting"] else []
        steps: list[Step] = [self.phases["drawing"], *betting, roll_dice]
        played, position = divmod(index, len(steps))
        if played == ROUNDS:
            return played, lambda context: self.showdown(context, SpikeTieBreaks(context))
        return played + 1, steps[position]

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        """SPK-8."""
        hand, options = context.state.live_hand, context.state.options
        ranks = {seat: self.rank(hand.seats[seat].cards, options) for seat in hand.live}
        showdown = blind_draw.Showdown(
            context, tie_breaks, ranks, ranking.blind_merit, self.tie_rule
        )
        winners, rule = showdown.pay_hand_pot()
        if ranks[winners[0]].total == 0:
            pay_sabacc_pot(context, winners, "SPK-8")
        showdown.end_hand(winners, rule)

    def _find_tie(self, result: Result, options: Options) -> Tie | None:
        if result.rule != self.tie_rule:
            return None
        return tie_among_equals(
            result, "blind_draw", lambda shown: self.rank(shown.cards, options).key
        )

    def rank(self, cards: Cards, options: Options) -> Rank:
        return ranking.rank_values(values_of(cards), options["prime_sabacc"])

    def holding(self, state: State, seat: int) -> Rank | None:
        cards = state.live_hand.seats[seat].cards
        return self.rank(cards, state.options) if cards else None

    def bot_play(self, turn: BotTurn) -> Play:
        return spike_play(turn)


CORELLIAN_SPIKE = Spike(
    "corellian-spike",
    "Corellian Spike",
    "The game of the Galaxy's Edge box: three rounds to reach 0, with no chips needed.",
)

BLACK_SPIRE = Spike(
    "black-spire",
    "Black Spire Sabacc",
    "Corellian Spike for chips: antes, three betting rounds and the Prime Sabacc.",
    betting=True,
    hand_ante=1,
    sabacc_ante=2,
    prime_sabacc=True,
)
