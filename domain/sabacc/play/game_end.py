"""Ending a game: by the host or by rule, and who gets the sabacc pot (TBL-11, HOU-26, END-1)."""

from collections.abc import Sequence

from sabacc.events.game import GameEnded
from sabacc.events.payouts import SabaccPotSentOn, SabaccPotWon
from sabacc.model.options import Options
from sabacc.model.refusal import Invalid
from sabacc.model.state import State, left_of
from sabacc.model.table import MINUTE_MS, Ends, Table
from sabacc.play.context import DecisionContext
from sabacc.play.knock_out import place_players, still_in
from sabacc.play.pots import pay_sabacc_pot, shares
from sabacc.play.rules import Rules
from sabacc.play.turn_clock import is_stalled


def options_for_ends(rules: Rules, chosen: Options, ends: Ends | None) -> Options:
    """A game that ends by its number of players is a knock-out, as Kessel always is (END-1)."""
    if ends and ends.players and any(option.name == "game_ends" for option in rules.options):
        return {**chosen, "game_ends": "one_left"}
    return chosen


def check_ends(ends: Ends | None, options: Options) -> None:
    """Raises Invalid unless a game with these options can end so (END-1)."""
    if ends is None:
        return
    if [ends.hands, ends.minutes, ends.players].count(None) != 2:
        raise Invalid("ends", "Give exactly one of hands, minutes and players (END-1).")
    if ends.players and options.get("game_ends", "one_left") != "one_left":
        message = "A game that ends by its number of players stays one_left (END-1)."
        raise Invalid("options.game_ends", message)


def hands_left(state: State) -> int | None:
    """How many hands are still to be finished, in a game that ends by hands."""
    ends = state.table.settings.ends
    played = state.finished_hands - state.table.voids - len(state.table.withdrawn)
    return ends.hands - played if ends and ends.hands else None


def ends_by_rule(rules: Rules, context: DecisionContext) -> bool:
    """Whether `ends` or `game_ends` ends the game now. It is asked only between hands."""
    table = context.state.table
    if not table.has_begun or table.status == "ended":
        return False
    if table.last_result is None:
        return bool(rules.closed_by(table)) and len(still_in(table)) < 2
    if table.settings.ends and _has_reached(rules, context, table.settings.ends):
        return True
    match table.settings.options.get("game_ends"):
        case "sabacc_pot_won":
            return any(isinstance(event, SabaccPotWon) for event in context.events)
        case "all_have_dealt":
            seats = set(map(table.seat_of, yet_to_deal(table)))
            return all(table.seats[s].sitting_out for s in rules.with_chips(table) if s in seats)
        case "one_left":
            return len(still_in(table)) < 2
    return False


def _has_reached(rules: Rules, context: DecisionContext, ends: Ends) -> bool:
    table = context.state.table
    if ends.players:
        stalled = table.settings.tournament is not None and is_stalled(table)  # TRN-3
        return stalled or len(rules.dealt_in(table)) <= ends.players
    if ends.minutes:
        result, late = context.ended_hand(), table.played_ms >= ends.minutes * MINUTE_MS
        return late and result is not None and result.outcome != "void"
    return hands_left(context.state) == 0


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


def end_game(rules: Rules, context: DecisionContext) -> None:
    table = context.state.table
    winners: tuple[int, ...] = ()
    if (last := table.last_result) is None:
        # With nobody seated, a starting pot stays where it is.
        pay_sabacc_pot(context, [n for n, seat in enumerate(table.seats) if seat.player], "HOU-29")
    elif table.is_knock_out or (rules.closed_by(table) and _is_decided(rules, context)):
        lasted = [seat for seat in still_in(table) if table.is_knock_out or seat in last.dealt_in]
        place_players(context, {seat: (table.seats[seat].stack,) for seat in lasted})
        winners = tuple(sorted(p.seat for p in context.state.table.places if p.place == 1))
        takers = winners if context.state.predates(2) else lasted or winners  # END-2
        _pay_winners(context, left_of(last.dealt_in[-1], takers))
    elif present := [seat for seat in last.dealt_in if table.seats[seat].held_in(last.hand)]:
        pay_sabacc_pot(context, present, "TBL-11")
    else:
        for seat, share in shares(table.sabacc_pot, last.dealt_in):
            context.emit(SabaccPotSentOn(seat, share))
    context.emit(GameEnded(winners))


def _is_decided(rules: Rules, context: DecisionContext) -> bool:
    """A Kessel game that its host ends early has no winner (KES-12), but a tournament needs one."""
    table = context.state.table
    return bool(table.settings.tournament or table.end_due or ends_by_rule(rules, context))


def _pay_winners(context: DecisionContext, winners: Sequence[int]) -> None:
    """A winner may have left, in the hand that put everyone else out."""
    table = context.state.table
    for seat, share in shares(table.sabacc_pot, winners):
        seated = table.seats[seat].player is not None
        context.emit(
            SabaccPotWon(seat, share, "HOU-26") if seated else SabaccPotSentOn(seat, share)
        )
