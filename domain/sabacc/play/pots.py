"""Dividing the chips into main and side pots, and paying them (BET-8, POT-1 to POT-3)."""

from collections.abc import Iterator, Sequence

from sabacc.events.bets import BetReturned
from sabacc.events.payouts import PotWon, SabaccPotWon
from sabacc.model.state import Hand
from sabacc.model.view import Pot
from sabacc.play.context import DecisionContext


def cut_pots(hand: Hand, levels: Sequence[int] | None = None) -> list[Pot]:
    """The main pot, then the side pots, cut at each stake of a seat still in (POT-2)."""
    live = {seat: hand.seats[seat].stake for seat in hand.live}
    stakes = [in_hand.stake for in_hand in hand.seats.values()]
    levels = levels or sorted(set(live.values()))
    unstaked = hand.pot - sum(stakes)  # such as the cost of a card: it belongs to the main pot
    pots, cut = [], 0
    for level in levels:
        # The last pot also takes whatever a folded seat put in above it.
        up_to = hand.pot if level == levels[-1] else unstaked + sum(min(s, level) for s in stakes)
        pots.append(Pot(up_to - cut, tuple(s for s, stake in live.items() if stake >= level)))
        cut = up_to
    return pots


def return_unmatched(context: DecisionContext) -> None:
    """Gives back the part of the highest stake that no other seat matched (BET-8)."""
    stakes = sorted(
        [(in_hand.stake, seat) for seat, in_hand in context.state.live_hand.seats.items()]
    )
    (matched, _), (most, seat) = stakes[-2:]
    if most > matched:
        context.emit(BetReturned(seat, most - matched))


def shares(chips: int, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each seat's share, if it has one. Odd chips go to the first seats (POT-3)."""
    each, odd = divmod(chips, len(seats))
    for index, seat in enumerate(seats):
        if share := each + (index < odd):
            yield seat, share


def pay_pot(
    context: DecisionContext, number: int, chips: int, winners: Sequence[int], rule: str
) -> None:
    for seat, share in shares(chips, winners):
        context.emit(PotWon(seat, share, number, rule))


def pay_sabacc_pot(context: DecisionContext, winners: Sequence[int], rule: str) -> None:
    """Shares it among the winners, less any who skipped this hand's sabacc ante (HOU-22)."""
    if hand := context.state.hand:
        winners = [seat for seat in winners if not hand.seats[seat].skipped_ante]
    for seat, share in shares(context.state.table.sabacc_pot, winners) if winners else ():
        context.emit(SabaccPotWon(seat, share, rule))


def pay_last_seat(context: DecisionContext) -> None:
    """Pays the hand pot to the only seat that has not folded, and ends the hand (POT-1)."""
    hand = context.state.live_hand
    pay_pot(context, 0, hand.pot, hand.live, "POT-1")
    context.end_hand("uncontested", "POT-1", tuple(hand.live))
