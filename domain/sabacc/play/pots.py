"""Cutting and sharing pots (BET-8, POT-1 to POT-3)."""

from collections.abc import Iterator, Sequence

from sabacc.events.bets import BetReturned
from sabacc.events.payouts import PotWon, SabaccPotWon
from sabacc.model.state import Hand
from sabacc.model.types import Value
from sabacc.play.context import Flow


class Pot(Value, frozen=True):
    chips: int
    seats: tuple[int, ...]  # that contest it, from the dealer's left


def cut_pots(hand: Hand, levels: Sequence[int] | None = None) -> list[Pot]:
    """The main pot, then the side pots, cut at each stake of a seat still in (POT-2)."""
    live = {seat: hand.places[seat].stake for seat in hand.live}
    stakes = [place.stake for place in hand.places.values()]
    levels = levels or sorted(set(live.values()))
    unstaked = hand.pot - sum(stakes)  # such as the cost of a card: it belongs to the main pot
    pots, cut = [], 0
    for level in levels:
        # The last pot also takes whatever a folded seat put in above it.
        up_to = hand.pot if level == levels[-1] else unstaked + sum(min(s, level) for s in stakes)
        pots.append(Pot(up_to - cut, tuple(s for s, stake in live.items() if stake >= level)))
        cut = up_to
    return pots


def return_unmatched(flow: Flow) -> None:
    """BET-8."""
    stakes = sorted([(place.stake, seat) for seat, place in flow.state.play.places.items()])
    (matched, _), (most, seat) = stakes[-2:]
    if most > matched:
        flow.emit(BetReturned(seat, most - matched))


def shares(chips: int, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each seat's share, if it has one. Odd chips go to the first seats (POT-3)."""
    each, odd = divmod(chips, len(seats))
    for index, seat in enumerate(seats):
        if share := each + (index < odd):
            yield seat, share


def pay_pot(flow: Flow, number: int, chips: int, winners: Sequence[int], rule: str) -> None:
    for seat, share in shares(chips, winners):
        flow.emit(PotWon(seat, share, number, rule))


def pay_sabacc_pot(flow: Flow, winners: Sequence[int], rule: str) -> None:
    for seat, share in shares(flow.state.table.sabacc_pot, winners):
        flow.emit(SabaccPotWon(seat, share, rule))


def pay_last_seat(flow: Flow) -> None:
    """POT-1."""
    hand = flow.state.play
    pay_pot(flow, 0, hand.pot, hand.live, "POT-1")
    flow.end_hand("uncontested", "POT-1", tuple(hand.live))
