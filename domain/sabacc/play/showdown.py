"""Showing the hands and paying each pot to the best of them (POT-2, POT-4, HOU-16)."""

from collections.abc import Mapping
from typing import Final

from sabacc.events.cards import CardsShown
from sabacc.events.payouts import PotForfeited
from sabacc.model.cards import Cards
from sabacc.model.ranking import Rank, deciding_rule
from sabacc.model.table import ShownHand
from sabacc.play.context import DecisionContext
from sabacc.play.pots import cut_pots, pay_pot, pay_sabacc_pot
from sabacc.play.tie_breaks import TieBreaks, play_off

HOUSE_TIE_RULE: Final = "HOU-16"

# The winners of a pot, and the rule by which they win. With none, it joins the sabacc pot.
Outcome = tuple[list[int], str]


class Showdown:
    """Settles ties by `dice`, `split` or `sabacc_pot`. A subclass adds its rule set's own ways."""

    def __init__(
        self,
        context: DecisionContext,
        tie_breaks: TieBreaks,
        ranks: Mapping[int, Rank],
        tie_break: str,
        tie_rule: str,
    ) -> None:
        self.context = context
        self.tie_breaks = tie_breaks
        self.ranks = ranks
        self.tie_break = tie_break
        self.tie_rule = tie_rule
        # A seat's first roll, its second and so on, serves every pot that it is tied for.
        self._rolls: dict[int, list[int]] = {seat: [] for seat in ranks}
        self._sabacc_pot_can_be_won = True

    def settle(self, sabacc_pot_rule: str | None) -> None:
        """Pays the pots, the fines and any sabacc pot, in that order, and ends the hand."""
        context, hand = self.context, self.context.state.live_hand
        for seat, rank in self.ranks.items():
            in_hand = hand.seats[seat]
            context.emit(CardsShown(seat, in_hand.cards, in_hand.field, rank.name, rank.total))
        outcomes = []
        for number, pot in enumerate(cut_pots(hand)):
            winners, rule = self.contest(list(pot.seats))
            if winners:
                pay_pot(context, number, pot.chips, winners, rule)
            elif pot.chips:
                context.emit(PotForfeited(number, pot.chips, rule))
            outcomes.append((winners, rule))
        winners, rule = outcomes[0]
        self.collect_fines(winners)
        final = {seat: self.final_hand(seat) for seat in self.ranks}
        takers = [seat for seat in winners if final[seat][1].wins_pot]
        if sabacc_pot_rule and takers and self._sabacc_pot_can_be_won:
            pay_sabacc_pot(context, takers, sabacc_pot_rule)
        shown = tuple(
            ShownHand(seat, cards, rank.name, rank.total, rank.details)
            for seat, (cards, rank) in final.items()
        )
        context.end_hand("showdown", rule, tuple(winners), shown)

    def contest(self, seats: list[int]) -> Outcome:
        """Judges one pot among its contestants."""
        if len(seats) == 1:
            return seats, "POT-2"
        ranks = {seat: self.ranks[seat] for seat in seats}
        best = self.tie_breaks.best_of(ranks)
        return (best, deciding_rule(ranks)) if len(best) == 1 else self.break_tie(best, seats)

    def break_tie(self, tied: list[int], contestants: list[int]) -> Outcome:
        if self.tie_break == "dice":
            return play_off(tied, self._rolls, self.tie_breaks.dice), self.tie_rule
        if self.tie_break == "sabacc_pot":
            self._sabacc_pot_can_be_won = False
            return [], self.tie_rule
        return tied, self.tie_rule

    def collect_fines(self, winners: list[int]) -> None:
        """Runs once the pots are paid, with the winners of the main pot."""

    def final_hand(self, seat: int) -> tuple[Cards, Rank]:
        """The seat's cards and their rank after every tie-break."""
        in_hand = self.context.state.live_hand.seats[seat]
        return in_hand.cards + in_hand.field, self.ranks[seat]
