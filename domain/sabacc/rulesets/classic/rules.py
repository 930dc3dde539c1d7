"""The one implementation behind every classic rule set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sabacc.events import events_in
from sabacc.model.cards import Cards, Deck
from sabacc.model.options import Option, Options
from sabacc.model.ranking import Rank
from sabacc.model.refusal import Invalid
from sabacc.model.sheet import SheetSection
from sabacc.model.state import State
from sabacc.play.antes import collect_antes
from sabacc.play.betting import BETTING_PLAYS
from sabacc.play.blinds import post_blinds
from sabacc.play.command import Play, Stand
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import deal_round, shuffle_deck
from sabacc.play.phase import Step
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Judged, Wording
from sabacc.rulesets.base import Usual
from sabacc.rulesets.classic import events as classic_events
from sabacc.rulesets.classic import ranking
from sabacc.rulesets.classic.calling import CallHand, Calling, Pass, calls_allowed, steps_after_call
from sabacc.rulesets.classic.deck import ANY_STAR_DECK, classic_deck
from sabacc.rulesets.classic.events import TotalAnnounced, progress
from sabacc.rulesets.classic.listing import listed_hands
from sabacc.rulesets.classic.options import check_steps
from sabacc.rulesets.classic.phases import ClassicBetting, Draw, Drawing, Protect, Trade, prices_of
from sabacc.rulesets.classic.ranking import RANKING_OPTIONS, ClassicRanking, for_checking
from sabacc.rulesets.classic.rule_text import RULES
from sabacc.rulesets.classic.settlement import ClassicSettlement
from sabacc.rulesets.classic.sheet import ClassicSheet
from sabacc.rulesets.classic.shifts import shift
from sabacc.rulesets.classic.showdown import ClassicShowdown
from sabacc.rulesets.classic.strategy.bot import classic_play
from sabacc.rulesets.classic.strategy.inference import ClassicInference
from sabacc.rulesets.classic.strategy.odds import ClassicOdds
from sabacc.rulesets.classic.style import TurnStyle
from sabacc.rulesets.classic.table_notes import seat_notes
from sabacc.rulesets.classic.ties import find_tie, house_tie_rule, tie_break_rule
from sabacc.rulesets.house.named_hands.compiled import Compiled
from sabacc.rulesets.house.named_hands.entries import titles_in
from sabacc.rulesets.house.named_hands.listing import ListedHand
from sabacc.rulesets.house.named_hands.reasons import tie_order_reason
from sabacc.rulesets.house.rounds import plays as shared_plays
from sabacc.rulesets.house.rounds.plays import Discard, Junk
from sabacc.rulesets.house.rounds.schedule import SHOWDOWN
from sabacc.rulesets.played_in_rounds import PlayedInRounds
from sabacc.strategy.bot_turn import BotTurn


class Classic(PlayedInRounds):
    deck = ANY_STAR_DECK
    plays = (*BETTING_PLAYS, Draw, Trade, Stand, Protect, CallHand, Pass, Discard, Junk)
    events = events_in(classic_events, shared_plays)
    wording = Wording(
        deck,
        RULES,
        ranking.describe,
        titles=titles_in,
        describe_titled=ranking.describe,
        tie_break_rule=tie_break_rule,
        field_name="protected",
        seat_notes=seat_notes,
    )
    tie_rule = "CLS-17"
    ranking_rules = ranking.RankingRules()

    def __init__(
        self, id: str, title: str, summary: str, style: TurnStyle, options: Sequence[Option]
    ) -> None:
        self.id, self.title, self.summary = id, title, summary
        self.style = style
        self.options = options
        self.wording = replace(self._wording_in(self.version), in_version_1=self._wording_in(1))
        self.phases = {
            "betting": ClassicBetting(style),
            "drawing": Drawing(style),
            "calling": Calling(),
        }
        self.automatic_steps = {"deal": self._deal, "announce": self._announce, "shift": shift}
        self.settlement = ClassicSettlement(self, range(2, len(self.deck.codes) + 1), self.rank)
        self.ranking_for = self._compiled_ranking(first_version=False)
        self._first_ranking_for = self._compiled_ranking(first_version=True)
        self.odds = ClassicOdds(self._ranking_under)
        self.inference = ClassicInference(self.deck.codes, style, self._ranking_in)

    def _compiled_ranking(self, *, first_version: bool) -> Compiled[ClassicRanking]:
        return Compiled(
            lambda chosen: ClassicRanking(
                self.deck_for(chosen), self.ranking_rules, chosen, first_version=first_version
            ),
            *(option.name for option in self.options if option.name in RANKING_OPTIONS),
        )

    def _ranking_under(self, options: Options, version: int | None) -> ClassicRanking:
        """Only flexible Aces have changed since version 1 (CEN-5). None is the latest version."""
        older = version == 1 and options.get("flexible_ace")
        return (self._first_ranking_for if older else self.ranking_for)(options)

    def _ranking_in(self, state: State) -> ClassicRanking:
        return self._ranking_under(state.options, state.rules_version)

    def _wording_in(self, version: int) -> Wording:
        def rank(cards: Cards, options: Options) -> Rank:
            return self._ranking_under(options, version).rank(cards)

        find_reason = partial(self._find_reason, version)
        return replace(self.wording, find_tie=partial(find_tie, rank), find_reason=find_reason)

    def check_options(self, options: Options, version: int) -> None:
        if options["small_blind"] > options["big_blind"]:
            message = f"Must be at most the big blind, which is {options['big_blind']}."
            raise Invalid("options.small_blind", message)
        check_steps(options)
        self.ranking_for(for_checking(options)).check_hand_size(options["max_hand_size"])

    def deck_for(self, options: Options) -> Deck:
        return classic_deck(options["star_value"])

    def take_forced_bets(self, context: DecisionContext) -> None:
        options = context.state.options
        collect_antes(context, options["sabacc_ante"], options["hand_ante"])
        post_blinds(context)

    def _find_reason(
        self, version: int, rule: str, winner: Judged, rivals: Sequence[Judged], options: Options
    ) -> str | None:
        if rule == self.ranking_rules.sign:
            return f"a {options['sign_tie']} total beats its opposite"
        ranked = self._ranking_under(options, version)
        if rule in ranked.ties.rules:
            return tie_order_reason(ranked.ties, ranked.rank, winner, rivals)
        return None

    def _deal(self, context: DecisionContext) -> None:
        shuffle_deck(context, self.deck.codes)
        deal_round(context, 2)

    def _announce(self, context: DecisionContext) -> None:
        """Tells everyone the total of each seat that is still in (CLS-9)."""
        hand, ranking = context.state.live_hand, self._ranking_in(context.state)
        for seat in hand.live:
            cards = hand.seats[seat].cards + hand.seats[seat].field
            context.emit(TotalAnnounced(seat, ranking.rank(cards).total))

    def step(self, state: State, index: int) -> tuple[int, Step]:
        if (called_at := progress(state).called_at) is not None:
            rest = [*steps_after_call(state.options), SHOWDOWN]
            return state.live_hand.round, self.step_named(rest[index - called_at - 1])
        round, step = super().step(state, index)
        if type(step) is Calling and not calls_allowed(state.options, round):
            return round, lambda context: None
        return round, step

    def showdown(self, context: DecisionContext, tie_breaks: TieBreaks) -> None:
        rank = self._ranking_in(context.state).rank
        ClassicShowdown(context, tie_breaks, rank).settle(sabacc_pot_rule="CLS-21")

    def tie_rule_under(self, options: Options) -> str:
        return house_tie_rule(options) or self.tie_rule

    def rank(self, cards: Cards, options: Options) -> Rank:
        return self.ranking_for(options).rank(cards)

    def listed_hands(self, options: Options) -> list[ListedHand]:
        return listed_hands(self.ranking_for(options))

    def holding(self, state: State, seat: int) -> Rank | None:
        in_hand = state.live_hand.seats[seat]
        cards = in_hand.cards + in_hand.field
        return self._ranking_in(state).rank(cards) if cards else None

    def usual_values(self, options: Options) -> dict[str, Usual]:
        return {
            "plays": Usual(dict(prices_of({"plays": None}))),
            "ranking": Usual(ranking.usual_hands(options), ("idiots_array", "fairy_empress")),
        }

    def sheet(self, options: Options, *, funded: bool) -> Iterable[SheetSection]:
        return ClassicSheet(options, self.style).sections(
            self.deck_for(options), self.listed_hands(options), self.chips_needed(options), funded
        )

    def bot_play(self, turn: BotTurn) -> Play:
        ranking = self._ranking_under(turn.view.options, turn.view.rules_version)
        return classic_play(turn, self.style, ranking)

    def details(self, state: State) -> dict[str, Any]:
        caller = progress(state).caller
        return {"caller": caller, **(super().details(state) if caller is None else {})}

    def seat_details(self, state: State, seat: int, own: bool) -> dict[str, Any]:
        if "announce" not in state.table.settings.options["opening"]:
            return {}
        return {"announced": progress(state).announced.get(seat)}
