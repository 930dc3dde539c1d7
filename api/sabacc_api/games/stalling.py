"""Keeping a seat from holding a table up by restarting its clock.

In a hand, only a play starts a new turn. Between hands, sitting out or in can pass the deal, or a
pick of Kessel tokens, to another seat, which gets a new deadline. To do that again and again a
seat must keep sitting out, so that is what is limited: a player can always come back, or leave.
"""

from sabacc.commands.seats import SitOut
from sabacc.engine import Decision, decide
from sabacc.model.state import State
from sabacc.play.command import CommandEnvelope
from sabacc_api.games.guards import Attempt
from sabacc_api.log.event_log import EventLog
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_if_scripted, paced


def refuse_stalling(log: EventLog, attempt: Attempt) -> None:
    """A guard."""
    grant, state = attempt.grant, attempt.state
    if not isinstance(attempt.command, SitOut) or state.hand or not state.deadline:
        return
    seat = state.table.seat_of(grant.caller.holder)
    if seat is not None and _ends_turn(state, seat) and _sat_out(log, grant.game, state, seat):
        raise Problem(
            "conflict",
            "You have already sat out once since the last hand, and doing so again would hold "
            "up the table. Sit out after the next deal, or leave.",
        )


def _sat_out(log: EventLog, game: str, state: State, seat: int) -> bool:
    """Whether the seat's player has sat out since the last hand ended."""
    sat_out = False
    with heavy_if_scripted(state):
        for entry in paced(log.up_to(game, state.seq)):
            kind, own = entry["type"], entry["data"].get("seat") == seat
            if kind == "hand_ended" or (own and kind == "player_seated"):
                sat_out = False
            elif own and kind == "seat_sat_out" and entry["by"] == seat:
                sat_out = True
    return sat_out


def _ends_turn(state: State, seat: int) -> bool:
    decision = decide(state, CommandEnvelope(SitOut(), seat, at=0))
    return isinstance(decision, Decision) and decision.state.turn_seq != state.turn_seq
