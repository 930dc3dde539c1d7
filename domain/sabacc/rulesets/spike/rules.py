"""The two Corellian Spike rule sets, which differ only in their defaults."""

from dataclasses import replace
from typing import Any

from sabacc.events import events_in
from sabacc.model.cards import Cards
from sabacc.model.options import Flag, Number, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.model.state import DISCARD, Hand, State
from sabacc.model.table import Result
from sabacc.model.ties import Tie, TieBreakRule, tie_among_equals
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import collect_antes
from sabacc.play.pots import pay_sabacc_pot
from sabacc.play.settlement_rules import ByCardsAlone
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets.rounds import plays as shared_plays
from sabacc.rulesets.rounds.options import (
    MAX_ROUNDS,
    PEEKS,
    opening_option,
    plays_option,
    round_option,
)
from sabacc.rulesets.rounds.plays import Discard, Junk
from sabacc.rulesets.rounds.rules import PlayedInRounds
from sabacc.rulesets.spike import blind_draw, ranking
from sabacc.rulesets.spike import events as spike_events
from sabacc.rulesets.spike.dealing import deal, deal_up, shift
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.phases import Drawing, SpikeBetting, has_peeked
from sabacc.rulesets.spike.piles import SpikeTieBreaks
from sabacc.rulesets.spike.plays import Gain, Keep, Peek, Swap, Take, peek_rule, prices_of
from sabacc.rulesets.spike.rule_text import RULES
from sabacc.rulesets.spike.strategy.bot import spike_play
from sabacc.rulesets.spike.strategy.odds import (
    HAND_SIZES,
    SpikeOdds,
)
from sabacc.strategy.bot_turn import BotTurn

_OPTIONS = always_recorded(
    Flag("betting", "The betting steps are played.", False),
    Number("hand_ante", "What each seat pays into the hand pot.", 0),
    Number("sabacc_ante", "What each seat pays into the sabacc pot.", 0),
    Number("min_bet", "The smallest bet, and the smallest raise.", 1, 1),
    Number("gain_cost", "What a gain costs.", 0),
    Number("swap_cost", "What a swap costs.", 0),
    Flag("prime_sabacc", "10, -10 and a sylop rank above every Yee-Haa.", False),
)

_ROUND_OPTIONS = (
    MAX_ROUNDS,
    opening_option(["deal"], "deal_up"),
    round_option(["drawing", "betting", "shift"]),
    plays_option("take", "swap", *PEEKS),
    Flag("double_spike", "Two 1s shift the face-up cards too.", False),
)


def _held(hand: Hand, seat: int) -> Cards:
    """A seat's whole hand, in which the face-up cards are its `field`."""
    return hand.seats[seat].cards + hand.seats[seat].field


def _tie_break_rule(options: Options) -> TieBreakRule | None:
    return TieBreakRule(
        "blind_draw", "Turn up one card for each tied hand: nearest 0 wins, and then positive."
    )


class Spike(PlayedInRounds):
    deck = DECK
    plays = (*BETTING_PLAYS, Gain, Swap, Stand, Junk, Take, Peek, Keep, Discard)
    events = events_in(spike_events, blind_draw, shared_plays)
    tie_breaks = SpikeTieBreaks
    tie_rule = "SPK-29"
    odds = SpikeOdds()
    open_piles = (DISCARD,)

    def __init__(self, id: str, title: str, summary: str, **defaults: int) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.options = [
            replace(o, default=defaults.get(o.name, o.default))
            for o in (*_OPTIONS, *_ROUND_OPTIONS)
        ]
        self.phases = {"drawing": Drawing(), "betting": SpikeBetting()}
        self.automatic_steps = {"deal": deal, "deal_up": deal_up, "shift": shift}
        self.settlement = ByCardsAlone(self, HAND_SIZES, self.rank)
        self.wording = Wording(
            DECK, RULES, ranking.describe, tie_break_rule=_tie_break_rule, find_tie=self._find_tie
        )

    def take_forced_bets(self, context: DecisionContext) -> None:
        options = context.state.options
        collect_antes(context, options["sabacc_ante"], options["hand_ante"])

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        """SPK-8."""
        hand, options = context.state.live_hand, context.state.options
        ranks = {seat: self.rank(_held(hand, seat), options) for seat in hand.live}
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
        cards = _held(state.live_hand, seat)
        return self.rank(cards, state.options) if cards else None

    def details(self, state: State) -> dict[str, Any]:
        if not peek_rule(prices_of(state.options)):
            return {}
        return {"peeking": state.turn if state.phase == "drawing" and has_peeked(state) else None}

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
