"""Guards that keep a host's command for a seat from falling on the wrong person, or on nobody."""

from sabacc.commands.disputes import RuleOnDispute
from sabacc.commands.seats import AddChips, RemovePlayer
from sabacc.events.accounts import holder_of
from sabacc.model.table import Table
from sabacc.play.command import HOST
from sabacc.record.codec import replay
from sabacc_api.games.guards import Attempt
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.listings import Listings
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_if_scripted, paced


def require_same_occupant(log: EventLog, attempt: Attempt) -> None:
    """Refuses a command whose seat has changed hands since the event that the host last saw."""
    command, state, seen_seq = attempt.command, attempt.state, attempt.seen_seq
    if not isinstance(command, AddChips | RemovePlayer) or attempt.grant.caller.holder != HOST:
        return
    seat = command.seat
    if seat is None or command.player or seen_seq is None or seen_seq == state.seq:
        return
    if not 0 < seen_seq < state.seq:
        raise Problem(
            "stale", f"The game is at event {state.seq}, not {seen_seq}. Look at it again."
        )
    with heavy_if_scripted(state):
        seen = replay(paced(log.up_to(attempt.grant.game, seen_seq)))
    if _occupant(seen.table, seat) != _occupant(state.table, seat):
        change = f"Seat {seat} has changed hands since event {seen_seq}."
        raise Problem("stale", f"{change} Look at the game again, or name a player.")


def require_both_parties(listings: Listings, attempt: Attempt) -> None:
    """Refuses a ruling's transfer if one of its seats had no player in the disputed hand."""
    command, table = attempt.command, attempt.state.table
    if not isinstance(command, RuleOnDispute) or attempt.grant.caller.holder not in command.SENDERS:
        return
    hand = next((d.hand for d in table.open_disputes if d.dispute == command.dispute), None)
    if hand is None or not command.transfers:
        return
    [row] = listings.hands(attempt.grant.game, hand - 1, 1)
    seats = enumerate(row.started["data"]["table"]["seats"])
    taken = {number for number, seat in seats if seat.get("player")}
    for index, transfer in enumerate(command.transfers):
        for seat in (transfer.payer, transfer.payee):
            if seat not in taken:
                message = f"Nobody had seat {seat} when hand {hand} was dealt."
                raise Problem("invalid", message, field=f"transfers.{index}")


def _occupant(table: Table, seat: int) -> str | None:
    return holder_of(table.seats[seat]) if seat < len(table.seats) else None
