"""Kessel Sabacc as a rule set. A round is a hand, a stock is a stack, and a turn is a round."""

from collections.abc import Iterable
from typing import Any

from sabacc.events import events_in
from sabacc.events.game import GameEnded
from sabacc.events.narrator import Narrator
from sabacc.events.seats import ChipsAdded
from sabacc.model.options import Choice, Number, Options, always_recorded
from sabacc.model.ranking import Rank
from sabacc.model.sheet import SheetSection
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.model.types import HIDDEN
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_round, shuffle_deck
from sabacc.play.phase import Phase, Step
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.kessel import card_events, chip_events, ranking, token_events
from sabacc.rulesets.kessel.card_events import DiscardPileStarted
from sabacc.rulesets.kessel.chip_events import StockReduced
from sabacc.rulesets.kessel.deck import DECK, DISCARD_PILES, DRAW_PILES, SUITS
from sabacc.rulesets.kessel.drawing import Drawing
from sabacc.rulesets.kessel.picking import PickingTokens, deal_tokens, hand_out_tokens
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PickToken, PlayToken
from sabacc.rulesets.kessel.progress import TURNS, embargoed, must_pick_die, progress
from sabacc.rulesets.kessel.rule_text import RULES
from sabacc.rulesets.kessel.settlement import (
    KesselSettlement,
)
from sabacc.rulesets.kessel.sheet import kessel_sheet
from sabacc.rulesets.kessel.showdown import (
    TIE_RULE,
    ValuingImposter,
    current_rank,
    reveal,
    roll_for_imposter,
    settle_round,
    unvalued_imposters,
)
from sabacc.rulesets.kessel.strategy.bot import kessel_play
from sabacc.rulesets.kessel.strategy.inference import KesselInference
from sabacc.rulesets.kessel.strategy.odds import KesselOdds
from sabacc.rulesets.kessel.table_notes import seat_notes, table_notes
from sabacc.rulesets.kessel.token_events import ShiftTokensReturned
from sabacc.rulesets.kessel.tokens import held_tokens, played_tokens
from sabacc.strategy.bot_turn import BotTurn

PICKING, DRAWING, VALUING = PickingTokens(), Drawing(), ValuingImposter()


class KesselNarrator(Narrator):
    def heading(self, phase: str, number: int) -> str | None:
        return f"Turn {number}:" if phase == DRAWING.name else None


class Kessel(RuleSet):
    id = "kessel"
    title = "Kessel Sabacc"
    summary = "The game of Star Wars Outlaws: match two cards, and be the last player with chips."
    deck = DECK
    options = always_recorded(
        Number("starting_chips", "Each player's stock. A seat's `stack` is ignored.", 6, 1, 20),
        Number("tokens_per_player", "How many shift tokens each player gets.", 3, 0, 3),
        Choice("token_choice", "How players get their tokens.", "pick", ("pick", "random")),
    )
    plays = (PickToken, PlayToken, DrawFromPile, DiscardOne, Stand, PickDie)
    events = events_in(card_events, chip_events, token_events)
    wording = Wording(
        DECK,
        RULES,
        ranking.describe,
        lambda hand: ranking.describe(hand.name, hand.total, hand.details.get("difference")),
        KesselNarrator,
        find_reason=ranking.find_reason,
        table_notes=table_notes,
        seat_notes=seat_notes,
    )
    odds = KesselOdds()
    inference = KesselInference()
    tie_rule = TIE_RULE
    max_seats = 4
    side_pots = False
    open_piles = DISCARD_PILES
    keeps_secrets = True
    chips_leave_play = True
    options_fixed = True
    stacks_fixed_by = "KES-2"

    def __init__(self) -> None:
        self.phases = {phase.name: phase for phase in (PICKING, DRAWING, VALUING)}
        self.settlement = KesselSettlement(self, range(2, 3))

    def starting_stack(self, options: Options, asked: int | None) -> int:
        return int(options["starting_chips"])

    def has_betting(self, options: Options) -> bool:
        return False

    def closed_by(self, table: Table) -> str | None:
        return "KES-2" if table.standing_hands else super().closed_by(table)

    def options_changed(self, context: DecisionContext, before: Options) -> None:
        """Stocks and tokens are handed out before the first deal, so they are put right now."""
        table = context.state.table
        after = self.next_options(table)
        more_chips = after["starting_chips"] - before["starting_chips"]
        new_tokens = any(after[n] != before[n] for n in ("tokens_per_player", "token_choice"))
        for number, seat in enumerate(table.seats):
            change = max(more_chips, -seat.stack)  # a ruling on a withdrawn hand may have left less
            if change and seat.kind != "empty":
                moved = ChipsAdded if change > 0 else StockReduced
                context.emit(moved(number, abs(change)))
            if new_tokens and seat.kept:
                context.emit(ShiftTokensReturned(number))

    def open_hand(self, context: DecisionContext) -> None:
        if context.state.table.settings.wait_for_invited:  # bots may not have picked (HOU-30)
            deal_tokens(context, context.state.live_hand.seats)
        for suit, pile in zip(SUITS, DRAW_PILES, strict=True):
            shuffle_deck(context, tuple(c for c in DECK.codes if DECK[c].suit == suit), pile)
        for pile in DRAW_PILES:
            deal_round(context, 1, pile)
        for pile in DRAW_PILES:
            context.emit(DiscardPileStarted(context.state.live_hand.pile(pile)[0]))

    def step(self, state: State, index: int) -> tuple[int, Step]:
        hand = state.live_hand
        seats_in_hand = hand.seats.values()
        if not all(in_hand.shown for in_hand in seats_in_hand):
            if index < TURNS and not all(in_hand.stood for in_hand in seats_in_hand):
                return index + 1, DRAWING
            return hand.round, reveal
        if must_pick_die(state):
            return hand.round, VALUING
        return hand.round, roll_for_imposter if unvalued_imposters(state) else settle_round

    def between_hands(self, context: DecisionContext) -> tuple[Phase, int] | None:
        table = context.state.table
        if table.last_result is None:
            seat = hand_out_tokens(context, self.dealt_in(table))
            return None if seat is None else (PICKING, seat)
        if len(still_in := self.dealt_in(table)) < 2:
            context.emit(GameEnded(tuple(still_in or sorted(table.last_result.winners))))
        return None

    def holding(self, state: State, seat: int) -> Rank | None:
        return current_rank(state, seat)

    def sheet(self, options: Options, *, funded: bool) -> Iterable[SheetSection]:
        return kessel_sheet(options)

    def bot_play(self, turn: BotTurn) -> Play:
        return kessel_play(turn)

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        settle_round(context)

    def details(self, state: State) -> dict[str, Any]:
        in_force = progress(state).in_force
        return {"tokens_in_force": list(in_force.tokens), "prime": in_force.prime}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        in_hand = state.hand.seats.get(seat) if state.hand else None
        so_far = progress(state)
        return {
            "tokens": [t if own and t != HIDDEN else None for t in held_tokens(state, seat)],
            "played_tokens": played_tokens(state, seat),
            "token_this_turn": state.moves[0]
            if in_hand and state.turn == seat and state.moves
            else None,
            "standing": bool(in_hand and in_hand.stood),
            "immune": seat in so_far.immune,
            "embargoed": bool(in_hand) and embargoed(state, seat),
            "imposters": [so_far.imposters.get((seat, slot)) for slot in range(2)],
        }


KESSEL = Kessel()
