"""The two Corellian Spike rule sets, which differ only in their defaults."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sabacc.events import events_in
from sabacc.model.cards import Cards
from sabacc.model.options import Flag, Number, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.model.sheet import SheetSection
from sabacc.model.state import DISCARD, Hand, State
from sabacc.play.antes import collect_antes
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.settlement_rules import ByCardsAlone
from sabacc.play.showdown import HOUSE_TIE_RULE
from sabacc.play.stake_options import stake_options
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets.base import Usual
from sabacc.rulesets.house.named_hands.entries import titles_in
from sabacc.rulesets.house.named_hands.listing import ListedHand
from sabacc.rulesets.house.rounds import plays as shared_plays
from sabacc.rulesets.house.rounds.options import (
    MAX_ROUNDS,
    PEEKS,
    opening_option,
    plays_option,
    round_option,
)
from sabacc.rulesets.house.rounds.plays import Discard, Junk
from sabacc.rulesets.played_in_rounds import PlayedInRounds
from sabacc.rulesets.spike import blind_draw, ranking
from sabacc.rulesets.spike import events as spike_events
from sabacc.rulesets.spike.dealing import deal, deal_up, shift
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.listing import listed_hands
from sabacc.rulesets.spike.patterns import HAND_SIZES
from sabacc.rulesets.spike.phases import Drawing, SpikeBetting, has_peeked
from sabacc.rulesets.spike.piles import SpikeTieBreaks
from sabacc.rulesets.spike.plays import Gain, Keep, Peek, Swap, Take, peek_rule, prices_of
from sabacc.rulesets.spike.ranking import RANKING, TIE_ORDER, ranking_for
from sabacc.rulesets.spike.rule_text import RULES
from sabacc.rulesets.spike.sheet import spike_sheet
from sabacc.rulesets.spike.strategy.bot import spike_play
from sabacc.rulesets.spike.strategy.inference import SpikeInference
from sabacc.rulesets.spike.strategy.odds import SpikeOdds
from sabacc.rulesets.spike.table_notes import seat_notes
from sabacc.rulesets.spike.ties import (
    BLIND_DRAW_RULE,
    TIE_BREAK,
    find_reason,
    find_tie,
    tie_break_rule,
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


class Spike(PlayedInRounds):
    deck = DECK
    plays = (*BETTING_PLAYS, Gain, Swap, Stand, Junk, Take, Peek, Keep, Discard)
    events = events_in(spike_events, blind_draw, shared_plays)
    tie_breaks = SpikeTieBreaks
    tie_rule = BLIND_DRAW_RULE
    wording = Wording(
        DECK,
        RULES,
        ranking.describe,
        titles=titles_in,
        describe_titled=ranking.describe,
        tie_break_rule=tie_break_rule,
        find_tie=find_tie,
        find_reason=find_reason,
        field_name="face up",
        seat_notes=seat_notes,
    )
    odds = SpikeOdds()
    inference = SpikeInference()
    open_piles = (DISCARD,)

    def __init__(self, id: str, title: str, summary: str, **defaults: int) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.options = [
            replace(o, default=defaults.get(o.name, o.default))
            for o in (
                *_OPTIONS,
                *_ROUND_OPTIONS,
                *stake_options(sabacc_pot=True, blinds=False),
                RANKING,
                TIE_ORDER,
                TIE_BREAK,
            )
        ]
        self.phases = {"drawing": Drawing(), "betting": SpikeBetting()}
        self.automatic_steps = {"deal": deal, "deal_up": deal_up, "shift": shift}
        self.settlement = ByCardsAlone(self, HAND_SIZES, self.rank)

    def check_options(self, options: Options, version: int) -> None:
        # Levels that differ only in options that cannot spoil a ranking share one check of it.
        ranking_for({**options, "tie_order": [], "prime_sabacc": False})

    def take_forced_bets(self, context: DecisionContext) -> None:
        options = context.state.options
        collect_antes(context, options["sabacc_ante"], options["hand_ante"])

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        """Pays each pot to its best hand, and the sabacc pot to one that earns it (SPK-8)."""
        hand, options = context.state.live_hand, context.state.options
        ranks = {seat: self.rank(_held(hand, seat), options) for seat in hand.live}
        tie_rule = self.tie_rule_under(options)
        blind_draw.BlindDrawShowdown(
            context, tie_breaks, ranks, options["tie_break"], tie_rule, ranking.blind_merit
        ).settle(sabacc_pot_rule="SPK-8")

    def tie_rule_under(self, options: Options) -> str:
        return self.tie_rule if options["tie_break"] == "blind_draw" else HOUSE_TIE_RULE

    def rank(self, cards: Cards, options: Options) -> Rank:
        return ranking_for(options).rank(cards)

    def listed_hands(self, options: Options) -> list[ListedHand]:
        return listed_hands(ranking_for(options))

    def holding(self, state: State, seat: int) -> Rank | None:
        cards = _held(state.live_hand, seat)
        return self.rank(cards, state.options) if cards else None

    def details(self, state: State) -> dict[str, Any]:
        details = super().details(state)
        if peek_rule(prices_of(state.options)):
            peeking = state.phase == "drawing" and has_peeked(state)
            details["peeking"] = state.turn if peeking else None
        return details

    def usual_values(self, options: Options) -> dict[str, Usual]:
        return {
            "plays": Usual(prices_of({**options, "plays": None}), ("gain_cost", "swap_cost")),
            "ranking": Usual(ranking.usual_hands(options), ("prime_sabacc",)),
        }

    def sheet(self, options: Options, *, funded: bool) -> Iterable[SheetSection]:
        return spike_sheet(options, self.chips_needed(options), funded)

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
