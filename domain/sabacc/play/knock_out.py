"""Who is out of a knock-out game, and each player's place in any game (HOU-26)."""

from collections.abc import Collection, Mapping

from sabacc.events.game import HandEnded
from sabacc.events.seats import PlayerPlaced
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules


def still_in(table: Table) -> list[int]:
    """The seats of a knock-out game whose players have no place yet."""
    return [n for n, seat in enumerate(table.seats) if seat.player and not table.is_placed(n)]


def knock_out(rules: Rules, context: DecisionContext) -> None:
    """Gives a place to each player who is leaving, or could not be dealt into the next hand."""
    table = context.state.table
    playing = rules.dealt_in(table)
    going = [seat for seat in still_in(table) if seat not in playing or table.seats[seat].leaving]
    stacks = [seat.stack for seat in table.seats]
    for event in context.events:
        if isinstance(event, HandEnded):
            result = event.result
            stacks = [stack - net for stack, net in zip(result.stacks, result.net, strict=True)]
    place_players(context, {seat: stacks[seat] for seat in going})


def place_players(context: DecisionContext, stacks: Mapping[int, int]) -> None:
    """Gives the worst places that are left to these seats, which go out together, by stack."""
    staying = len(still_in(context.state.table)) - len(stacks)
    for seat in sorted(stacks, key=stacks.__getitem__):
        context.emit(PlayerPlaced(seat, staying + _place_among(stacks[seat], stacks.values())))


def played_by_server(state: State, seat: int) -> bool:
    """Whether the seat's player is away (TBL-10), or sits out of a knock-out game's hand."""
    player = state.table.seats[seat]
    if player.away:
        return True
    if not player.sitting_out or not state.table.is_knock_out:
        return False
    return state.hand is None or state.hand.opening.seats[seat].sitting_out


def places(table: Table, net: Mapping[str, int]) -> dict[str, int]:
    """The place of each player in `net`, which gives everyone's net chips. Equals share a place.

    In a knock-out game, those still in rank by their stacks until it ends, and anyone who left
    before the first deal comes last.
    """
    if not table.is_knock_out:
        return {player: _place_among(chips, net.values()) for player, chips in net.items()}
    stacks = {table.seats[seat].player: table.seats[seat].stack for seat in still_in(table)}
    known = {player: _place_among(stack, stacks.values()) for player, stack in stacks.items()}
    known |= {placed.player: placed.place for placed in table.places}
    return {player: known.get(player, len(known) + 1) for player in net}


def _place_among(chips: int, everyone: Collection[int]) -> int:
    return 1 + sum(other > chips for other in everyone)
