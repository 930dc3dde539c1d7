"""The Coruscant Shift rule set."""

from collections.abc import Iterable
from typing import Any

from sabacc.events import events_in
from sabacc.model.options import Choice, Flag, Number, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.model.sheet import SheetSection
from sabacc.model.state import State
from sabacc.play.antes import collect_antes
from sabacc.play.betting import BETTING_PLAYS, Betting
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_round, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.stake_options import stake_options
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.coruscant import events as coruscant_events
from sabacc.rulesets.coruscant import ranking
from sabacc.rulesets.coruscant.events import ranks_at_showdown, target_of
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
from sabacc.rulesets.coruscant.settlement import CoruscantSettlement
from sabacc.rulesets.coruscant.sheet import coruscant_sheet
from sabacc.rulesets.coruscant.strategy.bot import coruscant_play
from sabacc.rulesets.coruscant.strategy.inference import CoruscantInference
from sabacc.rulesets.coruscant.strategy.odds import (
    CoruscantOdds,
)
from sabacc.rulesets.coruscant.table_notes import table_notes
from sabacc.rulesets.coruscant.ties import TIE_RULE, find_tie, tie_break_rule
from sabacc.rulesets.spike import blind_draw
from sabacc.rulesets.spike.deck import DECK
from sabacc.strategy.bot_turn import BotTurn


class CoruscantShift(RuleSet):
    id = "coruscant-shift"
    title = "Coruscant Shift"
    summary = "The game of the starcruiser Halcyon: select cards to hit a target that dice set."
    deck = DECK
    options = always_recorded(
        Number("hand_ante", "What each seat pays into the hand pot.", 2),
        Number("min_bet", "The smallest bet, and the smallest raise.", 1, 1),
        Flag("betting", "The seats bet before and after the shift.", True),
        Flag("pure_sabacc", "The two sylops alone win, whatever the target.", False),
        Choice("final_tie", "How level selections are settled.", "draw", ("draw", "split")),
    ) + stake_options(sabacc_pot=False, blinds=False)
    plays = (*BETTING_PLAYS, Select, Improve)
    events = events_in(coruscant_events, blind_draw)
    wording = Wording(
        DECK,
        RULES,
        ranking.describe,
        lambda hand: ranking.describe(hand.name, hand.total, hand.details.get("distance")),
        tie_break_rule=tie_break_rule,
        find_tie=find_tie,
        find_reason=lambda rule, *_: ranking.REASONS.get(rule),
        field_name="selected",
        table_notes=table_notes,
    )
    odds = CoruscantOdds()
    inference = CoruscantInference()
    tie_rule = TIE_RULE

    def __init__(self) -> None:
        self.phases = {phase.name: phase for phase in (Selecting(), Betting(), Improving())}
        self.settlement = CoruscantSettlement(self, range(1, HAND_SIZE + 1))

    def chips_needed(self, options: Options) -> int:
        return 1 if options["betting"] or options["hand_ante"] else 0

    def has_betting(self, options: Options) -> bool:
        return bool(options["betting"])

    def open_hand(self, context: DecisionContext) -> None:
        collect_antes(context, 0, context.state.options["hand_ante"])
        shuffle_deck(context, DECK.codes)
        deal_round(context, HAND_SIZE)
        roll_target(context)

    def step(self, state: State, index: int) -> tuple[int, Step]:
        betting = self.phases["betting"]
        steps: list[tuple[int, Step]] = [
            (1, self.phases["selecting"]),
            (1, betting),
            (1, shift),
            (2, betting),
            (2, self.phases["improving"]),
            (2, lambda context: self.showdown(context, TieBreaks(context))),
        ]
        return [step for step in steps if state.options["betting"] or step[1] is not betting][index]

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        """Shows the selections and pays each pot to the best of them (COR-9)."""
        state = context.state
        tie_break = "blind_draw" if state.options["final_tie"] == "draw" else "split"
        blind_draw.BlindDrawShowdown(
            context, tie_breaks, ranks_at_showdown(state), tie_break, TIE_RULE, ranking.blind_merit
        ).settle(sabacc_pot_rule=None)

    def holding(self, state: State, seat: int) -> Rank | None:
        selection, aim = state.live_hand.seats[seat].field, target_of(state)
        if not selection or aim is None:
            return None
        return ranking.rank_selection(selection, aim, state.options["pure_sabacc"])

    def sheet(self, options: Options, *, funded: bool) -> Iterable[SheetSection]:
        return coruscant_sheet(options, self.chips_needed(options))

    def bot_play(self, turn: BotTurn) -> Play:
        return coruscant_play(turn)

    def details(self, state: State) -> dict[str, Any]:
        aim = target_of(state)
        return {"target": aim.target if aim else None, "suit": aim.suit if aim else None}


CORUSCANT_SHIFT = CoruscantShift()
