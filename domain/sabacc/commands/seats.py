"""Joining, leaving, sitting out and adding chips (TBL-10)."""

from typing import Annotated

from msgspec import Meta

from sabacc.commands.base import TableCommand, missing_seat
from sabacc.events.game import EntropyAdded
from sabacc.events.seats import (
    ChipsAdded,
    ChipsRequested,
    LeaveRequested,
    PlayerSeated,
    SeatOpened,
    SeatReclaimed,
    SeatSatIn,
    SeatSatOut,
    TokenReplaced,
)
from sabacc.model.refusal import Refusal, conflict, illegal
from sabacc.model.table import BotLevel
from sabacc.model.types import MAX_TABLE_CHIPS, Chips, Name, SeatNumber, Stack
from sabacc.play.command import GUEST, HOST
from sabacc.play.context import Flow

SPECTATOR = "spectator"


class AddEntropy(TableCommand, frozen=True, tag="entropy"):
    """Stir the next deal with any text. It is public, and replaces the seat's earlier value."""

    value: Annotated[str, Meta(min_length=1, max_length=256)]

    def carry_out(self, flow: Flow) -> Refusal | None:
        flow.emit(EntropyAdded(int(flow.order.by), self.value))
        return None


class SitOut(TableCommand, frozen=True, tag="sit_out"):
    """Miss the hands after this one."""

    def carry_out(self, flow: Flow) -> Refusal | None:
        seat = int(flow.order.by)
        if refusal := _closed(flow):
            return refusal
        if flow.state.table.seats[seat].sitting_out:
            return conflict("You are already sitting out.")
        flow.emit(SeatSatOut(seat))
        return None


class SitIn(TableCommand, frozen=True, tag="sit_in"):
    """Be dealt in again from the next hand."""

    def carry_out(self, flow: Flow) -> Refusal | None:
        number = int(flow.order.by)
        seat = flow.state.table.seats[number]
        if not seat.sitting_out and not seat.timeouts:
            return conflict("You are not sitting out.")
        if seat.sitting_out and (refusal := _closed(flow)):
            return refusal
        flow.emit(SeatSatIn(number))
        return None


class Leave(TableCommand, frozen=True, tag="leave"):
    """Leave the table. The server plays out the seat's hand."""

    def carry_out(self, flow: Flow) -> Refusal | None:
        flow.emit(LeaveRequested(int(flow.order.by)))
        return None


class RemovePlayer(TableCommand, frozen=True, tag="remove_player"):
    """Make a player or bot leave, or close an open seat."""

    SENDERS = (HOST,)

    seat: SeatNumber

    def carry_out(self, flow: Flow) -> Refusal | None:
        if refusal := _vacant(flow, self.seat):
            return refusal
        flow.emit(LeaveRequested(self.seat))
        return None


class AddChips(TableCommand, frozen=True, tag="add_chips"):
    """Add to a seat's stack, after the hand in play if there is one."""

    SENDERS = (HOST,)

    seat: SeatNumber
    chips: Chips

    def carry_out(self, flow: Flow) -> Refusal | None:
        if refusal := _vacant(flow, self.seat) or _closed(flow) or _too_rich(flow, self.chips):
            return refusal
        if rule := flow.rules.stacks_fixed_by:
            return illegal(rule, "This rule set fixes every stack, so no chips can be added")
        flow.emit((ChipsRequested if flow.state.hand else ChipsAdded)(self.seat, self.chips))
        return None


class OpenSeat(TableCommand, frozen=True, tag="open_seat"):
    """Open the lowest free seat to a join code, or give it to a bot."""

    SENDERS = (HOST,)

    bot: BotLevel | None = None
    name: Name | None = None
    stack: Stack | None = None

    def carry_out(self, flow: Flow) -> Refusal | None:
        table = flow.state.table
        stack = flow.rules.starting_stack(flow.state.options, self.stack)
        if refusal := _closed(flow) or _too_rich(flow, stack):
            return refusal
        free = (number for number, seat in enumerate(table.seats) if seat.kind == "empty")
        seat = next(free, len(table.seats))
        if seat >= flow.rules.max_seats:
            return conflict(f"The table is full: all {flow.rules.max_seats} seats are taken.")
        if self.bot:
            name = self.name or bot_name(self.bot, seat)
            flow.emit(PlayerSeated(seat, f"p{table.players + 1}", name, "bot", self.bot))
        else:
            flow.emit(SeatOpened(seat, table.invitations + 1, self.name))
        if stack:
            flow.emit(ChipsAdded(seat, stack))
        return None


class ClaimSeat(TableCommand, frozen=True, tag="claim_seat"):
    """Take the seat that a join code was made for."""

    SENDERS = (GUEST,)
    AFTER_THE_END = True  # a player whose token was replaced still needs one to dispute a hand

    invitation: int
    name: Name | None = None

    def carry_out(self, flow: Flow) -> Refusal | None:
        state, table = flow.state, flow.state.table
        invited = [n for n, seat in enumerate(table.seats) if seat.invitation == self.invitation]
        if not invited or table.seats[invited[0]].leaving:
            return conflict("This join code has been used or withdrawn. Ask the host for another.")
        seat = invited[0]
        if table.seats[seat].player is None:
            if table.status == "ended":
                return conflict("The game has ended.")
            if refusal := _closed(flow):
                return refusal
            name = self.name or table.name(seat)
            flow.emit(PlayerSeated(seat, f"p{table.players + 1}", name, "claimed"))
        elif state.hand and seat in state.hand.places:
            # The host has seen this code, so it must not open the seat's live cards.
            return conflict("This seat is in the hand in play. Claim it when the hand ends.")
        else:
            flow.emit(SeatReclaimed(seat))
        return None


class ReplaceToken(TableCommand, frozen=True, tag="replace_token"):
    """End a seat's token or, with no seat, the spectators'."""

    SENDERS = (HOST,)
    AFTER_THE_END = True

    seat: SeatNumber | None = None

    def carry_out(self, flow: Flow) -> Refusal | None:
        table = flow.state.table
        holder, invitation = SPECTATOR, None
        if self.seat is not None:
            if refusal := missing_seat(flow, self.seat):
                return refusal
            seat = table.seats[self.seat]
            if seat.player is None or seat.bot:
                return conflict(f"Seat {self.seat} has no token to replace.")
            holder = seat.player
            invitation = table.invitations + 1 if seat.kind == "claimed" else None
        flow.emit(TokenReplaced(holder, table.token_versions.get(holder, 0) + 1, invitation))
        return None


def bot_name(level: BotLevel, seat: int) -> str:
    return f"{level.title()} bot {seat}"


def _closed(flow: Flow) -> Refusal | None:
    rule = flow.rules.closed_by(flow.state.table)
    return illegal(rule, "Once this game starts, its seats and chips are fixed") if rule else None


def _vacant(flow: Flow, number: int) -> Refusal | None:
    if refusal := missing_seat(flow, number):
        return refusal
    seat = flow.state.table.seats[number]
    if seat.kind == "empty" or seat.leaving:
        return conflict(f"The player in seat {number} has left.")
    return None


def _too_rich(flow: Flow, chips: int) -> Refusal | None:
    state = flow.state
    held = sum(seat.stack + seat.incoming for seat in state.table.seats) + state.table.sabacc_pot
    if held + (state.hand.pot if state.hand else 0) + chips > MAX_TABLE_CHIPS:
        return conflict(f"A table holds at most {MAX_TABLE_CHIPS:,} chips.")
    return None
