"""The showdown (CLS-16 to CLS-21), in the order of POT-4."""

from collections.abc import Callable
from typing import Any, Literal

from sabacc.events.cards import CardsShown
from sabacc.events.payouts import FinePaid, PotForfeited
from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Rank, best_of, deciding_rule
from sabacc.model.table import ShownHand
from sabacc.model.view import Pot
from sabacc.play.context import DecisionContext
from sabacc.play.pots import cut_pots, pay_pot, pay_sabacc_pot
from sabacc.play.tie_breaks import TieBreaks, play_off
from sabacc.rulesets.classic.events import ExtraCardDealt, progress
from sabacc.rulesets.classic.ranking import SABACC_HANDS


class Showdown:
    def __init__(
        self,
        context: DecisionContext,
        tie_breaks: TieBreaks,
        rank: Callable[[Cards, Options], Rank],
    ) -> None:
        self.rank = rank
        self.context = context
        self.tie_breaks = tie_breaks
        hand = context.state.live_hand
        self.options = context.state.options
        self.pots_at_start = {"hand_pot": hand.pot, "sabacc_pot": context.state.table.sabacc_pot}
        self.shown = {seat: hand.seats[seat].cards + hand.seats[seat].field for seat in hand.live}
        # A seat's first extra card or roll, its second and so on, serves every pot (CLS-19).
        self.extra_cards: dict[int, Cards] = dict.fromkeys(self.shown, ())
        self.rolls: dict[int, list[int]] = {seat: [] for seat in self.shown}

    def settle(self) -> None:
        context, hand = self.context, self.context.state.live_hand
        ranks = {seat: self._rank(seat, 0) for seat in self.shown}
        for seat, rank in ranks.items():
            in_hand = hand.seats[seat]
            context.emit(CardsShown(seat, in_hand.cards, in_hand.field, rank.name, rank.total))
        (winners, rule), *_ = [
            self._pay(number, pot, ranks) for number, pot in enumerate(cut_pots(hand))
        ]
        final = {seat: self._rank(seat, None) for seat in self.shown}
        caller = progress(context.state).caller
        for seat in hand.seats:  # a caller who has folded since is fined too (HOU-4)
            bombed = seat in final and final[seat].bombed
            self._fine(seat, bombed, seat == caller and seat not in winners)
        if sabaccs := [seat for seat in winners if final[seat].name in SABACC_HANDS]:
            pay_sabacc_pot(context, sabaccs, "CLS-21")
        shown = tuple(
            ShownHand(seat, self.shown[seat] + self.extra_cards[seat], rank.name, rank.total)
            for seat, rank in final.items()
        )
        context.end_hand("showdown", rule, tuple(winners), shown)

    def _rank(self, seat: int, extras: int | None) -> Rank:
        cards = self.shown[seat] + self.extra_cards[seat][:extras]
        return self.rank(cards, self.options)

    def _pay(self, number: int, pot: Pot, ranks: dict[int, Rank]) -> tuple[list[int], str]:
        winners, rule = self._contest({seat: ranks[seat] for seat in pot.seats})
        if winners:
            pay_pot(self.context, number, pot.chips, winners, rule)
        elif pot.chips:
            self.context.emit(PotForfeited(number, pot.chips, rule))
        return winners, rule

    def _contest(self, ranks: dict[int, Rank]) -> tuple[list[int], str]:
        if len(ranks) == 1:
            return list(ranks), "POT-2"
        best = best_of(ranks)
        if not best:
            return [], "CLS-16"
        if len(best) == 1:
            return best, deciding_rule(ranks)
        if self.options["tie_break"] == "dice":
            return play_off(best, self.rolls, self.tie_breaks.dice), "CLS-17"
        return self._deal_off(best)

    def _deal_off(self, tied: list[int]) -> tuple[list[int], str]:
        depth = 0
        while True:
            depth += 1
            needing = [seat for seat in tied if len(self.extra_cards[seat]) < depth]
            if len(needing) > self.tie_breaks.cards_left():
                return tied, "CLS-19"
            for seat, card in self.tie_breaks.cards(needing):
                self.extra_cards[seat] += (card,)
                rank = self._rank(seat, depth)
                self.context.emit(ExtraCardDealt(seat, card, rank.name, rank.total))
            best = best_of({seat: self._rank(seat, depth) for seat in tied})
            if not best:
                return (tied if self.options["all_tied_bomb"] == "split" else []), "CLS-18"
            tied = best
            if len(tied) == 1 or self.options["tie_break"] == "one_card":
                return tied, "CLS-17"

    def _fine(self, seat: int, bombed: bool, lost_call: bool) -> None:
        """CLS-20 and POT-5."""
        bomb_fine = self._chips(self.options["bomb_fine"]) if bombed else 0
        call_fine = self._chips(self.options["call_fine"]) if lost_call else 0
        cause: Literal["bomb_out", "lost_call"]
        cause = "bomb_out" if bomb_fine >= call_fine else "lost_call"
        if chips := min(max(bomb_fine, call_fine), self.context.state.stack(seat)):
            self.context.emit(FinePaid(seat, chips, cause, "CLS-20"))

    def _chips(self, fine: int | dict[str, Any]) -> int:
        if isinstance(fine, int):
            return fine
        return -(-self.pots_at_start[fine["of"]] * int(fine["percent"]) // 100)
