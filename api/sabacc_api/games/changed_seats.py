"""Guards that keep a command for a seat from falling on the wrong person, or on nobody."""

from collections.abc import Sequence

from sabacc.commands.disputes import RuleOnDispute
from sabacc.commands.seats import AddChips, RemovePlayer
from sabacc.events.accounts import holder_of
from sabacc.model.table import Table
from sabacc.play.command import HOST
from sabacc.real_cards.counts import ReportStacks
from sabacc.real_cards.hands import ReportHand
from sabacc.record.codec import replay
from sabacc_api.games.guards import Attempt
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.listings import Listings
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_if_scripted, paced


def require_same_occupant(log: EventLog, attempt: Attempt) -> None:
    """Refuses a command whose seat has changed hands since the event that its sender last saw."""
    state, seen_seq = attempt.state, attempt.seen_seq
    if seen_seq is None or seen_seq == state.seq or not (seats := _seats_named(attempt)):
        return
    if not 0 < seen_seq < state.seq:
        raise Problem(
            "stale", f"The game is at event {state.seq}, not {seen_seq}. Look at it again."
        )
    with heavy_if_scripted(state):
        seen = replay(paced(log.up_to(attempt.grant.game, seen_seq)))
    for seat in seats:
        if _occupant(seen.table, seat) != _occupant(state.table, seat):
            change = f"Seat {seat} has changed hands since event {seen_seq}."
            raise Problem("stale", f"{change} Look at the game again.")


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


def _seats_named(attempt: Attempt) -> Sequence[int]:
    """It is empty if the engine will refuse the sender, who must learn nothing here."""
    grant, command = attempt.grant, attempt.command
    if grant.limit:
        return []
    match command:
        case AddChips(seat=int(seat), player=None) | RemovePlayer(seat=int(seat), player=None):
            return [seat] if grant.caller.holder == HOST else []
        case ReportHand(seats=reported):
            return [each.seat for each in reported]
        case ReportStacks(stacks=stacks):
            return range(len(stacks))
    return []


def _occupant(table: Table, seat: int) -> str | None:
    return holder_of(table.seats[seat]) if seat < len(table.seats) else None
