"""Collecting the antes (TBL-6, HOU-22, HOU-24)."""

from sabacc.events.bets import HandAntePaid, SabaccAntePaid, SabaccAnteSkipped, SabaccPotRestarted
from sabacc.model.options import Options
from sabacc.model.table import Table
from sabacc.play.context import DecisionContext


def antes_once(options: Options) -> bool:
    """Whether a player pays the sabacc ante only once for each sabacc pot."""
    return options.get("sabacc_ante_when") == "pot_empty"


def sabacc_ante_due(table: Table, options: Options, seat: int) -> bool:
    """Whether the seat owes the sabacc ante in a hand that begins at this table."""
    if not antes_once(options) or not table.sabacc_pot:
        return True
    return table.anted is not None and table.seats[seat].player not in table.anted


def left_to_play(table: Table, options: Options, seat: int) -> int:
    """The seat's stack once it has paid any sabacc ante of a hand that begins at this table."""
    stack = table.seats[seat].stack
    ante: int = options.get("sabacc_ante", 0) if sabacc_ante_due(table, options, seat) else 0
    return stack if _skips(options, stack, ante) else max(stack - ante, 0)


def _skips(options: Options, stack: int, sabacc_ante: int) -> bool:
    return sabacc_ante > 0 and options.get("all_in") == "antes_too" and stack <= sabacc_ante


def anted_as_dealt(table: Table) -> tuple[str, ...] | None:
    """`Table.anted` for a hand's first event: of present players, and only where it is needed."""
    if table.anted is None or not antes_once(table.settings.options):
        return None
    return tuple(player for player in table.anted if table.seat_of(player) is not None)


def collect_antes(context: DecisionContext, sabacc_ante: int, hand_ante: int) -> None:
    """Takes the sabacc ante, then the hand ante, as far as each stack allows."""
    table, options = context.state.table, context.state.options
    seats = context.state.live_hand.seats
    owing = [seat for seat in seats if sabacc_ante_due(table, options, seat)]
    skipping = [seat for seat in owing if _skips(options, table.seats[seat].stack, sabacc_ante)]
    if antes_once(options) and not table.sabacc_pot:
        context.emit(SabaccPotRestarted(tuple(seat for seat in owing if seat not in skipping)))
    for seat in owing:
        if seat in skipping:
            context.emit(SabaccAnteSkipped(seat))
        elif chips := min(sabacc_ante, context.state.stack(seat)):
            context.emit(SabaccAntePaid(seat, chips))
    for seat in seats:
        if chips := min(hand_ante, context.state.stack(seat)):
            context.emit(HandAntePaid(seat, chips))
