"""The classic showdown, with its extra cards and fines (CLS-16 to CLS-21, HOU-16, HOU-18)."""

from collections.abc import Callable
from typing import Any, Final, Literal

from sabacc.events.payouts import FinePaid
from sabacc.model.cards import Cards
from sabacc.model.ranking import Rank
from sabacc.play.context import DecisionContext
from sabacc.play.showdown import Outcome, Showdown
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.classic.events import ExtraCardDealt, progress
from sabacc.rulesets.classic.ties import NEXT_BEST_RULE, house_tie_rule

# For each tie-break that deals cards, the most that a seat gets. None is no limit.
_MOST_EXTRA_CARDS: Final = {"sudden_demise": None, "one_card": 1, "two_cards": 2}


class ClassicShowdown(Showdown):
    def __init__(
        self, context: DecisionContext, tie_breaks: TieBreaks, rank: Callable[[Cards], Rank]
    ) -> None:
        hand, options = context.state.live_hand, context.state.options
        self._rank, self._options = rank, options
        self._pots_at_start = {"hand_pot": hand.pot, "sabacc_pot": context.state.table.sabacc_pot}
        self._shown = {seat: hand.seats[seat].cards + hand.seats[seat].field for seat in hand.live}
        # A seat's first extra card, its second and so on, serves every pot (CLS-19).
        self._extra_cards: dict[int, Cards] = dict.fromkeys(self._shown, ())
        ranks = {seat: rank(cards) for seat, cards in self._shown.items()}
        tie_rule = house_tie_rule(options) or "CLS-17"
        super().__init__(context, tie_breaks, ranks, options["tie_break"], tie_rule)

    def contest(self, seats: list[int]) -> Outcome:
        if len(seats) > 1 and all(self.ranks[seat].bombed for seat in seats):
            return [], "CLS-16"
        return super().contest(seats)

    def break_tie(self, tied: list[int], contestants: list[int]) -> Outcome:
        if self.tie_break not in _MOST_EXTRA_CARDS:
            return super().break_tie(tied, contestants)
        others = [seat for seat in contestants if seat not in tied]
        dealt = 0
        while len(tied) > 1 and dealt != _MOST_EXTRA_CARDS[self.tie_break]:
            dealt += 1
            needing = [seat for seat in tied if len(self._extra_cards[seat]) < dealt]
            if len(needing) > self.tie_breaks.cards_left():
                return tied, "CLS-19"
            for seat, card in self.tie_breaks.cards(needing):
                self._extra_cards[seat] += (card,)
                rank = self._rank_after(seat, dealt)
                self.context.emit(ExtraCardDealt(seat, card, rank.name, rank.total))
            best = self.tie_breaks.best_of({seat: self._rank_after(seat, dealt) for seat in tied})
            if not best:
                return self._after_all_bombed(tied, others)
            tied = best
        return tied, self.tie_rule

    def collect_fines(self, winners: list[int]) -> None:
        caller = progress(self.context.state).caller
        extra_cards_count = self._options["all_tied_bomb"] != "next_best"  # HOU-18
        for seat in self.context.state.live_hand.seats:  # a caller who folded pays too (HOU-4)
            bombed = (
                seat in self.ranks
                and (self.final_hand(seat)[1] if extra_cards_count else self.ranks[seat]).bombed
            )
            self._fine(seat, bombed, seat == caller and seat not in winners)

    def final_hand(self, seat: int) -> tuple[Cards, Rank]:
        cards = self._shown[seat] + self._extra_cards[seat]
        return cards, self._rank(cards) if self._extra_cards[seat] else self.ranks[seat]

    def _rank_after(self, seat: int, extra_cards: int) -> Rank:
        return self._rank(self._shown[seat] + self._extra_cards[seat][:extra_cards])

    def _after_all_bombed(self, tied: list[int], others: list[int]) -> Outcome:
        """Who wins when an extra card has made every tied seat bomb out (CLS-18, HOU-18)."""
        choice = self._options["all_tied_bomb"]
        if choice != "next_best":
            return (tied if choice == "split" else []), "CLS-18"
        safe = [seat for seat in others if not self.ranks[seat].bombed]
        return (self.contest(safe)[0] if safe else []), NEXT_BEST_RULE

    def _fine(self, seat: int, bombed: bool, lost_call: bool) -> None:
        """Takes the larger of the fines that the seat owes, up to its stack (CLS-20, POT-5)."""
        bomb_fine = self._in_chips(self._options["bomb_fine"]) if bombed else 0
        call_fine = self._in_chips(self._options["call_fine"]) if lost_call else 0
        cause: Literal["bomb_out", "lost_call"]
        cause = "bomb_out" if bomb_fine >= call_fine else "lost_call"
        if chips := min(max(bomb_fine, call_fine), self.context.state.stack(seat)):
            self.context.emit(FinePaid(seat, chips, cause, "CLS-20"))

    def _in_chips(self, fine: int | dict[str, Any]) -> int:
        if isinstance(fine, int):
            return fine
        return -(-self._pots_at_start[fine["of"]] * int(fine["percent"]) // 100)
