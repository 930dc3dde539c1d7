"""Kessel Sabacc as a rule set. A round is a hand, a stock is a stack, and a turn is a round."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sabacc.events import events_in
from sabacc.events.game import GameEnded
from sabacc.events.narrator import Voice
from sabacc.model.cards import Cards
from sabacc.model.options import Choice, Number, Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.model.table import ShownHand, Table
from sabacc.model.types import HIDDEN
from sabacc.play.command import Play, Stand
from sabacc.play.context import Flow
from sabacc.play.dealing import deal_round, shuffle_deck
from sabacc.play.phase import Phase, Step
from sabacc.play.rules import RuleSet
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.kessel import card_events, chip_events, ranking, token_events
from sabacc.rulesets.kessel.card_events import DiscardPileStarted
from sabacc.rulesets.kessel.deck import DECK, DISCARD_PILES, DRAW_PILES, IMPOSTER, SUITS
from sabacc.rulesets.kessel.drawing import Drawing
from sabacc.rulesets.kessel.picking import PickingTokens, hand_out_tokens
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PickToken, PlayToken
from sabacc.rulesets.kessel.progress import TURNS, embargoed, must_pick_die, progress
from sabacc.rulesets.kessel.rule_text import RULES
from sabacc.rulesets.kessel.showdown import (
    ValuingImposter,
    pair_of,
    reveal,
    roll_for_imposter,
    settle_round,
    unvalued_imposters,
)
from sabacc.rulesets.kessel.strategy.bot import kessel_play
from sabacc.rulesets.kessel.strategy.odds import KesselOddsTerms, kessel_odds
from sabacc.rulesets.kessel.tokens import held_tokens, played_tokens
from sabacc.rulesets.kessel.written import (
    TERM_CHOICES,
    KesselTerms,
    laid_out,
    read_hands,
    read_tokens,
    written_tokens,
)
from sabacc.strategy.bot_turn import Turn
from sabacc.strategy.probability import Odds, Sight, WrittenCards

if TYPE_CHECKING:
    from sabacc.views import View

PICKING, DRAWING, VALUING = PickingTokens(), Drawing(), ValuingImposter()


class KesselVoice(Voice):
    def heading(self, phase: str, number: int) -> str | None:
        return f"Turn {number}:" if phase == DRAWING.name else None


class Kessel(RuleSet):
    id = "kessel"
    title = "Kessel Sabacc"
    summary = "The game of Star Wars Outlaws: match two cards, and be the last player with chips."
    deck = DECK
    options = (
        Number("starting_chips", "Each player's stock. A seat's `stack` is ignored.", 6, 1, 20),
        Number("tokens_per_player", "How many shift tokens each player gets.", 3, 0, 3),
        Choice("token_choice", "How players get their tokens.", "pick", ("pick", "random")),
    )
    plays = (PickToken, PlayToken, DrawFromPile, DiscardOne, Stand, PickDie)
    events = events_in(card_events, chip_events, token_events)
    rulebook = RULES
    tie_rule = "KES-10"
    hand_sizes = range(2, 3)
    max_seats = 4
    side_pots = False
    open_piles = DISCARD_PILES
    keeps_secrets = True
    stacks_fixed_by = "KES-2"
    terms = KesselTerms
    term_choices = TERM_CHOICES
    odds_terms = KesselOddsTerms

    def __init__(self) -> None:
        self.phases = {phase.name: phase for phase in (PICKING, DRAWING, VALUING)}

    def starting_stack(self, options: Options, asked: int | None) -> int:
        return int(options["starting_chips"])

    def has_betting(self, options: Options) -> bool:
        return False

    def closed_by(self, table: Table) -> str | None:
        return "KES-2" if table.hand else None

    def open_hand(self, flow: Flow) -> None:
        for suit, pile in zip(SUITS, DRAW_PILES, strict=True):
            shuffle_deck(flow, tuple(c for c in DECK.codes if DECK[c].suit == suit), pile)
        for pile in DRAW_PILES:
            deal_round(flow, 1, pile)
        for pile in DRAW_PILES:
            flow.emit(DiscardPileStarted(flow.state.play.pile(pile)[0]))

    def step(self, state: State, index: int) -> tuple[int, Step]:
        hand = state.play
        places = hand.places.values()
        if not all(place.shown for place in places):
            if index < TURNS and not all(place.stood for place in places):
                return index + 1, DRAWING
            return hand.round, reveal
        if must_pick_die(state):
            return hand.round, VALUING
        return hand.round, roll_for_imposter if unvalued_imposters(state) else settle_round

    def between_hands(self, flow: Flow) -> tuple[Phase, int] | None:
        table = flow.state.table
        if table.last_result is None:
            seat = hand_out_tokens(flow)
            return None if seat is None else (PICKING, seat)
        if len(still_in := self.dealt_in(table)) < 2:
            flow.emit(GameEnded(tuple(still_in or sorted(table.last_result.winners))))
        return None

    def rank(self, cards: Cards, options: Options, terms: Any) -> Rank:
        return self.judge([cards], options, terms)[0]

    def holding(self, state: State, seat: int) -> Rank | None:
        if len(state.play.places[seat].cards) != 2:
            return None
        pair, in_force = pair_of(state, seat), progress(state).in_force
        if IMPOSTER in pair and "major-fraud" not in in_force.tokens:
            return None
        return ranking.rank_pair(pair, in_force)

    def judge(
        self, hands: Sequence[Sequence[str | int]], options: Options, terms: Any
    ) -> list[Rank]:
        in_force = read_tokens(terms.tokens if isinstance(terms, KesselTerms) else ())
        pairs = [pair for _, pair in read_hands(hands, in_force, "hands")]
        return ranking.rank_pairs(pairs, in_force)

    def odds(self, hand: WrittenCards, seen: WrittenCards, options: Options, terms: Any) -> Odds:
        return kessel_odds(hand, seen, terms)

    def odds_in(self, view: "View", sight: Sight) -> Odds | None:
        if view.phase != DRAWING.name:
            return None
        tokens = written_tokens(view.details["tokens_in_force"], view.details["prime"])
        tops = {pile: cards[0] for pile, cards in sight.piles.items()}
        buried = tuple(card for cards in sight.piles.values() for card in cards[1:])
        return kessel_odds(sight.cards, sight.rivals + buried, KesselOddsTerms(tokens, **tops))

    def bot_play(self, turn: Turn) -> Play:
        return kessel_play(turn)

    def showdown(self, flow: Flow, tie_breaks: TieBreaks) -> None:
        settle_round(flow)

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, Sequence[str | int]],
        top: Sequence[str | int],
        caller: int | None,
        terms: Any,
    ) -> State:
        if caller is not None:
            raise Invalid("caller", f"Nobody calls the hand in {self.title}.")
        if top:
            raise Invalid("seats", "No card breaks a tie: all the best hands win (KES-10).")
        return laid_out(state, hands, terms)

    def describe(self, name: str, total: int) -> str:
        return ranking.describe(name, total)

    def describe_rank(self, rank: Rank | ShownHand) -> str:
        return ranking.describe(rank.name, rank.total, rank.details.get("difference"))

    def voice(self, state: State) -> Voice:
        return KesselVoice(state, self.deck, self.describe, self.describe_rank)

    def details(self, state: State) -> dict[str, Any]:
        in_force = progress(state).in_force
        return {"tokens_in_force": list(in_force.tokens), "prime": in_force.prime}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        place = state.hand.places.get(seat) if state.hand else None
        so_far = progress(state)
        return {
            "tokens": [t if own and t != HIDDEN else None for t in held_tokens(state, seat)],
            "played_tokens": played_tokens(state, seat),
            "token_this_turn": state.moves[0]
            if place and state.turn == seat and state.moves
            else None,
            "standing": bool(place and place.stood),
            "immune": seat in so_far.immune,
            "embargoed": bool(place) and embargoed(state, seat),
            "imposters": [so_far.imposters.get((seat, slot)) for slot in range(2)],
        }


KESSEL = Kessel()
