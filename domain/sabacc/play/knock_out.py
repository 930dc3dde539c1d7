"""Who is out of a knock-out or a Kessel game, and in which place (HOU-26)."""

from collections.abc import Iterable, Mapping

from sabacc.events.game import HandEnded
from sabacc.events.seats import PlayerPlaced
from sabacc.model.state import State
from sabacc.model.table import GoingOut, Result, Table
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules

# What players are ranked by, most important first. Higher is better.
Standing = tuple[int, ...]


def still_in(table: Table) -> list[int]:
    """The seats of a knock-out game whose players have no place yet."""
    return [n for n, seat in enumerate(table.seats) if seat.player and not table.is_placed(n)]


def leavers(rules: Rules, table: Table) -> list[int]:
    """Who leaves now. Once a knock-out's end is due, players keep their places until it comes."""
    if table.end_due and rules.closed_by(table) and not table.settings.tournament:
        return []
    return [number for number, seat in enumerate(table.seats) if seat.leaving]


def knock_out(rules: Rules, context: DecisionContext) -> None:
    """Gives a place to each player who is leaving, or could not be dealt into the next hand."""
    state, table = context.state, context.state.table
    last, unplaced = table.last_result, still_in(table)
    if (last is None and not table.settings.tournament) or not rules.closed_by(table):
        return
    leaving = leavers(rules, table)
    staying = [seat for seat in rules.dealt_in(table) if seat not in leaving]
    going = {seat: _standing(context, seat) for seat in unplaced if seat not in staying}
    if table.is_knock_out or last is None:
        _put_out(context, going, len(staying))
    elif not state.predates(2):
        # Kessel never lets in a player who missed its first hand, and ends with one left (KES-12).
        going = {seat: standing for seat, standing in going.items() if seat in last.dealt_in}
        winners = [seat for seat in staying or last.winners if seat in unplaced]
        if len(staying) > 1:
            _put_out(context, going, len(staying))
        else:
            losers = {seat: standing for seat, standing in going.items() if seat not in winners}
            _put_out(context, losers, len(winners))
            place_players(context, dict.fromkeys(winners, ()))


def _standing(context: DecisionContext, seat: int) -> Standing:
    """The chips that a seat has left, and then those that it began the hand with."""
    left = began_with = context.state.stack(seat)
    for event in context.events:
        if isinstance(event, HandEnded):
            began_with = event.result.stacks[seat] - event.result.net[seat]
    return (began_with,) if context.state.predates(2) else (left, began_with)


def _put_out(context: DecisionContext, going: Mapping[int, Standing], staying: int) -> None:
    """Places these seats, which go out together, behind the number of players who are staying."""
    table = context.state.table
    for seat, place in _places(going):
        how = None
        if table.settings.tournament:
            player = table.seats[seat]
            hand = table.standing_hands - table.voids
            order = _order_after(table, hand, context.ended_hand())
            how = GoingOut(hand, player.stack, going[seat][-1], player.leaving, order)
        context.emit(PlayerPlaced(seat, staying + place, how))


def _order_after(table: Table, hand: int, just_ended: Result | None) -> int:
    """Whoever goes out between hands has outlasted all who went before (TRN-8)."""
    if just_ended and just_ended.outcome != "void":
        return 0
    earlier = (placing.going_out for placing in table.places)
    return 1 + max((out.order for out in earlier if out and out.hand == hand), default=0)


def place_players(context: DecisionContext, lasted: Mapping[int, Standing]) -> None:
    """Places the seats that are still in as the game ends."""
    for seat, place in _places(lasted):
        context.emit(PlayerPlaced(seat, place))


def _places(standings: Mapping[int, Standing]) -> list[tuple[int, int]]:
    """Each seat with its place among these, worst first."""
    seats = sorted(standings, key=standings.__getitem__)
    return [(seat, place_among(standings[seat], standings.values())) for seat in seats]


def place_among(standing: Standing, everyone: Iterable[Standing]) -> int:
    """Equals share a place."""
    return 1 + sum(other > standing for other in everyone)


def played_by_server(state: State, seat: int) -> bool:
    """Whether the seat's player is away (TBL-10), or sits out of a knock-out game's hand."""
    player = state.table.seats[seat]
    if player.away:
        return True
    if not player.sitting_out or not state.table.is_knock_out:
        return False
    return state.hand is None or state.hand.opening.seats[seat].sitting_out
