"""Ending a game: by the host or by rule, and who gets the sabacc pot (TBL-11, HOU-26, HOU-29)."""

from collections.abc import Sequence

from sabacc.events.game import GameEnded
from sabacc.events.payouts import SabaccPotSentOn, SabaccPotWon
from sabacc.model.state import left_of
from sabacc.model.table import Table
from sabacc.play.context import DecisionContext
from sabacc.play.knock_out import place_players, still_in
from sabacc.play.pots import pay_sabacc_pot, shares
from sabacc.play.rules import Rules


def ends_by_rule(rules: Rules, context: DecisionContext) -> bool:
    """Whether `game_ends` ends the game now. It is asked between hands, and as each one ends."""
    table = context.state.table
    if not table.hand:
        return False
    match table.settings.options.get("game_ends"):
        case "sabacc_pot_won":
            return any(isinstance(event, SabaccPotWon) for event in context.events)
        case "all_have_dealt":
            seats = set(map(table.seat_of, yet_to_deal(table)))
            return all(table.seats[s].sitting_out for s in rules.with_chips(table) if s in seats)
        case "one_left":
            return len(still_in(table)) < 2
    return False


def first_to_deal(table: Table, seating: Sequence[int]) -> tuple[str, ...]:
    """The first hand's players, if the game ends when they have all dealt."""
    if table.settings.options.get("game_ends") != "all_have_dealt":
        return ()
    return tuple(table.seats[seat].player or "" for seat in seating)


def yet_to_deal(table: Table) -> tuple[str, ...]:
    """The first hand's players who have not dealt a hand that was played out."""
    last = table.last_result
    if last is None or last.outcome == "void":
        return table.yet_to_deal
    dealer = table.seats[last.dealt_in[-1]].player
    return tuple(player for player in table.yet_to_deal if player != dealer)


def end_game(context: DecisionContext) -> None:
    table = context.state.table
    winners: tuple[int, ...] = ()
    if (last := table.last_result) is None:
        # With nobody seated, a starting pot stays where it is.
        pay_sabacc_pot(context, [n for n, seat in enumerate(table.seats) if seat.player], "HOU-29")
    elif table.is_knock_out:
        place_players(context, {seat: (table.seats[seat].stack,) for seat in still_in(table)})
        winners = tuple(sorted(p.seat for p in context.state.table.places if p.place == 1))
        _pay_winners(context, left_of(last.dealt_in[-1], winners))
    elif present := [seat for seat in last.dealt_in if table.seats[seat].held_in(last.hand)]:
        pay_sabacc_pot(context, present, "TBL-11")
    else:
        for seat, share in shares(table.sabacc_pot, last.dealt_in):
            context.emit(SabaccPotSentOn(seat, share))
    context.emit(GameEnded(winners))


def _pay_winners(context: DecisionContext, winners: Sequence[int]) -> None:
    """A winner may have left, in the hand that put everyone else out."""
    table = context.state.table
    for seat, share in shares(table.sabacc_pot, winners):
        seated = table.seats[seat].player is not None
        context.emit(
            SabaccPotWon(seat, share, "HOU-26") if seated else SabaccPotSentOn(seat, share)
        )
