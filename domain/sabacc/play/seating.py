"""Who deals the next hand, and to whom (TBL-2, HOU-25, HOU-29)."""

from collections.abc import Sequence

from sabacc.model.options import Options
from sabacc.model.state import left_of
from sabacc.model.table import Result, Table
from sabacc.play.rules import Rules


def next_seating(rules: Rules, table: Table, among: Sequence[int] = ()) -> list[int]:
    """The next hand's seats from the dealer's left, so the dealer is last. Empty if too few.

    They are `among` these, if a report has said who played.
    """
    seats, options = among or rules.dealt_in(table), rules.next_options(table)
    if len(seats) < 2:
        return []
    if table.dealer is None:
        dealer = left_of((table.settings.first_dealer or 0) - 1, seats)[0]
    elif table.last_result and options.get("blind_rotation") == "in_turn" and options["big_blind"]:
        return _seating_by_big_blind(table, table.last_result, seats, options)
    else:
        dealer = left_of(table.dealer, seats)[0]
    return left_of(dealer, seats)


def _seating_by_big_blind(
    table: Table, last: Result, seats: Sequence[int], options: Options
) -> list[int]:
    """Moves the big blind on by one seat, and places the dealer to suit it (HOU-25)."""
    last_big_blind = last.dealt_in[_big_blind_index(last.dealt_in, table.settings.options)]
    big_blind, *others = left_of(last_big_blind, seats)
    not_waiting = [s for s in others if s in last.dealt_in and table.seats[s].held_in(last.hand)]
    from_big_blind = [big_blind, *(not_waiting or others)]
    if _big_blind_index(from_big_blind, options) == 0:
        return from_big_blind
    return [from_big_blind[-1], *from_big_blind[:-1]]


def _big_blind_index(seats: Sequence[int], options: Options) -> int:
    """Where the big blind sits among a hand's seats, counted from the dealer's left (BET-1)."""
    return 0 if len(seats) == 2 and options["heads_up_dealer_small"] else 1
